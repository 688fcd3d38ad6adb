//! The labelled parts of a needed number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// All of them together.
    HouseRules,
}

const REASONS: [(Reason, &str); 25] = [
    (Reason::Accuracy, "accuracy"),
    (Reason::Skill, "skill"),
    (Reason::Strength, "strength"),
    (Reason::Range, "range"),
    (Reason::Spread, "spread"),
    (Reason::Aim, "aim"),
    (Reason::Size, "target's size"),
    (Reason::ArmourClass, "armour class"),
    (Reason::Cover, "cover"),
    (Reason::Darkness, "darkness"),
    (Reason::TargetProne, "target prone"),
    (Reason::TargetMoving, "target running"),
    (Reason::TargetDrifting, "target drifting"),
    (Reason::TargetDefending, "target defending"),
    (Reason::Guard, "target's guard"),
    (Reason::Dodge, "dodge"),
    (Reason::Moved, "moved"),
    (Reason::Prone, "lying prone"),
    (Reason::Drifting, "drifting"),
    (Reason::Wounds, "wounds"),
    (Reason::FightingDefensively, "fighting defensively"),
    (Reason::Split, "split strike"),
    (Reason::Suppressing, "suppressing"),
    (Reason::LowGravity, "low gravity"),
    (Reason::HouseRules, "house rules"),
];

impl Reason {
    pub fn label(self) -> &'static str {
        REASONS[self as usize].1
    }
}

/// A percentage for each reason, in a fixed array so that working out an attack allocates nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Reason, i32>", into = "BTreeMap<Reason, i32>")]
pub struct Modifiers([i16; REASONS.len()]);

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

    /// The reasons that count for something.
    pub fn iter(&self) -> impl Iterator<Item = (Reason, i32)> {
        REASONS
            .iter()
            .map(|&(reason, _)| (reason, self.of(reason)))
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

#[cfg(test)]
mod tests {
    #[test]
    fn each_reason_stands_at_its_own_index() {
        assert!(
            super::REASONS
                .iter()
                .enumerate()
                .all(|(index, (reason, _))| *reason as usize == index)
        );
    }
}
