//! Finds the house rules that never came into play, and about which a result therefore says nothing.

use std::collections::BTreeMap;

use super::tally::Tally;
use crate::level::Level;

/// For each rule that any version of the level has in force, this holds whether it applied in any battle.
#[derive(Default)]
pub struct RuleUse(BTreeMap<String, bool>);

impl RuleUse {
    pub fn add(&mut self, level: &Level, tally: &Tally) {
        for (id, rule) in level
            .house_rules
            .enabled_rules()
            .filter(|_| tally.games > 0)
        {
            *self.0.entry(rule.id.clone()).or_default() |= tally.firings[id.index()] > 0;
        }
    }

    /// Returns the ids of the rules that never applied.
    pub fn unused(&self) -> Vec<String> {
        self.0
            .iter()
            .filter(|(_, is_used)| !**is_used)
            .map(|(id, _)| id.clone())
            .collect()
    }
}
