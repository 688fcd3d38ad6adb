//! Who and what caused some harm.

use serde::{Deserialize, Serialize};

use super::attack::{Attack, Mode};
use super::details::Details;
use crate::level::formula::Scope;
use crate::level::{CombatantId, Level, WeaponId};
use crate::rules::attack::{HitModel, Volley};

/// Who is credited with some harm, and with which weapon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    Combatant {
        who: CombatantId,
        weapon: WeaponId,
    },
    /// Damage with no attacker has no weapon, unless a grenade or a canister caused it.
    Nobody {
        grenade: Option<WeaponId>,
    },
}

impl Credit {
    pub const NOBODY: Self = Self::Nobody { grenade: None };

    pub const fn new(who: CombatantId, weapon: WeaponId) -> Self {
        Self::Combatant { who, weapon }
    }

    #[inline]
    pub fn author(self) -> Option<CombatantId> {
        match self {
            Self::Combatant { who, .. } => Some(who),
            Self::Nobody { .. } => None,
        }
    }

    #[inline]
    pub fn weapon(self) -> Option<WeaponId> {
        match self {
            Self::Combatant { weapon, .. } => Some(weapon),
            Self::Nobody { grenade } => grenade,
        }
    }

    /// Returns the credit for a blast that this damage sets off. It has the same attacker, with the grenade as the
    /// weapon.
    pub fn with_grenade(self, grenade: WeaponId) -> Self {
        match self {
            Self::Combatant { who, .. } => Self::new(who, grenade),
            Self::Nobody { .. } => Self::Nobody {
                grenade: Some(grenade),
            },
        }
    }

    /// Whether the level has the combatant and the weapon that this names.
    pub fn is_of(self, level: &Level) -> bool {
        self.author()
            .is_none_or(|who| who.index() < level.combatants.len())
            && self
                .weapon()
                .is_none_or(|weapon| weapon.index() < level.weapons.len())
    }
}

impl From<Attack> for Credit {
    #[inline]
    fn from(attack: Attack) -> Self {
        Self::new(attack.who, attack.weapon)
    }
}

/// Where some hits, a stun or a knockdown came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The harm came directly from an attack that was ordered.
    Attack {
        who: CombatantId,
        weapon: WeaponId,
        mode: Mode,
        boots: bool,
    },
    /// The harm came from a collision, a canister or a house rule.
    Indirect(Credit),
}

impl Cause {
    #[inline]
    pub fn credit(self) -> Credit {
        match self {
            Self::Attack { who, weapon, .. } => Credit::new(who, weapon),
            Self::Indirect(credit) => credit,
        }
    }

    #[inline]
    pub fn mode(self) -> Option<Mode> {
        match self {
            Self::Attack { mode, .. } => Some(mode),
            Self::Indirect(_) => None,
        }
    }

    /// Returns what a house rule can read about this cause.
    #[inline]
    pub fn details(self) -> Details {
        Details {
            weapon: self.credit().weapon(),
            mode: self.mode(),
            boots: matches!(self, Self::Attack { boots: true, .. }),
            ..Details::default()
        }
    }
}

impl From<&Attack> for Cause {
    #[inline]
    fn from(attack: &Attack) -> Self {
        Self::Attack {
            who: attack.who,
            weapon: attack.weapon,
            mode: attack.mode,
            boots: attack.boots,
        }
    }
}

impl From<Credit> for Cause {
    fn from(credit: Credit) -> Self {
        Self::Indirect(credit)
    }
}

/// What hurt a combatant or an object, or removed it from the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Shot,
    Burst,
    Suppression,
    Flechettes,
    Fragments,
    Strike,
    Void,
    Collision,
    /// The fragments of an exploding canister.
    Canister,
    /// A house rule, or a referee's order.
    HouseRule,
}

impl DamageSource {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Returns the cause to record for the hits of a volley.
    pub fn of(mode: Mode, volley: &Volley) -> Self {
        match (mode, volley.delivery) {
            (_, HitModel::Shell { .. } | HitModel::Cloud { .. }) => Self::Flechettes,
            (Mode::Shot, _) => Self::Shot,
            (Mode::Burst, _) => Self::Burst,
            (Mode::Suppression, _) => Self::Suppression,
            (Mode::Throw, _) => Self::Fragments,
            (Mode::Strike | Mode::Split | Mode::Overbear, _) => Self::Strike,
        }
    }

    /// Returns the name that JSON and formulas use.
    pub fn label(self) -> &'static str {
        Scope::FALLS[self as usize]
    }
}

/// What stunned a combatant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shock {
    Wound,
    Knockdown,
    Blast,
    Suppression,
    HouseRule,
}

impl Shock {
    /// Returns the name that JSON and formulas use.
    pub fn label(self) -> &'static str {
        Scope::SHOCKS[self as usize]
    }
}

/// What took ticks away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delay {
    Shock(Shock),
    Defence,
    /// The cost of going first under squad turns.
    Opening,
}
