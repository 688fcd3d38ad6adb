//! The one function that each number of the rules passes through.
//!
//! A mechanic works a number out, and hands it to [`View::number`], where any other may change it.
//! Rolls, previews, exact odds and the computer all ask the same mechanic, so they cannot disagree.
//! An attack's needed number goes through `View::modifiers` instead, since each change to it has a label.

use super::mechanics::wounds::Credit;
use super::{Attack, Fighter, Mode, Surroundings, View};
use crate::level::{ArmId, Body, ObjectId};
pub use crate::rules::Number;
use crate::rules::attack::Quality;

/// Whom and what a number or an event is about. Whatever it lacks, or a side cannot see, is `None`.
#[derive(Clone, Copy, Default)]
pub struct Case<'a> {
    /// Whose number it is, or who causes it.
    pub actor: Option<&'a Fighter>,
    /// Whom it is done to.
    pub target: Option<&'a Fighter>,
    /// Where these are given, they count in place of where the two stand.
    pub surroundings: Option<&'a Surroundings>,
    pub details: Details,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Details {
    pub object: Option<ObjectId>,
    pub weapon: Option<ArmId>,
    pub mode: Option<Mode>,
    pub boots: bool,
    /// The rounds or flechettes that could hit.
    pub fired: Option<i32>,
    pub hits: Option<i32>,
    pub quality: Option<Quality>,
    pub roll: Option<i32>,
    pub damage: Option<i32>,
    pub cause: Option<&'static str>,
}

impl Details {
    #[inline]
    pub fn of(attack: &Attack) -> Self {
        Self {
            weapon: attack.weapon(),
            mode: attack.ordered_mode(),
            boots: attack.boots,
            ..Self::default()
        }
    }
}

impl<'a> Case<'a> {
    #[inline]
    pub fn of(actor: &'a Fighter) -> Self {
        Self {
            actor: Some(actor),
            ..Self::default()
        }
    }

    #[inline]
    pub fn between(actor: &'a Fighter, target: &'a Fighter) -> Self {
        Self {
            target: Some(target),
            ..Self::of(actor)
        }
    }

    #[inline]
    pub fn in_attack(attack: &Attack, attacker: &'a Fighter, target: &'a Fighter) -> Self {
        Self {
            actor: attack.author().map(|_| attacker),
            target: Some(target),
            surroundings: None,
            details: Details::of(attack),
        }
    }

    #[inline]
    pub fn caused_by(mut self, cause: &'static str) -> Self {
        self.details.cause = Some(cause);
        self
    }
}

/// Takes the number so far, and gives the new one. It rolls no dice, so previews can call it too.
pub type Adjuster = fn(&View, &Case, i32) -> i32;

impl View {
    /// Of what an attack does to a body where it stands.
    #[inline]
    pub fn case(&self, attack: &Attack, victim: Body) -> Case<'_> {
        Case {
            actor: attack.author().and_then(|who| self.fighter(who)),
            target: victim.combatant().and_then(|who| self.fighter(who)),
            surroundings: None,
            details: Details {
                object: victim.object(),
                ..Details::of(attack)
            },
        }
    }

    /// Of what an attack has led to.
    pub fn case_after(&self, credit: Credit, victim: Body) -> Case<'_> {
        self.case(&credit.as_attack(Mode::Overbear), victim)
    }

    #[inline(always)]
    pub fn number(&self, number: Number, case: Case, value: i32) -> i32 {
        if !self.adjusted[number as usize] {
            return value;
        }
        let least = match number {
            // A winged hit can come to less than nothing before armour.
            Number::Damage => i32::MIN,
            _ => value.min(*number.limits().start()),
        };
        self.registry.adjusters[number as usize]
            .iter()
            .fold(value, |value, adjust| adjust(self, &case, value).max(least))
    }

    /// Whether the battle has the game's own mechanics and no others. House rules are one of those.
    pub fn has_standard_rules(&self) -> bool {
        std::ptr::eq(self.registry, super::mechanics::registry_for(self.level()))
    }

    /// Whether a mechanic that is not the game's own may change what an attack's dice come to,
    /// so that no table of that can be kept.
    pub fn adjusts_hits_or_damage(&self) -> bool {
        [Number::Hits, Number::Damage]
            .iter()
            .any(|&number| !self.registry.adjusters[number as usize].is_empty())
            && !self.has_standard_rules()
    }
}
