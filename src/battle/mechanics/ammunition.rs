//! Rounds, spare magazines and grenades: spending them, and reloading.

use bevy_ecs::prelude::*;

use super::inventory::CarriedWeapons;
use super::on_step::OnStep;
use crate::battle::events::{Reloaded, Resupplied, Unloaded};
use crate::battle::model::Action;
use crate::battle::model::{Refusal, ensure};
use crate::battle::queries::weapons;
use crate::battle::state::{CombatantState, Magazine, View};
use crate::battle::steps::{ActionEnd, Declare, Plan, Reload};
use crate::level::WeaponId;

pub fn check_reload(view: &View, me: &CombatantState, weapon: WeaponId) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    let magazine = weapons::stock(view, me, weapon)?;
    let gun = view.level().weapon(weapon).gun().ok_or(Refusal::NotAGun)?;
    ensure(magazine.loaded < gun.magazine, Refusal::Full)?;
    ensure(magazine.spares > 0, Refusal::NoSpares)?;
    Ok(Plan::Reload(Reload {
        who: me.id(),
        weapon,
    }))
}

pub fn spend(InRef(&Declare { attack, .. }): InRef<Declare>, mut weapons: CarriedWeapons) {
    if let Some(mut magazine) = weapons.magazine(attack.who, attack.weapon) {
        magazine.loaded -= attack.rounds;
    }
}

pub fn reload(
    OnStep(&Reload { who, weapon }, view, mut log, agenda): OnStep<Reload>,
    mut weapons: CarriedWeapons,
) {
    if let Some((mut magazine, gun)) = weapons
        .magazine(who, weapon)
        .zip(view.level().weapon(weapon).gun())
    {
        magazine.loaded = gun.magazine;
        magazine.spares -= 1;
    }
    log.tell(Reloaded { who, weapon });
    agenda.add(ActionEnd {
        who,
        action: Action::Reload,
    });
}

pub fn resupply(OnStep(&step, view, mut log, _): OnStep<Resupplied>, mut weapons: CarriedWeapons) {
    for carried in weapons::carried(view, step.who).iter() {
        if let Some(mut magazine) = weapons.magazine(step.who, carried.weapon) {
            *magazine = Magazine::full(carried);
        }
    }
    log.tell(step);
}

pub fn unload(OnStep(&step, _, mut log, _): OnStep<Unloaded>, mut weapons: CarriedWeapons) {
    if let Some(mut magazine) = weapons.magazine(step.who, step.weapon) {
        magazine.loaded = 0;
    }
    log.tell(step);
}
