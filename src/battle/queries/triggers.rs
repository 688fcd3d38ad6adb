//! Which `On` rules a trigger could fire.

use super::context::RuleContext;
use super::facts::FormulaScope;
use super::{facts, parameters};
use crate::battle::state::View;
use crate::battle::steps::{Agenda, Passage, Trigger};
use crate::grid::Path;
use crate::level::CombatantId;
use crate::level::house_rules::{Event, OnRule, Who};

/// Adds a trigger to the agenda, if any house rule reacts to its event. In a level with no house rules, the trigger is
/// not even built.
#[inline(always)]
pub fn announce(agenda: &mut Agenda, view: &View, trigger: impl FnOnce() -> Trigger) {
    if view.level().is_scripted {
        let trigger = trigger();
        if listens_for(view, trigger.event) {
            agenda.add(trigger);
        }
    }
}

/// Adds a `Passage` step for a combatant that moves along a route from its current square, if any exit or `Enter` rule
/// needs one.
#[inline(always)]
pub fn announce_passage(
    agenda: &mut Agenda,
    view: &View,
    who: CombatantId,
    route: impl FnOnce() -> Path,
) {
    if watches_passages(view) {
        agenda.add(Passage {
            who,
            from: Some(view[who].at()),
            route: route(),
        });
    }
}

pub fn watches_passages(view: &View) -> bool {
    view.level().has_staged_goals || listens_for(view, Event::Enter)
}

pub fn listens_for(view: &View, event: Event) -> bool {
    !view.level().house_rules.on_rules(event).is_empty()
}

pub fn could_fire_any(view: &View, trigger: &Trigger) -> bool {
    let mut triggers = view.level().house_rules.on_rules(trigger.event).iter();
    triggers.any(|on_rule| {
        let is_ruled_out = || {
            facts::rules_out(view, on_rule.guard, |role| {
                Some(&view[trigger.find(Who::Role(role))?])
            })
        };
        (on_rule.each.is_some() || (!is_ruled_out() && holds(view, on_rule, trigger)))
            && is_for(view, on_rule, trigger)
    })
}

/// Whether a rule can react to a trigger, before its `when` condition is tested.
pub fn is_for(view: &View, on_rule: &OnRule, trigger: &Trigger) -> bool {
    let is_attack_on_object =
        matches!(trigger.event, Event::Hit | Event::Miss) && trigger.details.object.is_some();
    let mut entries = on_rule.area.zip(trigger.passage.as_ref()).into_iter();
    (on_rule.reads.object || !is_attack_on_object)
        && entries.all(|(area, passage)| passage.enters(area))
        && !(on_rule.once && parameters::is_spent(view, on_rule.rule))
}

pub fn holds(view: &View, on_rule: &OnRule, trigger: &Trigger) -> bool {
    on_rule.when.holds(&FormulaScope::new(
        view,
        &RuleContext::of_trigger(view, trigger),
    )) == Some(true)
}
