//! An attack, as it is ordered.

use serde::{Deserialize, Serialize};

use crate::grid::Square;
use crate::level::formula::Scope;
use crate::level::{Body, CombatantId, ObjectId, RuleId, WeaponId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Shot,
    Burst,
    Suppression,
    Throw,
    Strike,
    /// One of the two attacks of a split strike.
    Split,
    Overbear,
}

impl Mode {
    /// Returns the name that JSON and formulas use.
    pub fn label(self) -> &'static str {
        Scope::MODES[self as usize]
    }

    pub fn is_gunfire(self) -> bool {
        matches!(self, Self::Shot | Self::Burst | Self::Suppression)
    }

    pub fn is_autofire(self) -> bool {
        matches!(self, Self::Burst | Self::Suppression)
    }

    pub fn is_strike(self) -> bool {
        matches!(self, Self::Strike | Self::Split)
    }
}

/// What an attack is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Combatant(CombatantId),
    Object(ObjectId),
    /// A throw and suppressing fire are aimed at a square.
    Square(Square),
    /// A jet's burst has no target. Nor does an attack that is only being evaluated.
    Nothing,
}

impl Target {
    pub fn body(self) -> Option<Body> {
        match self {
            Self::Combatant(who) => Some(who.into()),
            Self::Object(object) => Some(object.into()),
            Self::Square(_) | Self::Nothing => None,
        }
    }

    pub fn combatant(self) -> Option<CombatantId> {
        self.body()?.combatant()
    }

    pub fn object(self) -> Option<ObjectId> {
        self.body()?.object()
    }
}

impl<T: Into<Body>> From<T> for Target {
    fn from(body: T) -> Self {
        match body.into() {
            Body::Combatant(who) => Self::Combatant(who),
            Body::Object(object) => Self::Object(object),
        }
    }
}

/// An attack that has passed its check. As a step, it is an attack on a combatant, who may answer it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub who: CombatantId,
    pub target: Target,
    pub weapon: WeaponId,
    pub mode: Mode,
    /// The rounds fired, or the grenades thrown.
    pub rounds: i32,
    /// The ranks of skill that are kept back for the second half of a split strike, or as a guard.
    pub held_back: i32,
    pub boots: bool,
    pub defensive: bool,
    /// The degrees by which the defender dodged.
    pub dodged: i32,
    /// The square that the defender dives to after the attack. A defender dives late if it does not know its attacker.
    pub late_dive: Option<Square>,
    /// An attack that is made out of turn ends nobody's action.
    pub is_out_of_turn: bool,
    /// An attack that a house rule makes allows no defence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_rule: Option<ByRule>,
    /// Whether this is the second roll of an attack that has missed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reroll: bool,
}

/// The house rule that makes an attack, and what it adds to the needed number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ByRule {
    pub rule: RuleId,
    pub add: i16,
}

impl Attack {
    pub fn new(who: CombatantId, target: impl Into<Target>, weapon: WeaponId, mode: Mode) -> Self {
        Self {
            who,
            target: target.into(),
            weapon,
            mode,
            rounds: 1,
            held_back: 0,
            boots: false,
            defensive: false,
            dodged: 0,
            late_dive: None,
            is_out_of_turn: false,
            by_rule: None,
            is_reroll: false,
        }
    }
}
