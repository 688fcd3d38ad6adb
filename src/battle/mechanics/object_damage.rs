//! Attacking objects, destroying them, and what a destroyed one sets off.

use bevy_ecs::prelude::*;

use super::attacks::roll_volley;
use super::on_step::OnStep;
use super::wounds::{announce_hit, roll_damage};
use crate::battle::events::{Breached, Destroyed};
use crate::battle::model::{Cause, DamageSource};
use crate::battle::queries::blasts::DestructionEffect;
use crate::battle::queries::{attacks, blasts, rule_notes, triggers};
use crate::battle::state::{BattleDice, BrokenObjects, ById, ObjectState, View};
use crate::battle::steps::{
    Blast, Breach, Deliver, LandHits, ObjectChanged, SetOffBroken, Trigger,
};
use crate::level::Body;
use crate::rules::armour::Protection;

pub fn attack(
    OnStep(&Deliver { attack, towards }, view, mut log, agenda): OnStep<Deliver>,
    mut dice: ResMut<BattleDice>,
) {
    let Some(object) = attack.target.object() else {
        return;
    };
    // Under fog, a door that the side does not know to be closed may be in the way.
    let (Ok(volley), house_rules) = rule_notes::with_rule_modifiers(view, || {
        attacks::volley_at(view, &attack, &view[attack.who], object)
    }) else {
        return;
    };
    let who = object.into();
    let rolled = roll_volley(
        view,
        &attack,
        (who, towards),
        &volley,
        house_rules,
        &mut dice,
        &mut log,
    );
    agenda.add(LandHits {
        who,
        origin: Cause::from(&attack),
        cause: DamageSource::of(attack.mode, &volley),
        harm: volley.harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    });
}

pub fn hits_something_breakable(step: &LandHits, view: &View) -> bool {
    step.who.object().is_some() && !step.hits.is_empty() && view.hp_of(step.who) > 0
}

pub fn catch_fragments(OnStep(blast, view, mut log, agenda): OnStep<Blast>) {
    for (object, fragments) in log.logging_rule_changes(|| blast.fragments_on_objects(view)) {
        agenda.add(blast.hits(view, object, fragments));
    }
}

pub fn land_hits(
    OnStep(step, view, mut log, agenda): OnStep<LandHits>,
    mut objects: ById<ObjectState>,
    mut broken: ResMut<BrokenObjects>,
    mut dice: ResMut<BattleDice>,
) {
    let Body::Object(object) = step.who else {
        return;
    };
    let state = &mut objects[object];
    let damaged = log.logging_rule_changes(|| {
        roll_damage(step, view, state.hp, &mut Protection::default(), &mut dice)
    });
    let lost = damaged.lost;
    state.hp = damaged.hp;
    log.tell(damaged);
    if state.hp == 0 {
        let credit = step.origin.credit();
        *state = state.removed();
        broken.0.push_back((object, credit));
        log.tell(Destroyed::new(object, state.at, step.cause, Some(credit)));
    }
    agenda.add(ObjectChanged(object));
    if state.gone {
        triggers::announce(agenda, view, || {
            Trigger::of_fall(step.who, step.cause, Some(step.origin.credit()))
        });
    }
    announce_hit(step, view, agenda, lost);
}

pub fn set_off_broken(OnStep(_, view, _, agenda): OnStep, mut broken: ResMut<BrokenObjects>) {
    let Some((object, credit)) = broken.0.pop_front() else {
        return;
    };
    match blasts::destruction_effect(view, object, credit) {
        Some(DestructionEffect::Blast(blast)) => agenda.add(blast),
        Some(DestructionEffect::Breach(breach)) => agenda.add(breach),
        None => {}
    }
    agenda.add(SetOffBroken);
}

/// A pane has broken, and the air rushes out.
pub fn breach(OnStep(breach, view, mut log, agenda): OnStep<Breach>) {
    log.tell(Breached {
        object: breach.object,
        at: breach.at,
    });
    for pull in breach.pulls(view) {
        agenda.add(pull);
    }
}
