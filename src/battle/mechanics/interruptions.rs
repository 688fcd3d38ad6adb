//! Holds up an attack, a miss or a fall while the house rules react to it, and then goes on with it.

use bevy_ecs::prelude::*;

use super::attacks;
use super::on_step::OnStep;
use crate::battle::events::Halted;
use crate::battle::model::{Attack, Pending};
use crate::battle::state::{Cascade, Overrulings};
use crate::battle::steps::{
    ActionEnd, AttackByRule, FireAgain, Interrupt, Overrule, PutOut, Sequence, StrikeRoll,
};

pub fn begin(
    OnStep(Interrupt(trigger), _, _, agenda): OnStep<Interrupt>,
    mut overrulings: ResMut<Overrulings>,
) {
    overrulings.0.push(false);
    agenda.add(trigger.clone());
}

pub fn overrule(_: InRef<Overrule>, mut overrulings: ResMut<Overrulings>) {
    if let Some(innermost) = overrulings.0.last_mut() {
        *innermost = true;
    }
}

pub fn go_on(
    OnStep(Interrupt(trigger), view, mut log, agenda): OnStep<Interrupt>,
    mut overrulings: ResMut<Overrulings>,
) {
    let is_overruled = overrulings.0.pop() == Some(true);
    let is_out = |who| view[who].health.out;
    match (trigger.pending, trigger.target) {
        (Some(Pending::Attack { attack, towards }), _) => {
            if is_overruled {
                log.tell(Halted {
                    who: attack.who,
                    weapon: Some(attack.weapon),
                });
            }
            if !(is_overruled
                || is_out(attack.who)
                || attack.target.combatant().is_some_and(is_out))
            {
                agenda.add(attacks::proceed(attack, towards, view));
            } else if !attack.is_out_of_turn {
                agenda.add(ActionEnd::after(&attack));
            }
        }
        (Some(Pending::Miss(first)), _) if is_overruled => {
            let attack = Attack {
                is_reroll: true,
                ..first
            };
            match attack
                .target
                .combatant()
                .filter(|_| attack.mode.is_strike())
            {
                Some(target) => agenda.add(StrikeRoll {
                    attack,
                    target,
                    next: None,
                }),
                None => agenda.add(FireAgain(attack)),
            }
        }
        (Some(Pending::Fall { cause, credit }), Some(who))
            if view[who].health.hp == 0 && !is_out(who) =>
        {
            agenda.add(PutOut {
                who,
                cause,
                credit: Some(credit),
            });
        }
        _ => {}
    }
}

pub fn begin_attack_by_rule(
    OnStep(&AttackByRule(attack), _, _, agenda): OnStep<AttackByRule>,
    mut cascade: ResMut<Cascade>,
) {
    cascade.is_in_attack_by_rule = true;
    agenda.add(attack);
}

/// Such attacks are never nested, because nothing that comes of one sets off another.
pub fn end_attack_by_rule(mut cascade: ResMut<Cascade>) {
    cascade.is_in_attack_by_rule = false;
}

pub fn take_in_order(OnStep(Sequence(steps), _, _, agenda): OnStep<Sequence>) {
    for step in steps {
        agenda.add(step.clone());
    }
}
