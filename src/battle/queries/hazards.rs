//! The places where a side knows that walking would set off a house rule.

use super::context::RuleContext;
use super::facts::FormulaScope;
use super::{parameters, triggers};
use crate::battle::state::{CombatantState, View};
use crate::grid::{Area, Square};
use crate::level::RuleId;
use crate::level::house_rules::{Event, OnRule};

fn known_rules(view: &View, event: Event) -> impl Iterator<Item = &OnRule> {
    let all = view.level().house_rules.on_rules(event).iter();
    all.filter(|on_rule| {
        parameters::is_known(view, on_rule.rule) && !parameters::is_spent(view, on_rule.rule)
    })
}

/// Returns the area of each `Enter` rule that can still fire, and that is not quiet.
pub fn areas(view: &View) -> impl Iterator<Item = (RuleId, Area)> {
    let shown = known_rules(view, Event::Enter)
        .filter(|on_rule| !view.level().house_rules.rule(on_rule.rule).is_quiet);
    shown.filter_map(|on_rule| Some((on_rule.rule, on_rule.area?)))
}

/// Whether an enemy could react to a walker that steps on to a square, or off it.
pub fn is_watched(view: &View, walker: &CombatantState, square: Square) -> bool {
    let there = walker.placed(square);
    let reacts = |on_rule: &OnRule, context: RuleContext| {
        let is_harmless = on_rule.then.iter().all(|effect| effect.is_bookkeeping());
        !is_harmless
            && triggers::contexts_for(view, on_rule, context).any(|context| {
                context
                    .target
                    .is_none_or(|watcher| !view.are_friends(watcher, walker))
                    && on_rule.when.holds(&FormulaScope::new(view, &context)) != Some(false)
            })
    };
    known_rules(view, Event::Step)
        .any(|on_rule| reacts(on_rule, RuleContext::of(&there).at(square)))
        || known_rules(view, Event::BeforeStep)
            .any(|on_rule| reacts(on_rule, RuleContext::of(&there)))
}
