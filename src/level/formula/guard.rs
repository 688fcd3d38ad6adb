//! Most rules apply only in a rare state. Checking for that state first avoids evaluating the whole
//! formula.

use super::evaluate::{Condition, FormulaContext};
use super::fraction::Fraction;
use super::names::{BoolName, CombatantNumber, NumberName, Role, TagId, TextName};
use crate::level::model::CombatantSpec;

/// A guard is a state that a combatant must be in for a condition to be true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub role: Role,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Prone,
    Drifting,
    Tagged(TagId),
    HpAtMost(i32),
}

impl Guard {
    /// Returns the tag that the combatant must have, if that is the state.
    pub fn tag(self) -> Option<TagId> {
        match self.state {
            State::Tagged(tag) => Some(tag),
            State::Prone | State::Drifting | State::HpAtMost(_) => None,
        }
    }
}

/// Supplies one combatant's fixed stats and an assumed number of hit points. Every other name is
/// unknown.
struct AssumedHp<'a> {
    role: Role,
    combatant: &'a CombatantSpec,
    hp: i32,
}

impl FormulaContext for AssumedHp<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        match *name {
            NumberName::Of(role, CombatantNumber::Hp) if role == self.role => {
                Some(Fraction::whole(self.hp))
            }
            NumberName::Of(role, CombatantNumber::Trait(place)) if role == self.role => {
                Some(self.combatant.traits[place])
            }
            _ => None,
        }
    }

    fn truth(&self, _: &BoolName) -> Option<bool> {
        None
    }

    fn text(&self, _: TextName) -> Option<&str> {
        None
    }
}

impl Condition {
    pub fn guard(&self, combatants: &[CombatantSpec]) -> Option<Guard> {
        let by_hp = |role| self.hp_guard(role, combatants);
        self.status_guard()
            .or_else(|| by_hp(Role::Actor))
            .or_else(|| by_hp(Role::Target))
    }

    /// Finds the most hit points at which the condition can hold, by trying every combatant at
    /// every value. Gives up if that would make loading slow.
    fn hp_guard(&self, role: Role, combatants: &[CombatantSpec]) -> Option<Guard> {
        const MAX_TRIES: i32 = 1000;
        let full = || combatants.iter().map(|combatant| combatant.profile.hp);
        if full().sum::<i32>() > MAX_TRIES {
            return None;
        }
        let highest = |combatant: &CombatantSpec| {
            let could_hold = |&hp: &i32| {
                self.holds(&AssumedHp {
                    role,
                    combatant,
                    hp,
                }) != Some(false)
            };
            (0..=combatant.profile.hp).rev().find(could_hold)
        };
        let limit = combatants.iter().filter_map(highest).max().unwrap_or(0);
        (limit < full().max()?).then_some(Guard {
            role,
            state: State::HpAtMost(limit),
        })
    }

    fn status_guard(&self) -> Option<Guard> {
        let (role, state) = match *self {
            Self::Read(BoolName::Prone(role)) => (role, State::Prone),
            Self::Read(BoolName::Drifting(role)) => (role, State::Drifting),
            Self::Read(BoolName::Has(role, tag)) => (role, State::Tagged(tag)),
            Self::And(ref pair) => {
                return pair[0].status_guard().or_else(|| pair[1].status_guard());
            }
            _ => return None,
        };
        Some(Guard { role, state })
    }
}
