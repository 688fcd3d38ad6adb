//! Keeps the labelled modifiers that add up to an attack's needed number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Accuracy,
    Skill,
    Strength,
    Range,
    Spread,
    Aim,
    Size,
    ArmourClass,
    Cover,
    Darkness,
    TargetProne,
    TargetMoving,
    TargetDrifting,
    TargetDefending,
    Guard,
    Dodge,
    Moved,
    Prone,
    Drifting,
    Wounds,
    FightingDefensively,
    Split,
    Suppressing,
    LowGravity,
    /// All house rules share this one entry.
    HouseRules,
}

impl Reason {
    pub fn label(self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::Skill => "skill",
            Self::Strength => "strength",
            Self::Range => "range",
            Self::Spread => "spread",
            Self::Aim => "aim",
            Self::Size => "target's size",
            Self::ArmourClass => "armour class",
            Self::Cover => "cover",
            Self::Darkness => "darkness",
            Self::TargetProne => "target prone",
            Self::TargetMoving => "target running",
            Self::TargetDrifting => "target drifting",
            Self::TargetDefending => "target defending",
            Self::Guard => "target's guard",
            Self::Dodge => "dodge",
            Self::Moved => "moved",
            Self::Prone => "lying prone",
            Self::Drifting => "drifting",
            Self::Wounds => "wounds",
            Self::FightingDefensively => "fighting defensively",
            Self::Split => "split strike",
            Self::Suppressing => "suppressing",
            Self::LowGravity => "low gravity",
            Self::HouseRules => "house rules",
        }
    }
}

/// Holds a percentage for each reason. It is a fixed array, so that working out an attack allocates
/// nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Reason, i32>", into = "BTreeMap<Reason, i32>")]
pub struct Modifiers([i16; Reason::COUNT]);

impl Modifiers {
    pub fn add(&mut self, reason: Reason, percent: i32) {
        self.0[reason as usize] =
            (self.of(reason) + percent).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }

    pub fn add_if(&mut self, applies: bool, reason: Reason, percent: i32) {
        if applies {
            self.add(reason, percent);
        }
    }

    pub fn of(&self, reason: Reason) -> i32 {
        self.0[reason as usize].into()
    }

    pub fn total(&self) -> i32 {
        self.0.iter().map(|&percent| i32::from(percent)).sum()
    }

    /// Returns each reason whose modifier is not zero, with that modifier.
    pub fn iter(&self) -> impl Iterator<Item = (Reason, i32)> {
        Reason::VARIANTS
            .iter()
            .map(|&reason| (reason, self.of(reason)))
            .filter(|&(_, percent)| percent != 0)
    }
}

impl From<Modifiers> for BTreeMap<Reason, i32> {
    fn from(modifiers: Modifiers) -> Self {
        modifiers.iter().collect()
    }
}

impl From<BTreeMap<Reason, i32>> for Modifiers {
    fn from(map: BTreeMap<Reason, i32>) -> Self {
        let mut modifiers = Self::default();
        for (reason, percent) in map {
            modifiers.add(reason, percent);
        }
        modifiers
    }
}
