//! The one function that each number of the rules passes through.
//!
//! A mechanic works a number out, and hands it to [`View::number`], where any other may change it.
//! Rolls, previews, exact odds and the computer all ask the same mechanic, so they cannot disagree.
//! An attack's needed number goes through `View::modifiers` instead, since each change to it has a label.

use super::{Attack, Fighter, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// How many rounds or flechettes hit, of an attack that has hit.
    Hits,
    /// Of one hit, after its bonus and before armour.
    Damage,
    /// How many hit one victim.
    Fragments,
    /// In squares.
    Push,
    /// The ticks lost.
    Stun,
    /// The bonus to the roll.
    Initiative,
    Speed,
    ActionCost,
    /// This and the rest are what a d100 must not exceed.
    Dodge,
    Nerve,
    Resist,
    Spot,
}

impl Number {
    pub const COUNT: usize = Self::Spot as usize + 1;

    /// No mechanic can take a number below this, so that nothing gives ticks back and every round ends.
    fn least(self) -> i32 {
        match self {
            Self::ActionCost => 1,
            Self::Hits | Self::Fragments | Self::Push | Self::Stun | Self::Speed => 0,
            Self::Damage
            | Self::Initiative
            | Self::Dodge
            | Self::Nerve
            | Self::Resist
            | Self::Spot => i32::MIN,
        }
    }
}

/// Whom and what a number is about.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "an adjuster reads only what it needs")]
pub struct Case<'a> {
    /// Whose number it is, or who causes it.
    pub actor: &'a Fighter,
    /// Whom it is done to.
    pub target: Option<&'a Fighter>,
    pub attack: Option<&'a Attack>,
    /// Of the one hit, for [`Number::Damage`].
    pub degrees: Option<i32>,
}

impl<'a> Case<'a> {
    pub fn of(actor: &'a Fighter) -> Self {
        Self {
            actor,
            target: None,
            attack: None,
            degrees: None,
        }
    }

    pub fn between(actor: &'a Fighter, target: &'a Fighter) -> Self {
        Self {
            target: Some(target),
            ..Self::of(actor)
        }
    }

    pub fn in_attack(attack: &'a Attack, attacker: &'a Fighter, target: &'a Fighter) -> Self {
        Self {
            attack: Some(attack),
            ..Self::between(attacker, target)
        }
    }
}

/// Takes the number so far, and gives the new one. It rolls no dice, so previews can call it too.
pub type Adjuster = fn(&View, &Case, i32) -> i32;

impl View {
    #[inline]
    pub(super) fn number(&self, number: Number, case: Case, value: i32) -> i32 {
        let adjusters = self.registry.adjusters[number as usize].iter();
        adjusters.fold(value, |value, adjust| {
            adjust(self, &case, value).max(number.least())
        })
    }

    /// Whether the battle has the game's own mechanics and no others.
    pub fn has_standard_rules(&self) -> bool {
        std::ptr::eq(self.registry, super::mechanics::standard())
    }

    /// Whether a mechanic may change what an attack's dice come to, so that no table of that can be kept.
    pub fn adjusts_hits_or_damage(&self) -> bool {
        [Number::Hits, Number::Damage]
            .iter()
            .any(|&number| !self.registry.adjusters[number as usize].is_empty())
    }
}
