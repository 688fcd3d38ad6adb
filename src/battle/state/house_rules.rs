//! What the house rules have done so far.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::level::{Level, RuleId, SideSet};
use crate::rules::Decimal;

/// The value of each parameter, and which `once` rules have fired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleValues {
    pub values: Vec<Decimal>,
    /// For each rule, whether it is a `once` rule that has fired.
    pub spent: Vec<bool>,
    /// The secret rules that have fired.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revealed: Vec<RuleId>,
}

/// The true values, and what each side believes them to be. Under fog, a side knows each value as it was after the last
/// change that the side witnessed. The values are behind `Arc`s because every order copies a side's view.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleVariables {
    pub truth: Arc<RuleValues>,
    /// Under fog, this holds the values that each side knows. Otherwise it is empty.
    pub known: Arc<[Arc<RuleValues>]>,
}

impl RuleVariables {
    pub fn fresh(level: &Level) -> Self {
        let rules = &level.house_rules;
        let page = RuleValues {
            values: rules.starting_values.clone(),
            spent: vec![false; rules.all.len()],
            revealed: Vec::new(),
        };
        Self::all_at(level, &page.into())
    }

    fn all_at(level: &Level, page: &Arc<RuleValues>) -> Self {
        let sides = level.side_ids().filter(|_| level.header.fog);
        Self {
            truth: page.clone(),
            known: sides.map(|_| page.clone()).collect(),
        }
    }

    pub fn known_part(&self, observer: &Observer) -> Self {
        Self::all_at(observer.level, &self.known[observer.side.index()])
    }

    pub fn write(&mut self, witnesses: SideSet, entry: impl Fn(&mut RuleValues)) {
        entry(Arc::make_mut(&mut self.truth));
        let sides = self.known.len();
        for side in witnesses.iter().filter(|side| side.index() < sides) {
            entry(Arc::make_mut(
                &mut Arc::make_mut(&mut self.known)[side.index()],
            ));
        }
    }
}

/// What rules and reactions have done in this order. It is empty between orders.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cascade {
    pub effects: u32,
    pub tries: u32,
    /// Whether rules are being tried now, in which case any new trigger is queued.
    pub is_busy: bool,
    /// Whether the rules have reached the limit for one order, after which no more of them fire.
    pub has_run_away: bool,
    pub was_interrupted: bool,
    /// Whether an attack that a rule made is being resolved.
    pub is_in_attack_by_rule: bool,
}
