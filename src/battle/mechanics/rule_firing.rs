//! Trying the `On` rules, in listed order, against each thing that happens.
//!
//! What a rule's effects set off waits until every rule has been tried for the trigger in hand.

use bevy_ecs::prelude::*;

use super::log::Log;
use crate::battle::events::{ChanceFailed, RanAway, RuleFired};
use crate::battle::queries::context::Case;
use crate::battle::queries::facts::Reading;
use crate::battle::queries::viewer::Viewer;
use crate::battle::queries::{triggers, witness};
use crate::battle::state::{BattleDice, Cascade, Fighter, View, Waiting};
use crate::battle::steps::{Agenda, Firing, Occasion, Perform, Spend, Tell, TryRules};
use crate::level::formula::Role;
use crate::level::house_rules::Trigger;
use crate::level::{Body, SideSet};

pub fn take_up(
    InRef(occasion): InRef<Occasion>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<Waiting>,
    mut agenda: ResMut<Agenda>,
) {
    if cascade.has_run_away {
        return;
    }
    let occasion = occasion.clone();
    if std::mem::replace(&mut cascade.is_busy, true) {
        waiting.occasions.push_back(occasion);
    } else {
        agenda.add(TryRules {
            occasion,
            trigger: 0,
            combatant: 0,
        });
    }
}

pub fn end_cascade(mut cascade: ResMut<Cascade>) {
    *cascade = Cascade::default();
}

/// The next rule that holds, with the occasion as that rule has it, and where to go on from.
fn next_to_hold<'a>(
    view: &'a View,
    from: &TryRules,
    tries: &mut u32,
) -> Option<(&'a Trigger, Occasion, TryRules)> {
    let triggers = view
        .level()
        .house_rules
        .triggers(from.occasion.event)
        .iter()
        .enumerate();
    let limit = view.level().house_rules.order_limit;
    let resume = |trigger, combatant| TryRules {
        occasion: from.occasion.clone(),
        trigger,
        combatant,
    };
    for (place, trigger) in triggers.skip(from.trigger) {
        *tries += 1;
        if !triggers::is_for(view, trigger, &from.occasion) {
            continue;
        }
        let Some(role) = trigger.each else {
            if *tries > limit.tries || triggers::holds(view, trigger, &from.occasion) {
                return Some((trigger, from.occasion.clone(), resume(place + 1, 0)));
            }
            continue;
        };
        let first = if place == from.trigger {
            from.combatant
        } else {
            0
        };
        let mut occasion = Occasion {
            passage: None,
            ..from.occasion
        };
        for who in view
            .standing()
            .map(Fighter::id)
            .filter(|who| who.0 >= first)
        {
            *tries += 1;
            match role {
                Role::Actor => occasion.actor = Some(who),
                Role::Target => occasion.target = Some(who),
            }
            if *tries > limit.tries || triggers::holds(view, trigger, &occasion) {
                return Some((trigger, occasion, resume(place, who.0 + 1)));
            }
        }
    }
    None
}

pub fn try_rules(
    InRef(step): InRef<TryRules>,
    view: Res<View>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<Waiting>,
    mut dice: ResMut<BattleDice>,
    mut log: Log,
    mut agenda: ResMut<Agenda>,
) {
    let next = (!cascade.has_run_away).then(|| next_to_hold(&view, step, &mut cascade.tries));
    let Some((trigger, occasion, rest)) = next.flatten() else {
        match waiting.occasions.pop_front() {
            Some(occasion) => agenda.add(TryRules {
                occasion,
                trigger: 0,
                combatant: 0,
            }),
            None => cascade.is_busy = false,
        }
        return;
    };
    let rule = trigger.rule;
    let limit = view.level().house_rules.order_limit;
    let room = if cascade.tries > limit.tries {
        0
    } else {
        (limit.effects - cascade.effects) as usize
    };
    if room > 0
        && let Some(fired) = roll_for(&view, trigger, &occasion, &mut dice)
    {
        if fired.roll > fired.needed {
            log.tell(ChanceFailed(fired));
            return agenda.add(rest);
        }
        let witnesses = witnesses(&view, trigger, &occasion, &fired);
        log.tell_as(fired.into(), |event, viewer| {
            witness::known_part(event, viewer).filter(|_| witnesses.contains(viewer.side))
        });
        if trigger.once {
            agenda.add(Spend { rule, witnesses });
        }
        let firing = Firing {
            occasion,
            witnesses,
            trigger: rest.trigger - usize::from(trigger.each.is_none()),
        };
        for effect in 0..trigger.then.len().min(room) {
            cascade.effects += 1;
            agenda.add(Perform {
                firing: firing.clone(),
                effect,
            });
        }
    }
    if room < trigger.then.len().max(1) {
        cascade.has_run_away = true;
        waiting.occasions.clear();
        agenda.add(Tell(RanAway { rule }.into()));
    }
    agenda.add(rest);
}

/// `None` if its chance reads something that is not there.
fn roll_for(
    view: &View,
    trigger: &Trigger,
    occasion: &Occasion,
    dice: &mut BattleDice,
) -> Option<RuleFired> {
    let needed = match &trigger.chance {
        Some(chance) => Some(
            chance
                .value(&Reading::new(view, &Case::of_trigger(view, occasion)))?
                .whole_within(0, 100),
        ),
        None => None,
    };
    Some(RuleFired {
        rule: trigger.rule,
        who: occasion.actor,
        target: occasion
            .target
            .map(Body::from)
            .or(occasion.details.object.map(Body::from)),
        needed,
        roll: needed.map(|_| dice.d100()),
    })
}

/// The sides that see someone whom the rule acts on or, if it does more than that, all that set it off.
fn witnesses(view: &View, trigger: &Trigger, occasion: &Occasion, fired: &RuleFired) -> SideSet {
    let is_personal =
        !trigger.then.is_empty() && trigger.then.iter().all(|effect| effect.who().is_some());
    let is_witness = |&side: &_| {
        let viewer = Viewer::new(view, side);
        let mut subjects = trigger
            .then
            .iter()
            .filter_map(|effect| occasion.find(effect.who()?));
        subjects.any(|who| viewer.sees(who))
            || (!is_personal && viewer.sees_all_of(fired.who, fired.target))
    };
    let level = view.level();
    level
        .side_ids()
        .filter(|side| !level.header.fog || is_witness(side))
        .collect()
}
