//! Holds all of a level's house rules and parameters, indexed for use in a battle.

use super::effects::{Effect, MessageId};
use super::event::Event;
use super::order_limit::OrderLimit;
use super::rule::{Change, HouseRule, OnRule, RuleId};
use crate::level::formula::{FormulaInputs, Fraction, NumberExpr, ParameterId, SymbolTable, TagId};
use crate::level::model::combatant::CombatantSpec;
use crate::rules::{Decimal, Number};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HouseRules {
    /// Lists every rule in the file's order, including disabled ones.
    pub all: Vec<HouseRule>,
    pub vocabulary: SymbolTable,
    /// Holds each parameter's value at the start of a battle.
    pub starting_values: Vec<Decimal>,
    pub rule_messages: Vec<String>,
    pub order_limit: OrderLimit,
    // The fields below hold only the enabled rules.
    changes: [Vec<Change>; Number::COUNT],
    reads: [FormulaInputs; Number::COUNT],
    triggers: [Vec<OnRule>; Event::ALL.len()],
}

impl HouseRules {
    pub const MAX_RULES: usize = 256;
    pub const MAX_PARAMETERS: usize = 256;
    pub const MAX_EFFECTS: usize = 32;
    pub const MOST_VALUE: Decimal = Decimal::whole(Number::MOST);

    pub(in crate::level) fn add_change(&mut self, number: Number, change: Change) {
        let reads = &mut self.reads[number as usize];
        *reads = *reads | change.reads;
        self.changes[number as usize].push(change);
    }

    pub(in crate::level) fn add_trigger(&mut self, event: Event, trigger: OnRule) {
        self.triggers[event as usize].push(trigger);
    }

    pub fn rule(&self, id: RuleId) -> &HouseRule {
        &self.all[id.index()]
    }

    /// Returns the enabled rules.
    pub fn enabled_rules(&self) -> impl Iterator<Item = (RuleId, &HouseRule)> {
        (0..)
            .map(RuleId)
            .zip(&self.all)
            .filter(|(_, rule)| rule.enabled)
    }

    #[inline]
    pub fn changes(&self, number: Number) -> &[Change] {
        &self.changes[number as usize]
    }

    pub fn changes_any(&self, numbers: &[Number]) -> bool {
        numbers
            .iter()
            .any(|&number| !self.changes(number).is_empty())
    }

    /// Finds the guard of each rule. The combatants' traits must already have been cached.
    pub(in crate::level) fn find_guards(&mut self, combatants: &[CombatantSpec]) {
        for change in self.changes.iter_mut().flatten() {
            change.guard = change.when.guard(combatants);
        }
        for trigger in self.triggers.iter_mut().flatten() {
            trigger.guard = trigger.when.guard(combatants);
        }
    }

    /// Returns a lower bound on what the rules can turn a number into, when it starts as `plain`.
    pub fn least(&self, number: Number, plain: i32) -> i32 {
        let limits = number.limits();
        let after = |value: i32, change: &Change| match change.amount {
            NumberExpr::Constant(amount) => {
                let base = Fraction::whole(if change.adds { value } else { 0 });
                (base + amount)
                    .whole_within(*limits.start(), *limits.end())
                    .min(value)
            }
            _ => *limits.start(),
        };
        self.changes(number).iter().fold(plain, after)
    }

    /// Returns all the inputs that are read by the rules that change these numbers.
    pub fn reads(&self, numbers: &[Number]) -> FormulaInputs {
        let each = numbers.iter().map(|&number| self.reads[number as usize]);
        each.fold(FormulaInputs::default(), |all, reads| all | reads)
    }

    #[inline]
    pub fn on_rules(&self, event: Event) -> &[OnRule] {
        &self.triggers[event as usize]
    }

    /// Returns every enabled `On` rule with its event.
    pub fn all_triggers(&self) -> impl Iterator<Item = (Event, &OnRule)> {
        let of = |&event: &Event| {
            self.on_rules(event)
                .iter()
                .map(move |trigger| (event, trigger))
        };
        Event::ALL.iter().flat_map(of)
    }

    pub fn changes_terrain(&self) -> bool {
        self.effects()
            .any(|effect| matches!(effect, Effect::Terrain { .. }))
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.triggers
            .iter()
            .flatten()
            .flat_map(|trigger| &trigger.then)
    }

    pub fn tag(&self, id: TagId) -> &str {
        &self.vocabulary.tags[usize::from(id.0)]
    }

    pub fn parameter(&self, id: ParameterId) -> &str {
        &self.vocabulary.parameters[usize::from(id.0)]
    }

    pub fn saying(&self, id: MessageId) -> &str {
        &self.rule_messages[usize::from(id.0)]
    }
}
