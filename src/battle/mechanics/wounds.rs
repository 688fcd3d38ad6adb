//! Hits, armour, wounds and being put out.

use bevy_ecs::prelude::*;

use super::log::Log;
use super::on_step::OnStep;
use crate::battle::events::{ArmourWrecked, Damaged, Fell, Healed, Hit};
use crate::battle::model::{Credit, DamageSource, Pending, Shock};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::{numbers, triggers};
use crate::battle::state::{BattleDice, ById, Health, View};
use crate::battle::steps::{
    Agenda, AnnounceSightings, ComeBack, Heal, Interrupt, LandHits, LookAround, PutOut, SetAway,
    SetHp, Step, Stun, Trigger, Wounded,
};
use crate::level::house_rules::{Event, Roll};
use crate::level::{Body, CombatantId};
use crate::rules::DiceRoller;
use crate::rules::armour::Protection;
use crate::rules::attack::AttackAdjuster;
use crate::rules::attack::{NoAdjustment, Quality};
use crate::rules::stun::Severity;

/// Rolls the damage against a victim with these hit points, and wears its armour down.
pub fn roll_damage(
    step: &LandHits,
    view: &View,
    hp: i32,
    armour: &mut Protection,
    dice: &mut DiceRoller,
) -> Damaged {
    let LandHits {
        who, origin, harm, ..
    } = step;
    let rules = view.rules();
    let adjust = numbers::adjustments(view, *origin, *who).with_hits(step.hits.len());
    let collision = step.cause == DamageSource::Collision;
    let land = |&quality: &Quality| {
        let (rolled, dice) = dice.roll(harm.damage);
        let damage = if !is_attack(step) {
            harm.damage(rules, rolled, quality, Protection::default(), &NoAdjustment)
        } else {
            harm.damage(rules, rolled, quality, *armour, &adjust)
        };
        *armour = armour.after_hit(harm);
        let Quality { degrees, critical } = quality;
        Hit {
            dice,
            rolled,
            degrees,
            bonus: harm.degree_bonus(rules, quality),
            critical,
            damage,
        }
    };
    let hits: Vec<_> = step.hits.iter().map(land).collect();
    let damage = hits
        .iter()
        .fold(0, |sum: i32, hit| sum.saturating_add(hit.damage));
    let lost = damage.min(hp);
    Damaged {
        who: *who,
        by: origin.credit().author(),
        weapon: origin.credit().weapon(),
        hits,
        damage,
        lost,
        hp: hp - lost,
        severity: Severity::of(rules, damage),
        collision,
        house_rule: step.cause == DamageSource::HouseRule,
    }
}

/// Whether the hits come from an attack, rather than a collision or a house rule. Armour counts only against an attack.
fn is_attack(step: &LandHits) -> bool {
    !matches!(
        step.cause,
        DamageSource::Collision | DamageSource::HouseRule
    )
}

#[inline]
pub fn tell_of_damage_dice(step: &LandHits, view: &View, log: &mut Log) {
    if view.level().is_scripted && is_attack(step) {
        log.tell_of_dice_rule(
            Roll::Damage,
            RuleContext::of_harm(view, step.origin, step.who),
        );
    }
}

/// Triggers the house rules for an attack that has hit. `lost` is the hit points that the victim lost.
#[inline]
pub fn announce_hit(step: &LandHits, view: &View, agenda: &mut Agenda, lost: i32) {
    if is_attack(step) {
        triggers::announce(agenda, view, || {
            let mut hit = Trigger::of_attack(Event::Hit, step.origin, step.roll).upon(step.who);
            hit.details.hits = Some(step.hits.len() as i32);
            hit.details.quality = step.hits.first().copied();
            hit.details.damage = Some(lost);
            hit
        });
    }
}

pub fn hits_someone_standing(step: &LandHits, view: &View) -> bool {
    !step.hits.is_empty()
        && step
            .who
            .combatant()
            .is_some_and(|who| !view[who].health.out)
}

pub fn land_hits(
    OnStep(step, view, mut log, agenda): OnStep<LandHits>,
    mut healths: ById<Health>,
    mut dice: ResMut<BattleDice>,
) {
    let &LandHits {
        who: Body::Combatant(who),
        origin,
        cause,
        ..
    } = step
    else {
        return;
    };
    let rules = view.rules();
    let before = healths[who];
    let mut armour = view[who].protection(view.level());
    tell_of_damage_dice(step, view, &mut log);
    let damaged =
        log.logging_rule_changes(|| roll_damage(step, view, before.hp, &mut armour, &mut dice));
    let Damaged {
        hp, lost, severity, ..
    } = damaged;
    healths[who] = Health {
        hp,
        integrity: armour.integrity,
        ..before
    };
    log.tell(damaged);
    if let Some(severity) = severity {
        agenda.add(Wounded { who });
        if hp > 0 {
            agenda.add(Stun {
                who,
                cause: Shock::Wound,
                dice: severity.stun_dice(rules),
                origin,
            });
        }
    }
    if hp == 0 {
        // A combatant that had no hit points to lose is already about to fall.
        if before.hp > 0 {
            agenda.add(fall(view, who, cause, origin.credit()));
        }
    } else if before.integrity > 0 && armour.integrity == 0 {
        log.tell(ArmourWrecked { who });
    }
    announce_hit(step, view, agenda, lost);
}

/// Returns the step that puts a combatant out, once any `WouldFall` rules have had the chance to save it.
fn fall(view: &View, who: CombatantId, cause: DamageSource, credit: Credit) -> Step {
    if !triggers::listens_for(view, Event::WouldFall) {
        return PutOut {
            who,
            cause,
            credit: Some(credit),
        }
        .into();
    }
    Interrupt(Trigger {
        event: Event::WouldFall,
        pending: Some(Pending::Fall { cause, credit }),
        ..Trigger::of_fall(who.into(), cause, Some(credit))
    })
    .into()
}

pub fn put_out(
    OnStep(&PutOut { who, cause, credit }, view, mut log, agenda): OnStep<PutOut>,
    mut healths: ById<Health>,
) {
    let by = credit.and_then(Credit::author);
    let weapon = credit.and_then(Credit::weapon);
    log.tell(Fell {
        who,
        cause,
        by,
        weapon,
        at: view[who].at(),
    });
    healths[who].out = true;
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
    triggers::announce(agenda, view, || Trigger::of_fall(who.into(), cause, credit));
}

pub fn heal(OnStep(&Heal { who, hp }, view, mut log, _): OnStep<Heal>, mut healths: ById<Health>) {
    let health = &mut healths[who];
    let gained = hp.min(view.level().combatant(who).profile.hp - health.hp);
    if gained > 0 {
        health.hp += gained;
        log.tell(Healed {
            who,
            gained,
            hp: health.hp,
        });
    }
}

pub fn set_hp(InRef(step): InRef<SetHp>, mut healths: ById<Health>) {
    healths[step.who].hp = step.hp;
}

pub fn set_away(InRef(&SetAway { who, away }): InRef<SetAway>, mut healths: ById<Health>) {
    healths[who] = Health {
        out: away.is_some(),
        away,
        ..healths[who]
    };
}

pub fn come_back(InRef(&ComeBack { who, hp }): InRef<ComeBack>, mut healths: ById<Health>) {
    healths[who] = Health {
        hp,
        out: false,
        ..healths[who]
    };
}
