//! The names that one level adds to the built-in ones.

use super::bindings::{Binding, NAMES, Name};
use super::names::{CombatantNumber, CounterId, TagId, Trait};
use super::scope::Scope;
use super::syntax::is_letter;

/// Holds the names that one level adds. Each id is an index into one of these lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SymbolTable {
    pub parameters: Vec<String>,
    pub tags: Vec<String>,
    pub counters: Vec<String>,
    /// Lists the fixed stats that at least one formula reads.
    pub traits: Vec<Trait>,
}

impl SymbolTable {
    /// A parameter cannot have one of these names. It shadows any other built-in name, so that
    /// later releases can add names safely.
    const RESERVED: [&str; 15] = [
        "actor", "target", "weapon", "object", "value", "distance", "round", "mode", "degrees",
        "hits", "and", "or", "not", "true", "false",
    ];

    pub fn check_parameter_name(name: &str) -> Result<(), String> {
        let is_word =
            name.chars().all(is_letter) && name.starts_with(|c: char| !c.is_ascii_digit());
        match name {
            _ if Self::RESERVED.contains(&name) => Err(format!(
                "formulas have their own `{name}`; give the parameter another name"
            )),
            _ if !is_word => {
                Err("a parameter's name is letters, digits and `_`, with no digit first".into())
            }
            _ => Ok(()),
        }
    }

    pub fn tag(&mut self, tag: &str) -> TagId {
        TagId(find_or_push(&mut self.tags, tag.into()) as u16)
    }

    pub fn counter(&mut self, counter: &str) -> CounterId {
        CounterId(find_or_push(&mut self.counters, counter.into()) as u16)
    }

    pub(super) fn add_trait(&mut self, wanted: Trait) -> CombatantNumber {
        CombatantNumber::Trait(find_or_push(&mut self.traits, wanted))
    }

    /// Returns every name that a formula can use in this scope. A function's name ends in its
    /// opening bracket.
    pub fn names_in(&self, scope: &Scope) -> impl Iterator<Item = String> {
        let spelt = |name: &Name| match name.binding {
            Binding::Function(_) => format!("{}(", name.spelling),
            _ => name.spelling.clone(),
        };
        let built_in = NAMES.iter().filter(|name| scope.has(name.needs));
        self.parameters.iter().cloned().chain(built_in.map(spelt))
    }
}

fn find_or_push<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}
