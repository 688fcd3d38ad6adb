//! Who and what caused some harm.

use serde::{Deserialize, Serialize};

use super::attacks::Origin;
use crate::battle::{Attack, Mode};
use crate::level::formula::Scope;
use crate::level::{ArmId, CombatantId, Level};
use crate::rules::attack::{Delivery, Volley};

/// Who did it, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub who: CombatantId,
    pub arm: ArmId,
    /// A house rule did it by itself, and `who` means nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_nobodys: bool,
}

impl Credit {
    pub const NOBODY: Self = Self {
        is_nobodys: true,
        ..Self::new(CombatantId(0), ArmId::UNARMED)
    };

    pub const fn new(who: CombatantId, arm: ArmId) -> Self {
        Self {
            who,
            arm,
            is_nobodys: false,
        }
    }

    #[inline]
    pub fn author(self) -> Option<CombatantId> {
        (!self.is_nobodys).then_some(self.who)
    }

    /// What is nobody's doing has none, unless it is a grenade.
    #[inline]
    pub fn weapon(self) -> Option<ArmId> {
        (!self.is_nobodys || self.arm != ArmId::UNARMED).then_some(self.arm)
    }

    /// For what it led to, which is dealt with as an attack is.
    pub fn as_attack(self, mode: Mode) -> Attack {
        Attack {
            origin: if self.is_nobodys {
                Origin::Nobody
            } else {
                Origin::Consequence
            },
            ..Attack::new(self.who, self.who, self.arm, mode)
        }
    }

    pub fn is_of(self, level: &Level) -> bool {
        self.who.index() < level.combatants.len() && self.arm.index() < level.arms.len()
    }
}

impl From<Attack> for Credit {
    #[inline]
    fn from(attack: Attack) -> Self {
        Self {
            who: attack.who,
            arm: attack.arm,
            is_nobodys: attack.origin == Origin::Nobody,
        }
    }
}

/// What put a combatant out, or destroyed an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fall {
    Shot,
    Burst,
    Suppression,
    Flechettes,
    Fragments,
    Strike,
    Void,
    Collision,
    /// The fragments of one.
    Canister,
    /// Or a referee.
    HouseRule,
}

impl Fall {
    pub const ALL: [Self; 10] = [
        Self::Shot,
        Self::Burst,
        Self::Suppression,
        Self::Flechettes,
        Self::Fragments,
        Self::Strike,
        Self::Void,
        Self::Collision,
        Self::Canister,
        Self::HouseRule,
    ];

    /// Of a volley's hits.
    pub fn of(mode: Mode, volley: &Volley) -> Self {
        match (mode, volley.delivery) {
            (_, Delivery::Shell { .. } | Delivery::Cloud { .. }) => Self::Flechettes,
            (Mode::Shot, _) => Self::Shot,
            (Mode::Burst, _) => Self::Burst,
            (Mode::Suppression, _) => Self::Suppression,
            (Mode::Throw, _) => Self::Fragments,
            (Mode::Strike | Mode::Split | Mode::Overbear, _) => Self::Strike,
        }
    }

    /// As in JSON and in formulas.
    pub fn label(self) -> &'static str {
        Scope::FALLS[self as usize]
    }
}
