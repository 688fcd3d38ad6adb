//! Which `On` rules a trigger could fire.

use super::context::RuleContext;
use super::facts::FormulaScope;
use super::{facts, parameters, placement};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{Agenda, Passage, Trigger};
use crate::grid::Path;
use crate::level::CombatantId;
use crate::level::formula::{Guard, NumberExpr, Role};
use crate::level::house_rules::{Each, Effect, Event, OnRule};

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
    let context = RuleContext::of_trigger(view, trigger);
    let mut rules = view.level().house_rules.on_rules(trigger.event).iter();
    rules.any(|on_rule| {
        // Trying an `each` rule counts against the runaway limit. Only an immediate trigger is frequent enough to test twice.
        let could_hold = (on_rule.each.is_some() && !trigger.is_immediate())
            || contexts_for(view, on_rule, context)
                .any(|context| holds_in(view, on_rule, &context));
        could_hold && is_for(view, on_rule, trigger)
    })
}

/// Whether any rule could fire at some step of a walk by this combatant, wherever it went.
pub fn could_react_to_walk(view: &View, walker: &CombatantState) -> bool {
    let rules = &view.level().house_rules;
    let mut of_steps = rules
        .on_rules(Event::BeforeStep)
        .iter()
        .chain(rules.on_rules(Event::Step));
    of_steps.any(|on_rule| {
        contexts_for(view, on_rule, RuleContext::of(walker)).any(|context| {
            let anywhere = FormulaScope {
                is_placed: false,
                ..FormulaScope::new(view, &context)
            };
            on_rule.when.holds(&anywhere) != Some(false)
        })
    })
}

/// Returns the combatants that a rule with `each` is tried for.
pub fn candidates(view: &View, each: Each) -> impl Iterator<Item = &CombatantState> {
    view.combatants().filter(move |it| match each {
        Each::Actor | Each::Target => !it.health.out,
        Each::Fallen => placement::is_lying_on_deck(view, it),
    })
}

/// Returns each context that a rule is tried in, except those that its guard rules out.
pub fn contexts_for<'a>(
    view: &'a View,
    on_rule: &'a OnRule,
    context: RuleContext<'a>,
) -> impl Iterator<Item = RuleContext<'a>> {
    contexts_with_guard(view, on_rule, on_rule.guard, context)
}

/// Does the same as [`contexts_for`] with another guard, or with none.
pub fn contexts_with_guard<'a>(
    view: &'a View,
    on_rule: &'a OnRule,
    guard: Option<Guard>,
    context: RuleContext<'a>,
) -> impl Iterator<Item = RuleContext<'a>> {
    let role = on_rule.each.map(Each::role);
    let takers = on_rule
        .each
        .into_iter()
        .flat_map(|each| candidates(view, each))
        .map(Some);
    let own = on_rule.each.is_none().then_some(None);
    let person = move |taker, wanted| {
        if role == Some(wanted) {
            taker
        } else {
            context.person(wanted)
        }
    };
    own.into_iter()
        .chain(takers)
        .filter(move |&taker| !facts::rules_out(view, guard, |wanted| person(taker, wanted)))
        .map(move |taker| RuleContext {
            actor: person(taker, Role::Actor),
            target: person(taker, Role::Target),
            ..context
        })
}

/// Whether a rule can react to a trigger, before its `when` condition is tested.
pub fn is_for(view: &View, on_rule: &OnRule, trigger: &Trigger) -> bool {
    let is_attack_on_object =
        matches!(trigger.event, Event::Hit | Event::Miss) && trigger.details.object.is_some();
    let mut entries = on_rule.area.zip(trigger.passage.as_ref()).into_iter();
    (on_rule.reads.object || !is_attack_on_object)
        && entries.all(|(area, passage)| passage.enters(area))
        && !parameters::is_spent(view, on_rule.rule)
        && (trigger.event != Event::Miss
            || trigger.pending.is_some()
            || !on_rule.then.contains(&Effect::Reroll))
        && !(only_attacks(on_rule) && RuleContext::of_trigger(view, trigger).details.by_rule)
}

fn only_attacks(on_rule: &OnRule) -> bool {
    !on_rule.then.is_empty()
        && on_rule
            .then
            .iter()
            .all(|effect| matches!(effect, Effect::Attack { .. }))
}

pub fn holds(view: &View, on_rule: &OnRule, trigger: &Trigger) -> bool {
    holds_in(view, on_rule, &RuleContext::of_trigger(view, trigger))
}

pub fn holds_in(view: &View, on_rule: &OnRule, context: &RuleContext) -> bool {
    on_rule.when.holds(&FormulaScope::new(view, context)) == Some(true)
}

/// Works out a rule's `chance` as a percentage. Returns `None` if the formula reads something absent.
pub fn chance(view: &View, formula: &NumberExpr, trigger: &Trigger) -> Option<i32> {
    let context = RuleContext::of_trigger(view, trigger);
    Some(
        formula
            .value(&FormulaScope::new(view, &context))?
            .whole_within(0, 100),
    )
}
