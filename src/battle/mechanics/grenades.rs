//! The throw, its scatter, and the blast.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::attacks::check_square;
use super::on_step::OnStep;
use crate::battle::events::{Exploded, Thrown};
use crate::battle::model::{Refusal, Shock, ensure};
use crate::battle::queries::{blasts, rule_notes, triggers, weapons};
use crate::battle::state::{BattleDice, CombatantState, View};
use crate::battle::steps::{Blast, Deliver, KnockDown, Plan, Stun, Throw, Trigger};
use crate::grid::Offset;
use crate::level::house_rules::{Event, Roll};
use crate::rules::attack;

pub fn check(view: &View, me: &CombatantState, throw: Throw) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    let has_one = weapons::stock(view, me, throw.attack.weapon).is_ok_and(|stock| stock.loaded > 0);
    ensure(
        has_one && view.level().weapon(throw.attack.weapon).grenade().is_some(),
        Refusal::NoGrenade,
    )?;
    check_square(view, me, throw.at, blasts::longest_throw(view))?;
    ensure(
        !blasts::is_behind_a_pane(view, me.at(), throw.at),
        Refusal::BehindPane,
    )?;
    Ok(Plan::Throw(throw))
}

pub fn throw(
    OnStep(
        &Deliver {
            attack,
            towards: at,
        },
        view,
        mut log,
        agenda,
    ): OnStep<Deliver>,
    mut dice: ResMut<BattleDice>,
) {
    let throw = Throw { attack, at };
    let (modifiers, house_rules) = rule_notes::with_rule_modifiers(view, || throw.modifiers(view));
    let needed = attack::needed(view.rules(), modifiers.total());
    log.tell_of_dice_rule(Roll::Attack, throw.attempt(view).context());
    let attack_dice = throw.dice(view);
    let roll = attack_dice.roll(&mut dice);
    let is_on_target = attack_dice.is_hit(view.rules(), needed, roll);
    let blast = if is_on_target {
        throw.on_target()
    } else {
        throw.scattered(view, dice.die(Offset::COMPASS.len() as i32), needed, roll)
    };
    log.tell(Thrown {
        who: attack.who,
        weapon: attack.weapon,
        at,
        modifiers,
        house_rules: house_rules.modifiers,
        needed,
        roll,
        lands: blast.at,
    });
    agenda.add(blast);
    if !is_on_target {
        triggers::announce(agenda, view, || {
            Trigger::of_attack(Event::Miss, &attack, Some(roll))
        });
    }
}

pub fn explode(OnStep(blast, view, mut log, agenda): OnStep<Blast>) {
    let origin = blast.origin;
    let grenade = blast.grenade(view);
    log.tell(Exploded {
        weapon: blast.grenade,
        at: blast.at,
    });
    for victim in view.standing() {
        let Some(fragments) = log.logging_rule_changes(|| blast.fragments(view, victim)) else {
            continue;
        };
        let who = victim.id();
        agenda.add(blast.hits(view, who.into(), fragments));
        agenda.add(Stun {
            who,
            cause: Shock::Blast,
            dice: grenade.stun,
            origin,
        });
        if grenade.knockdown {
            agenda.add(KnockDown { who, origin });
        }
        if fragments == 0 && grenade.has_area_effect() {
            triggers::announce(agenda, view, || Trigger::of_harmless_hit(origin, who));
        }
    }
}

pub fn push_from_blast(OnStep(blast, view, mut log, agenda): OnStep<Blast>) {
    for push in log.logging_rule_changes(|| blast.pushes(view).collect::<SmallVec<[_; 4]>>()) {
        agenda.add(push);
    }
}
