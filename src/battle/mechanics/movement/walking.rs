//! Steps, runs and sprints.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Posture, Travel};
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, On};
use crate::battle::event::about_who;
use crate::battle::numbers::{Case, Number};
use crate::battle::{Fighter, Refusal, View};
use crate::grid::{Path, Reach, Square};
use crate::level::CombatantId;
use crate::rules::Rules;

/// The move made in an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Still,
    Step,
    Crouch,
    Sprint,
    /// Stood up or dug in.
    Recover,
    Jet,
}

impl Pace {
    /// The slowest gait that covers this many squares.
    pub fn covering(rules: &Rules, speed: i32, squares: i32) -> Self {
        match squares {
            _ if squares <= rules.step_squares => Self::Step,
            _ if squares <= speed / rules.crouch_divisor => Self::Crouch,
            _ => Self::Sprint,
        }
    }

    pub fn attack_modifier(self, rules: &Rules) -> i32 {
        match self {
            Self::Crouch => rules.crouch_attack,
            Self::Recover => rules.recover_attack,
            Self::Still | Self::Step | Self::Sprint | Self::Jet => 0,
        }
    }

    pub fn defence_modifier(self, rules: &Rules) -> i32 {
        match self {
            Self::Crouch => rules.crouch_defence,
            Self::Sprint => rules.sprint_defence,
            Self::Jet => rules.jet_defence,
            Self::Still | Self::Step | Self::Recover => 0,
        }
    }
}

/// A square that can be walked to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reachable {
    pub to: Square,
    pub pace: Pace,
    /// The length of the walk.
    pub squares: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    pub who: CombatantId,
    pub path: Path,
    pub end: Reachable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    pub who: CombatantId,
    pub from: Square,
    pub path: Path,
    pub pace: Pace,
    /// Whether an unseen enemy or object was in the way.
    pub halted: bool,
}

about_who!(Moved);

impl Fighter {
    pub fn can_walk(&self) -> Result<(), Refusal> {
        self.can_move()?;
        ensure(!self.is_drifting(), Refusal::Drifting)?;
        ensure(!self.posture.prone, Refusal::Prone)
    }

    /// As it would be at the end of a walk.
    pub fn after_walk(&self, end: Reachable) -> Self {
        let posture = Posture {
            pace: end.pace,
            walked: end.squares,
            ..self.posture
        };
        Self {
            posture,
            aim: Default::default(),
            ..self.placed(end.to)
        }
    }
}

pub fn check(view: &View, me: &Fighter, to: Square) -> Result<Walk, Refusal> {
    me.can_walk()?;
    ensure(view.map().at(to).is_walkable(), Refusal::NoFooting)?;
    ensure(view.occupant(to).is_none(), Refusal::Occupied)?;
    let costs = view.rules().walk_costs();
    let speed = view.speed(me);
    let walk = view
        .map()
        .walk(costs, me.at(), to, view.budget_at_speed(speed), |square| {
            view.blocks(me, square)
        });
    let (cost, path) = walk.ok_or(Refusal::TooFar)?;
    Ok(Walk {
        who: me.id(),
        path,
        end: view.reachable_at_speed(speed, to, cost),
    })
}

/// Walks as far along the path as unseen enemies and objects allow.
pub fn walk(
    On {
        step: walk,
        view,
        agenda,
        mut log,
    }: On<Walk>,
    mut postures: ByCombatant<Posture>,
) {
    let who = walk.who;
    let me = &view[who];
    // Without fog, the check has seen everyone.
    let is_surprised = view.level().header.fog
        && (first_blocked(view, me, &walk.path).is_some() || view.occupant(walk.end.to).is_some());
    let shortened = is_surprised.then(|| cut_short(view, me, &walk.path));
    let Walk { path, end, .. } = shortened.as_ref().unwrap_or(walk);
    log.naming_rules_of(Number::Speed, || view.speed(me));
    postures[who] = me.after_walk(*end).posture;
    let halted = path.len() < walk.path.len();
    let event = Moved {
        who,
        from: me.at(),
        path: path.clone(),
        pace: end.pace,
        halted,
    };
    agenda.add(Travel {
        who,
        path: path.clone(),
        event: event.into(),
    });
    agenda.announce_passage(view, who, || path.clone());
}

fn first_blocked(view: &View, me: &Fighter, path: &[Square]) -> Option<usize> {
    let mut steps = [me.at()].into_iter().chain(path.iter().copied()).zip(path);
    steps.position(|(here, &next)| view.blocks(me, next) || !view.map().can_step(here, next - here))
}

/// The part of a path before the first thing in its way, and before any squares there that are taken.
fn cut_short(view: &View, me: &Fighter, path: &[Square]) -> Walk {
    let blocked = first_blocked(view, me, path);
    let open = &path[..blocked.unwrap_or(path.len())];
    let last_free = open
        .iter()
        .rposition(|&square| view.occupant(square).is_none());
    let path = &open[..last_free.map_or(0, |last| last + 1)];

    let costs = view.rules().walk_costs();
    let mut here = me.at();
    let mut cost = 0;
    for &next in path {
        cost += costs.of(next - here, view.map().at(next));
        here = next;
    }
    Walk {
        who: me.id(),
        path: path.into(),
        end: view.reachable_at_speed(view.speed(me), here, cost),
    }
}

impl View {
    /// The length of a sprint, in squares.
    pub fn speed(&self, walker: &Fighter) -> i32 {
        self.number(
            Number::Speed,
            Case::of(walker),
            self.combatant(walker).profile.speed,
        )
    }

    /// The most that a walk by this combatant may cost.
    pub fn walking_budget(&self, walker: &Fighter) -> i32 {
        self.budget_at_speed(self.speed(walker))
    }

    pub fn budget_at_speed(&self, speed: i32) -> i32 {
        self.rules()
            .walk_costs()
            .budget(speed.max(self.rules().step_squares))
    }

    /// A walk passes through friends, but not enemies.
    pub fn blocks(&self, walker: &Fighter, square: Square) -> bool {
        self.occupant(square)
            .is_some_and(|other| !self.are_friends(walker, other))
    }

    /// The end of a walk that costs this much.
    pub fn reachable_at_speed(&self, speed: i32, to: Square, cost: i32) -> Reachable {
        let squares = self.rules().walk_costs().squares(cost);
        Reachable {
            to,
            pace: Pace::covering(self.rules(), speed, squares),
            squares,
        }
    }

    /// Each square that the decider can move to now.
    pub fn moves(&self) -> Vec<Reachable> {
        let Some(me) = self
            .decider()
            .filter(|me| self.question().is_none() && me.can_walk().is_ok())
        else {
            return Vec::new();
        };
        let costs = self.rules().walk_costs();
        let speed = self.speed(me);
        let reach = Reach::new(
            self.map(),
            costs,
            me.at(),
            self.budget_at_speed(speed),
            |square| self.blocks(me, square),
        );
        let free = reach
            .squares()
            .filter(|&(square, _)| self.occupant(square).is_none());
        free.map(|(square, cost)| self.reachable_at_speed(speed, square, cost))
            .collect()
    }
}
