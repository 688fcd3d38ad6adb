//! Which goals can count now, and which have been met. One that has been met stays so.

use serde::{Deserialize, Serialize};

use super::Standings;
use crate::battle::event::{Log, Report};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Fighter, View};
use crate::grid::Area;
use crate::level::{Goal, GoalId, Level, ListedGoal, SideId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GoalSet([u64; Level::MAX_SIDES * Level::MAX_GOALS_AND_PARTS / 64]);

impl GoalSet {
    #[inline]
    pub fn contains(&self, goal: GoalId) -> bool {
        self.0[goal.index() / 64] >> (goal.index() % 64) & 1 == 1
    }

    pub fn set(&mut self, goal: GoalId, is_member: bool) {
        let word = &mut self.0[goal.index() / 64];
        let bit = goal.index() % 64;
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A goal, or a part of one, that can count now.
#[derive(Clone, Copy)]
pub struct OpenGoal {
    pub id: GoalId,
    pub side: SideId,
    pub goal: Goal,
    /// As [`View::held`].
    pub held: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HoldCounted {
    pub side: SideId,
    pub rounds: i32,
    pub needed: i32,
}

/// A part of a combined goal has been met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartMet {
    pub side: SideId,
    pub goal: GoalId,
}

impl Report for HoldCounted {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(viewer.is_with(self.side))
    }
}

impl Report for PartMet {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(viewer.is_with(self.side))
    }
}

impl View {
    /// Whether ending its action where it stands would meet a `Reach` goal.
    pub fn has_reached_goal(&self, actor: &Fighter) -> bool {
        self.open_goals()
            .any(|open| is_reached(open.side, open.goal, actor))
    }

    /// For each goal of the level, as far as is known: the rounds running that it has been held,
    /// or how many have escaped by it.
    pub fn held(&self) -> &[i32] {
        &self.resource::<Standings>().held
    }

    /// As far as is known.
    pub fn is_met(&self, goal: GoalId) -> bool {
        self.resource::<Standings>().met.contains(goal)
    }

    #[inline]
    pub fn open_goals(&self) -> impl Iterator<Item = OpenGoal> {
        let level = self.level();
        let standings = self.resource::<Standings>();
        let all = level.goal_ids().zip(&level.all_goals).zip(&standings.held);
        all.filter(|((id, listed), _)| listed.is_plain() || standings.can_count(level, *id))
            .map(|((id, &ListedGoal { side, goal, .. }), &held)| OpenGoal {
                id,
                side,
                goal,
                held,
            })
    }

    /// Whether a side's team has someone in an area, and no rival is there.
    pub fn is_held_by(&self, side: SideId, area: Area) -> bool {
        let rivals = self.level().rivals(side);
        let mut inside = self
            .standing()
            .filter(|fighter| area.contains(fighter.at()));
        self.friends_of(side)
            .any(|friend| area.contains(friend.at()))
            && !inside.any(|fighter| rivals.contains(fighter.side()))
    }
}

fn is_reached(side: SideId, goal: Goal, actor: &Fighter) -> bool {
    let is_inside = matches!(goal, Goal::Reach(area) if area.contains(actor.at()));
    is_inside && side == actor.side() && !actor.health.out
}

impl Standings {
    pub(super) fn can_count(&self, level: &Level, id: GoalId) -> bool {
        let has_its_turn = |whole: GoalId| match level.goal(whole).goal {
            Goal::InOrder(parts) => parts.ids().find(|&part| !self.met.contains(part)) == Some(id),
            _ => true,
        };
        !self.met.contains(id)
            && level
                .goal(id)
                .part_of
                .is_none_or(|whole| has_its_turn(whole) && self.can_count(level, whole))
    }

    /// Notes each goal that is met, and then each that this lets count. `actor` has just ended its action.
    pub(super) fn advance(
        &mut self,
        view: &View,
        actor: Option<&Fighter>,
        mut tell: impl FnMut(PartMet),
    ) {
        let level = view.level();
        while let Some(goal) = level
            .goal_ids()
            .find(|&id| self.is_met_now(view, id, actor) && self.can_count(level, id))
        {
            self.met.set(goal, true);
            let ListedGoal { side, part_of, .. } = *level.goal(goal);
            if part_of.is_some() {
                tell(PartMet { side, goal });
            }
        }
    }

    fn is_met_now(&self, view: &View, id: GoalId, actor: Option<&Fighter>) -> bool {
        let ListedGoal { side, goal, .. } = *view.level().goal(id);
        let held = self.held[id.index()];
        // A side can take its mark with it, but gains nothing by a death after its own.
        let is_in_time = !self.wiped_out.contains(side);
        match goal {
            Goal::Kill(mark) => is_in_time && view[mark].has_fallen(),
            Goal::Destroy(object) => is_in_time && view.object(object).is_none(),
            Goal::Reach(_) => actor.is_some_and(|actor| is_reached(side, goal, actor)),
            Goal::Hold { rounds, .. } | Goal::Survive { rounds } => held >= rounds,
            Goal::Use(_) => held > 0,
            Goal::Escape { count, .. } => held >= count,
            Goal::All(parts) | Goal::InOrder(parts) => {
                parts.ids().all(|part| self.met.contains(part))
            }
        }
    }

    /// Gives the goals that count rounds the one that is ending, or takes their count away.
    pub(super) fn count_round(&mut self, view: &View, log: &mut Log) {
        for OpenGoal {
            id,
            side,
            goal,
            held: before,
        } in view.open_goals()
        {
            let is_kept_up = match goal {
                Goal::Hold { area, .. } => view.is_held_by(side, area),
                Goal::Survive { .. } => view
                    .fighters()
                    .any(|it| it.side() == side && (!it.health.out || it.is_in_reserve())),
                _ => continue,
            };
            let rounds = if is_kept_up { before + 1 } else { 0 };
            self.held[id.index()] = rounds;
            if let Goal::Hold { rounds: needed, .. } = goal
                && rounds != before
            {
                log.tell(HoldCounted {
                    side,
                    rounds,
                    needed,
                });
            }
        }
    }
}
