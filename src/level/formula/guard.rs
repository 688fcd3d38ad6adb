//! Most rules wait for a state that is rare. Looking for that first spares working the whole formula out.

use super::{Facts, Fraction, NumberName, PersonNumber, Role, TagId, Test, TextName, TruthName};
use crate::level::Combatant;

/// Someone's state, without which a test is false.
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

/// One combatant's hit points and lasting numbers, and nothing else.
struct Supposing<'a> {
    role: Role,
    combatant: &'a Combatant,
    hp: i32,
}

impl Facts for Supposing<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        match *name {
            NumberName::Of(role, PersonNumber::Hp) if role == self.role => {
                Some(Fraction::whole(self.hp))
            }
            NumberName::Of(role, PersonNumber::Trait(place)) if role == self.role => {
                Some(self.combatant.traits[place])
            }
            _ => None,
        }
    }

    fn truth(&self, _: &TruthName) -> Option<bool> {
        None
    }

    fn text(&self, _: TextName) -> Option<&str> {
        None
    }
}

impl Test {
    pub fn guard(&self, combatants: &[Combatant]) -> Option<Guard> {
        let by_wounds = |role| self.wound_guard(role, combatants);
        self.named_guard()
            .or_else(|| by_wounds(Role::Actor))
            .or_else(|| by_wounds(Role::Target))
    }

    /// Found by trying everyone at each number of hit points, unless that would make loading slow.
    fn wound_guard(&self, role: Role, combatants: &[Combatant]) -> Option<Guard> {
        const MOST_TRIES: i32 = 1000;
        let full = || combatants.iter().map(|combatant| combatant.profile.hp);
        if full().sum::<i32>() > MOST_TRIES {
            return None;
        }
        let highest = |combatant: &Combatant| {
            let could_hold = |&hp: &i32| {
                self.holds(&Supposing {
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

    fn named_guard(&self) -> Option<Guard> {
        let (role, state) = match *self {
            Self::Read(TruthName::Prone(role)) => (role, State::Prone),
            Self::Read(TruthName::Drifting(role)) => (role, State::Drifting),
            Self::Read(TruthName::Has(role, tag)) => (role, State::Tagged(tag)),
            Self::And(ref pair) => return pair[0].named_guard().or_else(|| pair[1].named_guard()),
            _ => return None,
        };
        Some(Guard { role, state })
    }
}
