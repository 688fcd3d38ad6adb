//! Whether anyone has won.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::battle::engine::{Id, Known, On, Registry};
use crate::battle::event::{Log, Report};
use crate::battle::schedule::{ActionEnd, RoundEnd, RoundStart, Stage};
use crate::battle::sets::SideSet;
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Fighter, View};
use crate::level::{Goal, Level, SideId};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource(
            "standings",
            Known::Partly(Standings::known_part),
            Standings::fresh,
        )
        .add_invariant(is_sound)
        .add_system_if(Stage::Judge, judge_drift, |_, view| {
            has_a_fall_decided_it(view)
        })
        .add_system_if(Stage::Judge, judge_action, |end: &ActionEnd, view| {
            has_a_fall_decided_it(view) || view.has_reached_goal(&view[end.who])
        })
        .add_system(Stage::Judge, judge_round);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// For each goal of the level, the rounds running that it has been held.
    held: SmallVec<[i32; 8]>,
    /// The sides that had nobody standing when goals were last judged.
    wiped_out: SideSet,
    outcome: Option<Outcome>,
}

impl Standings {
    fn fresh(level: &Level) -> Self {
        Self {
            held: level.goals().map(|_| 0).collect(),
            wiped_out: SideSet::default(),
            outcome: None,
        }
    }

    /// A side cannot tell how another's `Hold` is going, and must suppose that every side still survives.
    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        let known = |((side, goal), &held)| match goal {
            _ if side == viewer.side => held,
            Goal::Survive { .. } => viewer.whole.round() - 1,
            _ => 0,
        };
        let held = viewer
            .whole
            .level()
            .goals()
            .zip(&self.held)
            .map(known)
            .collect();
        Some(Self {
            held,
            wiped_out: self.wiped_out.only(viewer.side),
            outcome: self.outcome,
        })
    }
}

fn is_sound(view: &View) -> bool {
    let Standings { held, outcome, .. } = view.resource();
    held.len() == view.level().goals().count()
        && held
            .iter()
            .all(|rounds| (0..=view.round()).contains(rounds))
        && outcome
            .and_then(Outcome::winner)
            .is_none_or(|side| side.index() < view.level().sides.len())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Outcome {
    Won {
        side: SideId,
        how: Victory,
    },
    OutOfTime,
    AllFell,
    /// Two sides won at once.
    DeadHeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Victory {
    LastStanding,
    Kill,
    Reach,
    Hold,
    Survive,
}

impl Outcome {
    pub fn winner(self) -> Option<SideId> {
        if let Self::Won { side, .. } = self {
            Some(side)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HoldCounted {
    pub side: SideId,
    pub rounds: i32,
    pub needed: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleEnded {
    pub outcome: Outcome,
}

impl Report for HoldCounted {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(self.side == viewer.side)
    }
}

impl Report for BattleEnded {}

impl View {
    pub fn outcome(&self) -> Option<Outcome> {
        self.resource::<Standings>().outcome
    }

    /// Whether ending its action where it stands would meet a `Reach` goal.
    pub fn has_reached_goal(&self, actor: &Fighter) -> bool {
        self.level()
            .goals()
            .any(|(side, goal)| is_reached(side, goal, actor))
    }

    /// For each goal of the level, the rounds running that it is known to have been held.
    pub fn held(&self) -> &[i32] {
        &self.resource::<Standings>().held
    }
}

/// Whether a side has just lost its last combatant, or a mark is out.
fn has_a_fall_decided_it(view: &View) -> bool {
    let level = view.level();
    let is_fallen_mark = |(_, goal)| matches!(goal, Goal::Kill(mark) if view[mark].health.out);
    let standing: SideSet = view.standing().map(Fighter::side).collect();
    standing.len() + view.resource::<Standings>().wiped_out.len() != level.sides.len()
        || level.goals().any(is_fallen_mark)
}

fn is_reached(side: SideId, goal: Goal, actor: &Fighter) -> bool {
    let is_inside = matches!(goal, Goal::Reach(area) if area.contains(actor.at()));
    is_inside && side == actor.side() && !actor.health.out
}

fn judge_drift(On { view, mut log, .. }: On<RoundStart>, mut standings: ResMut<Standings>) {
    let outcome = standings.judge(view, |_, _, _| false);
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
    let actor = &view[end.who];
    let outcome = standings.judge(view, |side, goal, _| is_reached(side, goal, actor));
    standings.conclude(outcome, &mut log);
}

fn judge_round(On { view, mut log, .. }: On<RoundEnd>, mut standings: ResMut<Standings>) {
    for ((side, goal), held) in view.level().goals().zip(&mut standings.held) {
        let before = *held;
        *held = if is_kept_up(view, side, goal) {
            before + 1
        } else {
            0
        };
        if let Goal::Hold { rounds: needed, .. } = goal
            && *held != before
        {
            log.tell(HoldCounted {
                side,
                rounds: *held,
                needed,
            });
        }
    }
    let outcome = standings.judge(view, |_, goal, held| {
        matches!(goal, Goal::Hold { rounds, .. } | Goal::Survive { rounds } if held >= rounds)
    });
    let out_of_time =
        (view.round() >= view.level().header.round_limit).then_some(Outcome::OutOfTime);
    standings.conclude(outcome.or(out_of_time), &mut log);
}

/// Whether a goal that counts rounds has this one to its credit.
fn is_kept_up(view: &View, side: SideId, goal: Goal) -> bool {
    match goal {
        Goal::Hold { area, .. } => {
            let inside = || {
                view.standing()
                    .filter(|fighter| area.contains(fighter.at()))
            };
            inside().next().is_some() && inside().all(|fighter| fighter.side() == side)
        }
        Goal::Survive { .. } => view.standing().any(|fighter| fighter.side() == side),
        Goal::Kill(_) | Goal::Reach(_) => false,
    }
}

impl Standings {
    /// `is_met_now` judges a goal that counts only at this moment, from its side and the rounds that it is held.
    fn judge(
        &mut self,
        view: &View,
        is_met_now: impl Fn(SideId, Goal, i32) -> bool,
    ) -> Option<Outcome> {
        let level = view.level();
        let standing: SideSet = view.standing().map(|fighter| fighter.side()).collect();
        let mut victories = [None; Level::MAX_SIDES];
        for side in level
            .side_ids()
            .filter(|&side| standing.len() == 1 && standing.contains(side))
        {
            victories[side.index()] = Some(Victory::LastStanding);
        }
        for ((side, goal), &held) in level.goals().zip(&self.held) {
            let victory = match goal {
                // A side can take its mark with it, but gains nothing by a death after its own.
                Goal::Kill(mark) => (view[mark].health.out && !self.wiped_out.contains(side))
                    .then_some(Victory::Kill),
                _ if !is_met_now(side, goal, held) => None,
                Goal::Reach(_) => Some(Victory::Reach),
                Goal::Hold { .. } => Some(Victory::Hold),
                Goal::Survive { .. } => Some(Victory::Survive),
            };
            victories[side.index()] = victory.or(victories[side.index()]);
        }
        self.wiped_out = level
            .side_ids()
            .filter(|&side| !standing.contains(side))
            .collect();
        let mut winners = level.side_ids().filter_map(|side| {
            Some(Outcome::Won {
                side,
                how: victories[side.index()]?,
            })
        });
        match (winners.next(), winners.next()) {
            _ if standing.len() == 0 => Some(Outcome::AllFell),
            (Some(_), Some(_)) => Some(Outcome::DeadHeat),
            (winner, _) => winner,
        }
    }

    fn conclude(&mut self, outcome: Option<Outcome>, log: &mut Log) {
        self.outcome = outcome;
        if let Some(outcome) = outcome {
            log.tell(BattleEnded { outcome });
        }
    }
}
