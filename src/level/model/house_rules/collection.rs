//! Holds all of a level's house rules and parameters, indexed for use in a battle.

use super::effects::{Effect, MessageId};
use super::event::Event;
use super::order_limit::OrderLimit;
use super::rule::{Ability, Change, DiceRule, Forbid, HouseRule, OnRule, Roll, RuleId};
use crate::level::document::find;
use crate::level::formula::{
    CounterId, FormulaInputs, Fraction, NumberExpr, ParameterId, SymbolTable, TagId,
};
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
    dice: [Vec<DiceRule>; Roll::ALL.len()],
    pub abilities: Vec<Ability>,
    pub forbids: Vec<Forbid>,
    pub can: Capabilities,
    /// These are the inputs that any `Change` or `Dice` rule reads.
    pub change_and_dice_inputs: FormulaInputs,
}

/// What the enabled rules are able to do. Play skips the work for whatever they cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capabilities {
    pub attack: bool,
    pub reroll: bool,
    pub change_weapons: bool,
    /// Whether a rule can revive, move or mark one of the fallen.
    pub act_on_fallen: bool,
}

impl HouseRules {
    pub const MAX_RULES: usize = 256;
    pub const MAX_PARAMETERS: usize = 256;
    pub const MAX_EFFECTS: usize = 32;
    pub const MOST_VALUE: Decimal = Decimal::whole(Number::MOST);

    pub(in crate::level) fn add_change(&mut self, number: Number, change: Change) {
        let reads = &mut self.reads[number as usize];
        *reads = *reads | change.reads;
        self.change_and_dice_inputs = self.change_and_dice_inputs | change.reads;
        self.changes[number as usize].push(change);
    }

    pub(in crate::level) fn add_trigger(&mut self, event: Event, trigger: OnRule) {
        self.triggers[event as usize].push(trigger);
    }

    pub(in crate::level) fn add_dice_rule(&mut self, roll: Roll, rule: DiceRule) {
        self.change_and_dice_inputs = self.change_and_dice_inputs | rule.reads;
        self.dice[roll as usize].push(rule);
    }

    pub(in crate::level) fn find_capabilities(&mut self) {
        let has = |test: fn(&Effect) -> bool| self.effects().any(test);
        let singles_out_fallen = self
            .enabled_rules()
            .any(|(_, rule)| rule.singles_out_fallen);
        self.can = Capabilities {
            attack: has(|effect| matches!(effect, Effect::Attack { .. })),
            reroll: has(|effect| *effect == Effect::Reroll),
            change_weapons: has(|effect| {
                matches!(effect, Effect::Give { .. } | Effect::Take { .. })
            }),
            act_on_fallen: singles_out_fallen
                || has(|effect| matches!(effect, Effect::Revive { .. } | Effect::Place { .. })),
        };
    }

    #[inline]
    pub fn dice_rules(&self, roll: Roll) -> &[DiceRule] {
        &self.dice[roll as usize]
    }

    /// Whether only quiet rules give a tag, so that the log never mentions it.
    pub fn is_given_quietly(&self, tag: TagId) -> bool {
        let gives =
            |effect: &Effect| matches!(*effect, Effect::Tag { tag: given, .. } if given == tag);
        self.enabled_rules()
            .all(|(_, rule)| rule.is_quiet || !rule.effects.iter().any(gives))
    }

    /// Whether the route of a walk can make a difference to any rule.
    #[cfg(feature = "game")]
    pub fn reacts_to_routes(&self) -> bool {
        self.reacts_to_steps() || !self.on_rules(Event::Enter).is_empty()
    }

    pub fn reacts_to_steps(&self) -> bool {
        !self.on_rules(Event::Step).is_empty() || !self.on_rules(Event::BeforeStep).is_empty()
    }

    /// Returns `None` unless the rule is an enabled ability.
    pub fn ability(&self, rule: RuleId) -> Option<&Ability> {
        self.abilities.iter().find(|ability| ability.rule == rule)
    }

    /// Returns the enabled rules that ask a side whether they should fire.
    pub fn choices(&self) -> impl Iterator<Item = RuleId> {
        let asking = self.all_triggers().filter(|(_, rule)| rule.ask.is_some());
        asking.map(|(_, rule)| rule.rule)
    }

    pub fn find(&self, id: &str) -> Result<RuleId, String> {
        find("house rule", id, self.all.iter().map(|rule| &*rule.id))
            .map(|index| RuleId(index as u16))
    }

    pub fn counter(&self, id: CounterId) -> &str {
        &self.vocabulary.counters[usize::from(id.0)]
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

    pub fn places_anyone(&self) -> bool {
        self.effects()
            .any(|effect| matches!(effect, Effect::Place { .. }))
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.enabled_rules()
            .flat_map(|(_, rule)| rule.effects.iter())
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
