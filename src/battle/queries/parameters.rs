//! The parameters of the house rules, and which `once` rules have fired, as far as a view knows.

use crate::battle::state::View;
use crate::level::formula::ParameterId;
use crate::level::house_rules::{Effect, Event};
use crate::level::{CombatantId, RuleId};
use crate::rules::Decimal;

#[inline]
pub fn value(view: &View, parameter: ParameterId) -> Decimal {
    view.state.rule_variables.truth.values[usize::from(parameter.0)]
}

/// Each parameter, with its name.
pub fn all(view: &View) -> impl Iterator<Item = (&str, Decimal)> {
    let names = view.level().house_rules.vocabulary.parameters.iter();
    (0..)
        .map(ParameterId)
        .zip(names)
        .map(|(id, name)| (name.as_str(), value(view, id)))
}

/// Whether a rule fires only `once`, and has fired.
pub fn is_spent(view: &View, rule: RuleId) -> bool {
    view.state.rule_variables.truth.spent[rule.index()]
}

/// Whether the view's side knows of a rule. It knows of a secret one only once it has seen that rule fire.
pub fn is_known(view: &View, rule: RuleId) -> bool {
    !view.level().house_rules.rule(rule).is_secret
        || view.state.rule_variables.truth.revealed.contains(&rule)
}

/// Whether a rule that brings this reserve on is known to have fired. Only a rule that fires `once` leaves a record.
pub fn is_known_to_have_arrived(view: &View, who: CombatantId) -> bool {
    let brings_it_on =
        |effect: &Effect| matches!(effect, Effect::Arrive(group) if group.contains(&who));
    let mut triggers = Event::ALL
        .iter()
        .flat_map(|&event| view.level().house_rules.on_rules(event));
    triggers.any(|on_rule| is_spent(view, on_rule.rule) && on_rule.then.iter().any(brings_it_on))
}
