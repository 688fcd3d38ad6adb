//! Counts runaways, which are battles where house rules reached the limit of effects for one order and were cut off.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::level::Level;
use crate::wording::count;

/// These counts cover every battle of an experiment, on every version of the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Runaways {
    pub battles: u64,
    pub out_of: u64,
    /// Holds the ids of the rules that were running when the limit was reached.
    pub rules: BTreeSet<String>,
}

impl Runaways {
    pub(super) fn add(&mut self, level: &Level, tally: &Tally) {
        self.battles += tally.runaways;
        self.out_of += tally.games;
        let rules = tally.runaway_rules.iter();
        self.rules
            .extend(rules.map(|&rule| level.house_rules.rule(rule).id.clone()));
    }

    /// Returns a warning for the user, or `None` if no battle had a runaway.
    pub fn warning(&self) -> Option<String> {
        let rules: Vec<_> = self.rules.iter().map(|id| format!("`{id}`")).collect();
        (self.battles > 0).then(|| {
            format!(
                "In {} of {}, the house rules ran away and were cut off, so these results do not show the rules as \
                 written. Look for a loop in {}.",
                self.battles,
                count(self.out_of as i64, "battle"),
                rules.join(" and ")
            )
        })
    }
}
