//! Answers the choices that house rules offer.

use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::house_rules::rule_scorer::RuleScorer;
use crate::ai::tactical::situation::Situation;
use crate::battle::queries::parameters;
use crate::battle::{Choice, Order, StandingAnswer};
use crate::level::formula::Role;

/// A choice is accepted unless it does harm.
pub fn answer(estimator: &Estimator, choice: &Choice) -> Order {
    if RuleScorer::new(estimator).offer(choice) >= 0.0 {
        Order::Accept
    } else {
        Order::Decline
    }
}

/// Under fog, a side is not asked during another's action, and a choice is accepted for it. This returns the order that
/// declines a harmful one in advance, or that takes such an answer back.
pub fn standing_answer_to_set(estimator: &Estimator) -> Option<Order> {
    let Situation { view, me, .. } = *estimator.situation;
    let mut rules = view.level().house_rules.all_triggers();
    rules.find_map(|(event, on_rule)| {
        let asked = on_rule
            .ask
            .filter(|&role| role == Role::Target || on_rule.each.is_some())?;
        let rule = on_rule.rule;
        let is_harmful = parameters::is_known(view, rule)
            && RuleScorer::new(estimator).future_offer(event, on_rule, asked) < 0.0;
        let answer = if is_harmful {
            StandingAnswer::Decline
        } else {
            StandingAnswer::Ask
        };
        let current = view.standing_answer(me.side(), rule);
        (current != answer && current != StandingAnswer::Accept)
            .then_some(Order::SetAnswer { rule, answer })
    })
}
