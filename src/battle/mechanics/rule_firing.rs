//! Trying the `On` rules, in listed order, against each thing that happens, and firing them and abilities.
//!
//! Any new trigger that a rule's effects cause is queued until every rule has been tried for the current trigger, unless
//! it is [immediate](Trigger::is_immediate).

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::log::Log;
use super::on_step::OnStep;
use crate::battle::events::{AbilityUsed, ChanceFailed, RanAway, RuleFired};
use crate::battle::model::{Choice, RuleCursor};
use crate::battle::queries::viewer::Viewer;
use crate::battle::queries::{abilities, triggers};
use crate::battle::state::{BattleDice, Cascade, QueuedTriggers, View};
use crate::battle::steps::{
    Agenda, ApplyEffect, FireRule, Firing, NoteFiring, Offer, Tell, Trigger, TryRules, UseAbility,
};
use crate::level::formula::Role;
use crate::level::house_rules::{OnRule, Who};
use crate::level::{Body, RuleId, SideSet};

pub fn queue_or_try(
    OnStep(trigger, _, _, agenda): OnStep<Trigger>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<QueuedTriggers>,
) {
    if cascade.has_run_away {
        return;
    }
    let mut trigger = trigger.clone();
    trigger.details.by_rule |= cascade.is_in_attack_by_rule;
    let is_nested = std::mem::replace(&mut cascade.is_busy, true);
    if is_nested && !trigger.is_immediate() {
        waiting.triggers.push_back(trigger);
    } else {
        agenda.add(TryRules { trigger, is_nested });
    }
}

pub fn end_cascade(mut cascade: ResMut<Cascade>) {
    *cascade = Cascade::default();
}

/// Finds the next rule whose condition holds. Returns the trigger with its cursor on that rule, and with the rule's
/// `each` role filled in. Once the limit on tries is passed, a rule is returned without being tested.
fn next_to_hold(view: &View, from: &Trigger, tries: &mut u32) -> Option<Trigger> {
    let rules = &view.level().house_rules;
    let mut trigger = from.clone();
    let holds = |on_rule, trigger: &Trigger, tries: u32| {
        tries > rules.order_limit.tries || triggers::holds(view, on_rule, trigger)
    };
    for on_rule in &rules.on_rules(from.event)[from.cursor.on_rule..] {
        *tries += 1;
        match on_rule.each {
            _ if !triggers::is_for(view, on_rule, from) => {}
            None if holds(on_rule, &trigger, *tries) => return Some(trigger),
            None => {}
            Some(each) => {
                let first = trigger.cursor.combatant;
                for who in triggers::candidates(view, each)
                    .map(|it| it.id())
                    .filter(|who| who.0 >= first)
                {
                    *tries += 1;
                    trigger.cursor.combatant = who.0;
                    match each.role() {
                        Role::Actor => trigger.actor = Some(who),
                        Role::Target => trigger.target = Some(who),
                    }
                    if holds(on_rule, &trigger, *tries) {
                        return Some(trigger);
                    }
                }
                (trigger.actor, trigger.target) = (from.actor, from.target);
            }
        }
        trigger.cursor = RuleCursor {
            on_rule: trigger.cursor.on_rule + 1,
            combatant: 0,
        };
    }
    None
}

fn rule_at<'a>(view: &'a View, trigger: &Trigger) -> &'a OnRule {
    &view.level().house_rules.on_rules(trigger.event)[trigger.cursor.on_rule]
}

/// The resources that firing a rule changes.
#[derive(SystemParam)]
pub struct RuleState<'w> {
    cascade: ResMut<'w, Cascade>,
    waiting: ResMut<'w, QueuedTriggers>,
    dice: ResMut<'w, BattleDice>,
}

struct RuleRunner<'w, 'a> {
    state: RuleState<'w>,
    log: Log<'a>,
    agenda: &'a mut Agenda,
}

pub fn try_rules(OnStep(step, view, log, agenda): OnStep<TryRules>, state: RuleState) {
    let mut runner = RuleRunner { state, log, agenda };
    let next = (!runner.state.cascade.has_run_away)
        .then(|| next_to_hold(view, &step.trigger, &mut runner.state.cascade.tries));
    let Some(trigger) = next.flatten() else {
        if !step.is_nested {
            runner.take_next_queued();
        }
        return;
    };
    let on_rule = rule_at(view, &trigger);
    let mut rest = step.clone();
    rest.trigger.cursor = trigger.cursor;
    match on_rule.each {
        Some(_) => rest.trigger.cursor.combatant += 1,
        None => rest.trigger.cursor.on_rule += 1,
    }
    match on_rule.ask.filter(|_| runner.room(view) > 0) {
        Some(role) => runner.offer(view, on_rule.rule, role, trigger),
        None => runner.fire(view, trigger),
    }
    runner.agenda.add(rest);
}

pub fn fire_accepted(
    OnStep(FireRule(trigger), view, log, agenda): OnStep<FireRule>,
    state: RuleState,
) {
    let mut runner = RuleRunner { state, log, agenda };
    runner.fire(view, trigger.clone());
}

/// Rolls an ability's chance and has its effects. The `On` rules for the event `Ability` are tried after those.
pub fn use_ability(OnStep(used, view, log, agenda): OnStep<UseAbility>, state: RuleState) {
    let mut runner = RuleRunner { state, log, agenda };
    let UseAbility {
        who,
        rule,
        target,
        at,
    } = *used;
    let trigger = used.trigger();
    let needed = abilities::chance(view, used);
    let event = AbilityUsed {
        rule,
        who,
        target,
        at,
        needed,
        roll: needed.map(|_| runner.state.dice.d100()),
    };
    runner.log.tell(event);
    runner.state.cascade.was_interrupted = true;
    if !event.has_failed() {
        runner.state.cascade.is_busy = true;
        runner.have_effects(
            view,
            Firing {
                rule,
                witnesses: witnesses(view, rule, &trigger),
                trigger: trigger.clone(),
            },
        );
        runner.agenda.add(TryRules {
            trigger,
            is_nested: false,
        });
    }
}

impl RuleRunner<'_, '_> {
    fn take_next_queued(&mut self) {
        match self.state.waiting.triggers.pop_front() {
            Some(trigger) => self.agenda.add(TryRules {
                trigger,
                is_nested: false,
            }),
            None => self.state.cascade.is_busy = false,
        }
    }

    /// Returns how many more effects this order may have.
    fn room(&self, view: &View) -> usize {
        let limit = view.level().house_rules.order_limit;
        if self.state.cascade.tries > limit.tries {
            0
        } else {
            (limit.effects - self.state.cascade.effects) as usize
        }
    }

    /// A rule does not fire if there is nobody in the role that it asks.
    fn offer(&mut self, view: &View, rule: RuleId, asked: Role, trigger: Trigger) {
        let Some(who) = trigger.find(Who::Role(asked)) else {
            return;
        };
        // The question gives a secret rule away to whoever learns of the answer.
        let level = view.level();
        if level.house_rules.rule(rule).is_secret {
            let is_witness =
                |&side: &_| !level.header.fog || level.are_friends(side, view[who].side());
            self.agenda.add(NoteFiring {
                rule,
                is_spent: false,
                witnesses: level.side_ids().filter(is_witness).collect(),
            });
        }
        let other = if asked == Role::Actor {
            target_of(&trigger)
        } else {
            trigger.actor.map(Body::from)
        };
        self.agenda.add(Offer {
            choice: Choice {
                who,
                about: other,
                offer: Some(trigger.offer_of(rule)),
            },
            if_accepted: Box::new(FireRule(trigger).into()),
        });
    }

    /// Rolls the chance of the rule that the trigger's cursor is on, and has its effects. The rule does not fire if the
    /// formula for its chance reads something absent.
    fn fire(&mut self, view: &View, trigger: Trigger) {
        let on_rule = rule_at(view, &trigger);
        let rule = on_rule.rule;
        if self.room(view) == 0 {
            return self.run_away(rule);
        }
        let needed = on_rule
            .chance
            .as_ref()
            .map(|chance| triggers::chance(view, chance, &trigger));
        if needed == Some(None) {
            if self.room(view) < on_rule.then.len() {
                self.run_away(rule);
            }
            return;
        }
        let needed = needed.flatten();
        let roll = needed.map(|_| self.state.dice.d100());
        let fired = RuleFired {
            rule,
            who: trigger.actor,
            target: target_of(&trigger),
            needed,
            roll,
        };
        if roll > needed {
            // A failed roll would give a secret rule away.
            if self.log.shows(rule) && !view.level().house_rules.rule(rule).is_secret {
                self.log.tell(ChanceFailed(fired));
            }
            return;
        }
        let witnesses = witnesses(view, rule, &trigger);
        if self.log.shows(rule) {
            self.log.tell_witnesses(fired, witnesses);
        }
        if on_rule.once || view.level().house_rules.rule(rule).is_secret {
            self.agenda.add(NoteFiring {
                rule,
                is_spent: on_rule.once,
                witnesses,
            });
        }
        self.have_effects(
            view,
            Firing {
                trigger,
                rule,
                witnesses,
            },
        );
    }

    fn have_effects(&mut self, view: &View, firing: Firing) {
        let wanted = view.level().house_rules.rule(firing.rule).effects.len();
        let room = self.room(view);
        for effect in 0..wanted.min(room) {
            self.state.cascade.effects += 1;
            self.agenda.add(ApplyEffect {
                firing: firing.clone(),
                effect,
            });
        }
        if room < wanted {
            self.run_away(firing.rule);
        }
    }

    fn run_away(&mut self, rule: RuleId) {
        self.state.cascade.has_run_away = true;
        self.state.waiting.triggers.clear();
        self.agenda.add(Tell(RanAway { rule }.into()));
    }
}

fn target_of(trigger: &Trigger) -> Option<Body> {
    let object = trigger.details.object.map(Body::from);
    trigger.target.map(Body::from).or(object)
}

/// Returns the sides that witness a rule firing. A side does if it sees any combatant that the rule acts on. If the
/// rule does not act only on combatants, a side also does if it sees everything that triggered the rule.
fn witnesses(view: &View, rule: RuleId, trigger: &Trigger) -> SideSet {
    let level = view.level();
    let effects = &level.house_rules.rule(rule).effects;
    let is_witness = |&side: &_| {
        let is_personal =
            !effects.is_empty() && effects.iter().all(|effect| effect.who().is_some());
        let viewer = Viewer::new(view, side);
        let mut subjects = effects
            .iter()
            .filter_map(|effect| trigger.find(effect.who()?));
        subjects.any(|who| viewer.sees(who))
            || (!is_personal && viewer.sees_all_of(trigger.actor, target_of(trigger)))
    };
    level
        .side_ids()
        .filter(|side| !level.header.fog || is_witness(side))
        .collect()
}
