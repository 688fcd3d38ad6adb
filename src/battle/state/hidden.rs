//! The resources that no view holds: the dice, and the notes that systems keep in the middle of an order.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::model::{Credit, DamageSource, Pace};
use crate::battle::steps::Trigger;
use crate::grid::{Path, Square};
use crate::level::{Body, CombatantId, ObjectId, SideSet};
use crate::rules::DiceRoller;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleDice(pub DiceRoller);

impl Default for BattleDice {
    fn default() -> Self {
        Self(DiceRoller::new(0))
    }
}

impl Deref for BattleDice {
    type Target = DiceRoller;

    fn deref(&self) -> &DiceRoller {
        &self.0
    }
}

impl DerefMut for BattleDice {
    fn deref_mut(&mut self) -> &mut DiceRoller {
        &mut self.0
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct CurrentWalk(pub Option<WalkProgress>);

#[derive(Clone, Debug, PartialEq)]
pub struct WalkProgress {
    pub who: CombatantId,
    pub start: Square,
    pub path: Path,
    pub pace: Pace,
    /// How many squares of the path have been walked.
    pub walked: usize,
    /// Whether something in the way has cut the path short.
    pub is_blocked: bool,
    /// Whether the rules have been told that the walker is about to leave its square.
    pub is_next_step_announced: bool,
}

impl WalkProgress {
    /// Returns the last square that the walker has reached.
    pub fn reached(&self) -> Square {
        self.path[..self.walked]
            .last()
            .copied()
            .unwrap_or(self.start)
    }
}

/// The combatant that is travelling now, if any, and the sides that saw it on each square, including the one that it
/// started from.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Trail {
    pub who: Option<CombatantId>,
    pub watchers: Vec<SideSet>,
}

/// All of one attack's hits on one body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub who: Body,
    pub hits: i32,
    pub cause: DamageSource,
}

/// The impacts of the attacks that are being delivered, each with its attacker. Nobody is pushed until all the
/// victims of an attack have been rolled for.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Impacts(pub Vec<(CombatantId, Impact)>);

/// The canisters and panes that have been destroyed, in order. Each goes off only after everything that was already
/// moving has stopped, so that no blast or breach happens in the middle of another.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct BrokenObjects(pub VecDeque<(ObjectId, Credit)>);

/// The triggers that are waiting for the house rules to be tried against them.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct QueuedTriggers {
    pub triggers: VecDeque<Trigger>,
}

/// Holds the answer to an `Offer` until the system that acts on it runs.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct LastChoice {
    pub was_accepted: bool,
}

/// For each `Interrupt` that is being resolved, whether a rule has overruled it. The innermost is last.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Overrulings(pub Vec<bool>);
