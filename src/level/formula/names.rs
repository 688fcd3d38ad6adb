//! Defines the things that a compiled formula can read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fraction::Fraction;
use super::scope::Part;
use crate::grid::Area;
use crate::level::model::{Profile, WeaponId, WeaponSpec, WeaponSpecKind};
use crate::rules::Decimal;
use crate::rules::field::{Described, Setting, choice};

choice!(Role { Actor, Target });

impl Role {
    pub fn part(self) -> Part {
        match self {
            Self::Actor => Part::Actor,
            Self::Target => Part::Target,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TagId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CounterId(pub u16);

#[derive(Clone, Debug, PartialEq)]
pub enum NumberName {
    Value,
    Round,
    Distance,
    Degrees,
    Hits,
    Roll,
    Damage,
    Aim,
    ObjectHp,
    SquareX,
    SquareY,
    SquareGravity,
    Parameter(ParameterId),
    /// Holds a field's value for each weapon, indexed by the weapon's id.
    OfWeapon(Arc<[Fraction]>),
    Of(Role, CombatantNumber),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CombatantNumber {
    Hp,
    X,
    Y,
    Gravity,
    Drift,
    Moved,
    /// The rounds in the first gun.
    Loaded,
    Ticks,
    Integrity,
    Counter(CounterId),
    /// Indexes the combatant's `traits`.
    Trait(usize),
    FriendsWithin(i32),
    EnemiesWithin(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoolName {
    Critical,
    Friends,
    Braced,
    InCover,
    Prone(Role),
    Drifting(Role),
    Has(Role, TagId),
    /// The first role has a tag that the second gave it.
    HasFrom(Role, TagId, Role),
    Out(Role),
    Sees(Role, Role),
    CanAttack(Role, Role),
    InArea(Role, Area),
    Carries(Role, WeaponId),
    Flanked,
    SquareIsFree,
    ByRule,
    /// Holds whether each weapon has a tag, indexed by the weapon's id.
    WeaponHas(Arc<[bool]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextName {
    Mode,
    Cause,
    ObjectName,
    WeaponId,
    Name(Role),
    Side(Role),
    Terrain(Role),
    SquareTerrain,
    Action,
}

/// Names a stat of a combatant that no battle changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    Field(&'static str),
    Skill(String),
}

impl Trait {
    pub fn of(&self, profile: &Profile) -> Fraction {
        match self {
            Self::Field(name) => number_in(profile, name).unwrap_or(Fraction::ZERO),
            Self::Skill(skill) => Fraction::whole(profile.skill(skill)),
        }
    }
}

/// Records which inputs some formulas read, among those that can differ between a forecast and the
/// real event.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FormulaInputs {
    pub hp: bool,
    pub loaded: bool,
    /// A hit takes these away, as it does hit points.
    pub ticks_or_integrity: bool,
    /// A formula reads a combatant's position, or how it got there.
    pub place: bool,
    pub degrees: bool,
    pub critical: bool,
    pub hits: bool,
    pub aim: bool,
    pub mode: bool,
    pub object: bool,
    /// A formula reads something other than the attacker's own stats, its weapon, and how the
    /// attack is made and rolled.
    pub situation: bool,
}

impl std::ops::BitOr for FormulaInputs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            hp: self.hp | other.hp,
            loaded: self.loaded | other.loaded,
            ticks_or_integrity: self.ticks_or_integrity | other.ticks_or_integrity,
            place: self.place | other.place,
            degrees: self.degrees | other.degrees,
            critical: self.critical | other.critical,
            hits: self.hits | other.hits,
            aim: self.aim | other.aim,
            mode: self.mode | other.mode,
            object: self.object | other.object,
            situation: self.situation | other.situation,
        }
    }
}

impl NumberName {
    pub fn depends_on_position(&self) -> bool {
        use CombatantNumber::*;
        matches!(
            self,
            Self::Distance
                | Self::Of(
                    _,
                    X | Y | Gravity | Moved | FriendsWithin(_) | EnemiesWithin(_)
                )
        )
    }
}

impl BoolName {
    pub fn depends_on_position(&self) -> bool {
        use BoolName::*;
        matches!(
            self,
            Braced | InCover | Flanked | Sees(..) | CanAttack(..) | InArea(..)
        )
    }
}

impl TextName {
    pub fn depends_on_position(self) -> bool {
        matches!(self, Self::Terrain(_))
    }
}

fn number_in<T: Described>(entry: &T, name: &str) -> Option<Fraction> {
    let place = T::FIELDS.iter().position(|field| field.name == name)?;
    match entry.settings()[place] {
        Setting::Whole(number) => Some(Fraction::whole(number)),
        Setting::Decimal(number) => Some(Decimal::into(number)),
        _ => None,
    }
}

/// Returns a numeric field of a weapon, or 0 if its kind of weapon has no such field.
pub(super) fn weapon_stat(weapon: &WeaponSpec, name: &str) -> Fraction {
    let number = match &weapon.kind {
        WeaponSpecKind::Gun(gun, shell) => {
            number_in(gun, name).or_else(|| number_in(shell.as_ref()?, name))
        }
        WeaponSpecKind::Melee(melee) => number_in(melee, name),
        WeaponSpecKind::Grenade(grenade) => number_in(grenade, name),
    };
    number.unwrap_or(Fraction::ZERO)
}
