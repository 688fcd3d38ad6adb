//! The one function that each number of the rules passes through, where `Change` rules may alter it.
//!
//! An attack's needed number goes through `modifiers` instead, because each part of it has a label.

use super::context::RuleContext;
use super::facts::FormulaScope;
use super::{facts, rule_notes};
use crate::battle::events::Changed;
use crate::battle::model::{Cause, Details};
use crate::battle::state::{CombatantState, View};
use crate::level::Body;
use crate::level::formula::{FormulaInputs, Fraction};
use crate::level::house_rules::Change;
use crate::rules::Number;
use crate::rules::attack::{AttackAdjuster, Quality};

/// Returns a number after the house rules have changed it. The result is never below the number's lower limit, unless
/// it began there.
#[inline(always)]
pub fn adjusted(view: &View, number: Number, context: RuleContext, value: i32) -> i32 {
    if view.level().house_rules.changes(number).is_empty() {
        return value;
    }
    adjusted_by_rules(view, number, context, value)
}

#[inline(never)]
fn adjusted_by_rules(view: &View, number: Number, context: RuleContext, value: i32) -> i32 {
    let least = match number {
        // A glancing hit can have negative damage before armour is applied.
        Number::Damage => i32::MIN,
        _ => value.min(*number.limits().start()),
    };
    changed(view, number, &context, value).max(least)
}

/// A number after each `Change` rule for it has been applied in turn.
#[inline(always)]
pub fn changed(view: &View, number: Number, context: &RuleContext, mut value: i32) -> i32 {
    for change in view.level().house_rules.changes(number) {
        if !facts::rules_out(view, change.guard, |role| context.person(role)) {
            value = apply(view, change, number, context, value);
        }
    }
    value
}

#[inline(never)]
fn apply(view: &View, change: &Change, number: Number, context: &RuleContext, before: i32) -> i32 {
    let reading = FormulaScope {
        value: Some(before),
        ..FormulaScope::new(view, context)
    };
    let after = result(change, number, &reading).unwrap_or(before);
    if after != before {
        rule_notes::note(Changed {
            rule: change.rule,
            number,
            who: context.actor.map(CombatantState::id),
            target: context
                .target
                .map(|target| target.id().into())
                .or(context.details.object.map(Body::from)),
            before,
            after,
        });
    }
    after
}

/// Returns the inputs that are read by the rules that change these numbers. It counts only the rules that depend on the
/// situation and could apply in this context, wherever the actor and the target stood.
#[inline(never)]
pub fn could_read(view: &View, numbers: &[Number], context: &RuleContext) -> FormulaInputs {
    let reading = FormulaScope {
        is_placed: false,
        ..FormulaScope::new(view, context)
    };
    let mut reads = FormulaInputs::default();
    let house_rules = &view.level().house_rules;
    for &number in numbers {
        for change in house_rules.changes(number) {
            let could_apply = change.reads.situation
                && !facts::rules_out(view, change.guard, |role| context.person(role))
                && change.when.holds(&reading) != Some(false);
            if could_apply {
                reads = reads | change.reads;
            }
        }
    }
    reads
}

/// Returns the number as one rule changes it, or `None` if the rule does not apply.
#[inline]
fn result(change: &Change, number: Number, reading: &FormulaScope) -> Option<i32> {
    change.when.holds(reading)?.then_some(())?;
    let mut result = change.amount.value(reading)?;
    if change.adds {
        result = result + Fraction::whole(reading.value?);
    }
    let limits = number.limits();
    let fired = reading
        .context
        .details
        .fired
        .filter(|_| number == Number::Hits);
    Some(result.whole_within(*limits.start(), fired.unwrap_or(*limits.end())))
}

/// Returns an adjuster that applies the house rules to an attack's hits and damage.
#[inline]
pub fn adjusting<'a>(view: &'a View, context: RuleContext<'a>) -> impl AttackAdjuster + use<'a> {
    Adjustments { view, context }
}

/// Does the same as [`adjusting`], for a combatant or an object on its current square.
#[inline]
pub fn adjustments<'a>(
    view: &'a View,
    origin: Cause,
    victim: Body,
) -> impl AttackAdjuster + use<'a> {
    adjusting(view, RuleContext::of_harm(view, origin, victim))
}

#[derive(Clone, Copy)]
struct Adjustments<'a> {
    view: &'a View,
    context: RuleContext<'a>,
}

impl AttackAdjuster for Adjustments<'_> {
    #[inline]
    fn hits(&self, hits: i32, fired: i32, first: Quality) -> i32 {
        let details = Details {
            hits: Some(hits),
            fired: Some(fired),
            quality: Some(first),
            ..self.context.details
        };
        adjusted(
            self.view,
            Number::Hits,
            RuleContext {
                details,
                ..self.context
            },
            hits,
        )
    }

    #[inline]
    fn damage(&self, damage: i32, quality: Quality) -> i32 {
        let details = Details {
            quality: Some(quality),
            ..self.context.details
        };
        adjusted(
            self.view,
            Number::Damage,
            RuleContext {
                details,
                ..self.context
            },
            damage,
        )
    }

    fn counts_hits(&self) -> bool {
        self.view.level().house_rules.reads(&[Number::Damage]).hits
    }

    #[inline]
    fn with_hits(mut self, hits: usize) -> Self {
        self.context.details.hits = Some(hits as i32);
        self
    }
}
