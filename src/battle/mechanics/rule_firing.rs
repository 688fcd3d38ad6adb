//! Trying the `On` rules, in listed order, against each thing that happens.
//!
//! Any new trigger that a rule's effects cause is queued until every rule has been tried for the current trigger.

use bevy_ecs::prelude::*;

use super::log::Log;
use crate::battle::events::{ChanceFailed, RanAway, RuleFired};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::facts::FormulaScope;
use crate::battle::queries::viewer::Viewer;
use crate::battle::queries::{triggers, witness};
use crate::battle::state::{BattleDice, Cascade, CombatantState, QueuedTriggers, View};
use crate::battle::steps::{Agenda, ApplyEffect, Firing, MarkRuleSpent, Tell, Trigger, TryRules};
use crate::level::formula::Role;
use crate::level::house_rules::OnRule;
use crate::level::{Body, SideSet};

pub fn queue_or_try(
    InRef(trigger): InRef<Trigger>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<QueuedTriggers>,
    mut agenda: ResMut<Agenda>,
) {
    if cascade.has_run_away {
        return;
    }
    let trigger = trigger.clone();
    if std::mem::replace(&mut cascade.is_busy, true) {
        waiting.triggers.push_back(trigger);
    } else {
        agenda.add(TryRules {
            trigger,
            on_rule: 0,
            combatant: 0,
        });
    }
}

pub fn end_cascade(mut cascade: ResMut<Cascade>) {
    *cascade = Cascade::default();
}

/// Finds the next rule whose condition holds. Returns that rule, the trigger with the rule's `each` role filled in, and
/// the step that tries the remaining rules. Once the limit on tries is passed, the rule is returned without being
/// tested.
fn next_to_hold<'a>(
    view: &'a View,
    from: &TryRules,
    tries: &mut u32,
) -> Option<(&'a OnRule, Trigger, TryRules)> {
    let triggers = view
        .level()
        .house_rules
        .on_rules(from.trigger.event)
        .iter()
        .enumerate();
    let limit = view.level().house_rules.order_limit;
    let resume = |on_rule, combatant| TryRules {
        trigger: from.trigger.clone(),
        on_rule,
        combatant,
    };
    for (place, on_rule) in triggers.skip(from.on_rule) {
        *tries += 1;
        if !triggers::is_for(view, on_rule, &from.trigger) {
            continue;
        }
        let Some(role) = on_rule.each else {
            if *tries > limit.tries || triggers::holds(view, on_rule, &from.trigger) {
                return Some((on_rule, from.trigger.clone(), resume(place + 1, 0)));
            }
            continue;
        };
        let first = if place == from.on_rule {
            from.combatant
        } else {
            0
        };
        let mut trigger = Trigger {
            passage: None,
            ..from.trigger
        };
        for who in view
            .standing()
            .map(CombatantState::id)
            .filter(|who| who.0 >= first)
        {
            *tries += 1;
            match role {
                Role::Actor => trigger.actor = Some(who),
                Role::Target => trigger.target = Some(who),
            }
            if *tries > limit.tries || triggers::holds(view, on_rule, &trigger) {
                return Some((on_rule, trigger, resume(place, who.0 + 1)));
            }
        }
    }
    None
}

pub fn try_rules(
    InRef(step): InRef<TryRules>,
    view: Res<View>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<QueuedTriggers>,
    mut dice: ResMut<BattleDice>,
    mut log: Log,
    mut agenda: ResMut<Agenda>,
) {
    let next = (!cascade.has_run_away).then(|| next_to_hold(&view, step, &mut cascade.tries));
    let Some((on_rule, trigger, rest)) = next.flatten() else {
        match waiting.triggers.pop_front() {
            Some(trigger) => agenda.add(TryRules {
                trigger,
                on_rule: 0,
                combatant: 0,
            }),
            None => cascade.is_busy = false,
        }
        return;
    };
    let rule = on_rule.rule;
    let limit = view.level().house_rules.order_limit;
    let room = if cascade.tries > limit.tries {
        0
    } else {
        (limit.effects - cascade.effects) as usize
    };
    if room > 0
        && let Some(fired) = roll_for(&view, on_rule, &trigger, &mut dice)
    {
        if fired.roll > fired.needed {
            log.tell(ChanceFailed(fired));
            return agenda.add(rest);
        }
        let witnesses = witnesses(&view, on_rule, &trigger, &fired);
        log.tell_as(fired.into(), |event, viewer| {
            witness::known_part(event, viewer).filter(|_| witnesses.contains(viewer.side))
        });
        if on_rule.once {
            agenda.add(MarkRuleSpent { rule, witnesses });
        }
        let firing = Firing {
            trigger,
            witnesses,
            on_rule: rest.on_rule - usize::from(on_rule.each.is_none()),
        };
        for effect in 0..on_rule.then.len().min(room) {
            cascade.effects += 1;
            agenda.add(ApplyEffect {
                firing: firing.clone(),
                effect,
            });
        }
    }
    if room < on_rule.then.len().max(1) {
        cascade.has_run_away = true;
        waiting.triggers.clear();
        agenda.add(Tell(RanAway { rule }.into()));
    }
    agenda.add(rest);
}

/// Rolls for a rule's `chance`, if it has one. Returns `None` if the formula for the chance reads a value that is
/// missing.
fn roll_for(
    view: &View,
    on_rule: &OnRule,
    trigger: &Trigger,
    dice: &mut BattleDice,
) -> Option<RuleFired> {
    let needed = match &on_rule.chance {
        Some(chance) => Some(
            chance
                .value(&FormulaScope::new(
                    view,
                    &RuleContext::of_trigger(view, trigger),
                ))?
                .whole_within(0, 100),
        ),
        None => None,
    };
    Some(RuleFired {
        rule: on_rule.rule,
        who: trigger.actor,
        target: trigger
            .target
            .map(Body::from)
            .or(trigger.details.object.map(Body::from)),
        needed,
        roll: needed.map(|_| dice.d100()),
    })
}

/// Returns the sides that witness a rule firing. A side does if it sees any combatant that the rule acts on. If the
/// rule does not act only on combatants, a side also does if it sees everything that triggered the rule.
fn witnesses(view: &View, on_rule: &OnRule, trigger: &Trigger, fired: &RuleFired) -> SideSet {
    let is_personal =
        !on_rule.then.is_empty() && on_rule.then.iter().all(|effect| effect.who().is_some());
    let is_witness = |&side: &_| {
        let viewer = Viewer::new(view, side);
        let mut subjects = on_rule
            .then
            .iter()
            .filter_map(|effect| trigger.find(effect.who()?));
        subjects.any(|who| viewer.sees(who))
            || (!is_personal && viewer.sees_all_of(fired.who, fired.target))
    };
    let level = view.level();
    level
        .side_ids()
        .filter(|side| !level.header.fog || is_witness(side))
        .collect()
}
