//! The questions that stop a battle in the middle of an order, until a side answers.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::interruption::RuleOffer;
use super::order::Order;
use crate::grid::Square;
use crate::level::{Body, CombatantId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Defence(DefenceQuestion),
    Choice(Choice),
}

impl Question {
    /// The combatant whose side must answer.
    pub fn asked(&self) -> CombatantId {
        match self {
            Self::Defence(question) => question.defender,
            Self::Choice(choice) => choice.who,
        }
    }
}

/// An attack that is waiting for its defender's answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DefenceQuestion {
    pub defender: CombatantId,
    pub attack: Attack,
    /// For an Overbear that has hit, this is the number that the defender needs in order to stay on its feet.
    pub resist_needed: Option<i32>,
}

/// A combatant is offered something, and its side answers `Accept` or `Decline`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub who: CombatantId,
    /// The combatant or object that the offer is about, if there is one.
    pub about: Option<Body>,
    /// The house rule that makes the offer, if one does.
    pub offer: Option<RuleOffer>,
}

/// An answer to a [`DefenceQuestion`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Defence {
    Decline,
    Dodge,
    Dive(Square),
    Spot,
    CallOut,
    Resist,
}

impl From<Defence> for Order {
    fn from(defence: Defence) -> Self {
        match defence {
            Defence::Decline => Self::Decline,
            Defence::Dodge => Self::Dodge,
            Defence::Dive(to) => Self::Dive { to },
            Defence::Spot => Self::Spot,
            Defence::CallOut => Self::CallOut,
            Defence::Resist => Self::Resist,
        }
    }
}
