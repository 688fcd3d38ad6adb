//! Whether anyone has won. That is judged by team.

mod outcome;
mod progress;
mod stages;

use std::hint::select_unpredictable;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::outcome::{BattleEnded, Outcome, Victory};
use self::progress::GoalSet;
pub use self::progress::{HoldCounted, OpenGoal, PartMet};
pub use self::stages::{CountUse, Decree, Escaped};
use crate::battle::engine::{Id, Known, On, Registry};
use crate::battle::event::Log;
use crate::battle::schedule::{ActionEnd, RoundEnd, RoundStart, Settle, Stage};
use crate::battle::view::Viewer;
use crate::battle::{Fighter, View};
use crate::level::{Goal, Level, SideSet};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource(
            "standings",
            Known::Partly(Standings::known_part),
            Standings::fresh,
        )
        .add_invariant(is_sound)
        .add_system_if(Stage::Judge, judge_drift, |_, view| could_be_decided(view))
        .add_system_if(Stage::Judge, judge_action, |end: &ActionEnd, view| {
            could_be_decided(view) || view.has_reached_goal(&view[end.who])
        })
        .add_system(Stage::Judge, judge_round)
        .add_system_if(Stage::Judge, cut_action_short, |_, view| {
            is_action_over(view)
        })
        .only_if_scripted(stages::plugin);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// For each goal of the level: the rounds running that it has been held, or how many have escaped or used it.
    held: SmallVec<[i32; 8]>,
    /// The sides whose teams had nobody left when goals were last judged.
    wiped_out: SideSet,
    outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "GoalSet::is_empty")]
    met: GoalSet,
    /// The sides of those who have escaped since goals were last judged.
    #[serde(default)]
    escaping: SideSet,
    /// The sides that a house rule has said win.
    #[serde(skip)]
    decreed: SideSet,
}

impl Standings {
    fn fresh(level: &Level) -> Self {
        Self {
            held: level.goals().map(|_| 0).collect(),
            ..Self::default()
        }
    }

    /// A side cannot tell how another team's goals are going, and must suppose that every side still survives.
    /// It does know a count of rounds held, for as long as it sees a holder in the area.
    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        let level = viewer.whole.level();
        let team = level.team(viewer.side);
        let mut part = Self {
            wiped_out: self.wiped_out & team,
            escaping: self.escaping & team,
            ..self.clone()
        };
        for (id, listed) in level
            .goal_ids()
            .zip(&level.all_goals)
            .filter(|(_, listed)| !team.contains(listed.side))
        {
            let is_surviving =
                matches!(listed.goal, Goal::Survive { .. }) && listed.part_of.is_none();
            let sees_a_holder = matches!(listed.goal, Goal::Hold { area, .. } if viewer
                .whole
                .friends_of(listed.side)
                .any(|holder| area.contains(holder.at()) && viewer.sees(holder.id())));
            part.held[id.index()] = if is_surviving {
                viewer.whole.round() - 1
            } else if sees_a_holder {
                self.held[id.index()]
            } else {
                0
            };
            part.met.set(id, false);
        }
        Some(part)
    }
}

fn is_sound(view: &View) -> bool {
    let Standings { held, outcome, .. } = view.resource();
    let most = view.round().max(Level::MAX_COMBATANTS as i32);
    held.len() == view.level().goals().count()
        && held.iter().all(|count| (0..=most).contains(count))
        && outcome
            .and_then(Outcome::winner)
            .is_none_or(|side| side.index() < view.level().sides.len())
}

impl View {
    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<Standings>().outcome
    }
}

/// The sides whose teams have someone standing, in reserve, or just escaped.
#[inline]
fn sides_in_battle(view: &View, standings: &Standings) -> SideSet {
    let level = view.level();
    // Who is out is as good as random to the processor, so this takes no branch on it.
    let sides = view.fighters().fold(standings.escaping, |sides, fighter| {
        let is_present = !fighter.health.out | fighter.is_in_reserve();
        sides | select_unpredictable(is_present, level.team(fighter.side()), SideSet::default())
    });
    sides & level.contenders()
}

/// False unless something may have changed since goals were last judged.
fn could_be_decided(view: &View) -> bool {
    let level = view.level();
    let standings = view.resource::<Standings>();
    let has_lost_its_mark = |(_, goal)| matches!(goal, Goal::Kill(mark) if view[mark].has_fallen());
    sides_in_battle(view, standings) | standings.wiped_out != level.contenders()
        || !standings.decreed.is_empty()
        || level.has_staged_goals
        || level.goals().any(has_lost_its_mark)
}

/// Whether the one whose action it is has gone, or the battle has been decided in the middle of that action.
fn is_action_over(view: &View) -> bool {
    let is_decided = || {
        could_be_decided(view)
            && view
                .resource::<Standings>()
                .clone()
                .judge(view, None, |_| {})
                .is_some()
    };
    view.question().is_none()
        && view
            .active()
            .is_some_and(|who| view[who].health.out || is_decided())
}

fn cut_action_short(On { view, agenda, .. }: On<Settle>) {
    if let Some(who) = view.active() {
        agenda.add(ActionEnd { who });
        agenda.add(Settle);
    }
}

fn judge_drift(On { view, mut log, .. }: On<RoundStart>, mut standings: ResMut<Standings>) {
    let outcome = standings.judge(view, None, |part| log.tell(part));
    standings.conclude(outcome, &mut log);
}

fn judge_action(
    On {
        step: end,
        view,
        mut log,
        ..
    }: On<ActionEnd>,
    mut standings: ResMut<Standings>,
) {
    let outcome = standings.judge(view, Some(&view[end.who]), |part| log.tell(part));
    standings.conclude(outcome, &mut log);
}

fn judge_round(On { view, mut log, .. }: On<RoundEnd>, mut standings: ResMut<Standings>) {
    standings.count_round(view, &mut log);
    let outcome = standings.judge(view, None, |part| log.tell(part));
    let out_of_time =
        (view.round() >= view.level().header.round_limit).then_some(Outcome::OutOfTime);
    standings.conclude(outcome.or(out_of_time), &mut log);
}

impl Standings {
    /// `actor` has just ended its action.
    fn judge(
        &mut self,
        view: &View,
        actor: Option<&Fighter>,
        tell: impl FnMut(PartMet),
    ) -> Option<Outcome> {
        let level = view.level();
        self.advance(view, actor, tell);
        let in_battle = sides_in_battle(view, self);
        self.wiped_out = level.contenders() - in_battle;
        self.escaping = SideSet::default();

        // By the first side of each team.
        let mut wins = [None; Level::MAX_SIDES];
        let mut win = |side, how| {
            let team = &mut wins[level.captain(side).index()];
            // Of teammates who meet goals at once, the first is named.
            let is_taken = matches!(*team, Some(Outcome::Won { side: first, how }) if first != side && how != Victory::LastStanding);
            if !is_taken {
                *team = Some(Outcome::Won { side, how });
            }
        };
        if !self.decreed.is_empty() {
            for side in std::mem::take(&mut self.decreed).iter() {
                win(side, Victory::HouseRule);
            }
        } else {
            let Some(first) = in_battle.iter().next() else {
                return Some(Outcome::AllFell);
            };
            if in_battle == level.team(first) {
                win(first, Victory::LastStanding);
            }
            for (id, listed) in level.goal_ids().zip(&level.all_goals) {
                if listed.part_of.is_none() && self.met.contains(id) {
                    win(listed.side, Victory::by(listed.goal));
                }
            }
        }
        let mut wins = wins.into_iter().flatten();
        let first = wins.next();
        wins.next().map(|_| Outcome::DeadHeat).or(first)
    }

    fn conclude(&mut self, outcome: Option<Outcome>, log: &mut Log) {
        self.outcome = outcome;
        if let Some(outcome) = outcome {
            log.tell(BattleEnded { outcome });
        }
    }
}
