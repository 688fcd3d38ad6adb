//! The events of rounds, actions and goals.

use serde::{Deserialize, Serialize};

use crate::battle::model::Outcome;
use crate::level::{CombatantId, GoalId, SideId};
use crate::rules::Faces;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundBegan {
    pub round: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InitiativeRolled {
    pub rolls: Vec<InitiativeRoll>,
    /// The side that wins this round's ties.
    pub side: SideId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InitiativeRoll {
    pub who: CombatantId,
    pub dice: Faces,
    pub bonus: i32,
    pub debt: i32,
    pub score: i32,
}

/// A side goes first in the battle, and each of its combatants gives up ticks for that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningPaid {
    pub side: SideId,
    pub ticks: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activated {
    pub who: CombatantId,
    pub tick: i32,
}

/// A move or deed that has no numbers to report. Several mechanics share this event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeedDone {
    pub who: CombatantId,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    StandUp,
    DigIn,
    Boots,
    Aim,
    TotalDefence,
    DropProne,
    Spot,
    CallOut,
    Hide,
    Nothing,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleEnded {
    pub outcome: Outcome,
}
