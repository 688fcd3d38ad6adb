//! Where the battle stands: whose action it is, what is being asked, and who has won.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::Square;
use crate::level::{ArmId, CombatantId, SideId};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub round: i32,
    pub tie_winner: SideId,
    pub active: Option<CombatantId>,
    /// An attack that waits for its defender.
    pub question: Option<Question>,
    pub outcome: Option<Outcome>,
    /// For each goal of the level, the rounds running that it has been held. For a Kill, 1 once its side is gone.
    pub held: Vec<i32>,
    pub actions: u64,
}

impl Turn {
    /// Who must give the next order.
    pub fn decider(&self) -> Option<CombatantId> {
        self.question.map(|question| question.attack.target).or(self.active)
    }
}

/// Among equal scores, the lowest of these acts first.
pub fn precedence(tie_winner: SideId, sides: usize, side: SideId, id: CombatantId) -> (usize, CombatantId) {
    ((side.index() + sides - tie_winner.index()) % sides, id)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Shot,
    Burst,
    Suppression,
    Strike,
    /// One of the two attacks of a split strike.
    Split,
    Overbear,
}

impl Mode {
    pub fn is_gunfire(self) -> bool {
        matches!(self, Self::Shot | Self::Burst | Self::Suppression)
    }

    pub fn is_autofire(self) -> bool {
        matches!(self, Self::Burst | Self::Suppression)
    }
}

/// An attack that has been checked and declared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub who: CombatantId,
    pub target: CombatantId,
    pub arm: ArmId,
    pub mode: Mode,
    pub rounds: i32,
    /// Ranks of skill kept for the second half of a split, or as guard.
    pub held_back: i32,
    pub boots: bool,
    pub defensive: bool,
    /// The degrees by which the defender dodged.
    pub dodged: i32,
    /// A dive from an unknown attacker, which comes after the attack.
    pub late_dive: Option<Square>,
}

impl Attack {
    pub fn new(who: CombatantId, target: CombatantId, arm: ArmId, mode: Mode) -> Self {
        Self {
            who,
            target,
            arm,
            mode,
            rounds: 1,
            held_back: 0,
            boots: false,
            defensive: false,
            dodged: 0,
            late_dive: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub attack: Attack,
    /// For an Overbear that has hit, what the defender needs to stay up.
    pub resist_needed: Option<i32>,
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
        if let Self::Won { side, .. } = self { Some(side) } else { None }
    }
}
