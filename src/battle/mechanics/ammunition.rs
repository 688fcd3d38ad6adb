//! Rounds, spare magazines and grenades: spending them, and reloading.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::log::Log;
use crate::battle::events::{Reloaded, Resupplied, Unloaded};
use crate::battle::model::{Refusal, ensure};
use crate::battle::queries::weapons;
use crate::battle::state::{Carrying, CombatantState, IndexCopy, Magazine, View, Weapon};
use crate::battle::steps::{ActionEnd, Agenda, Declare, Plan, Reload};
use crate::level::{CombatantId, WeaponId};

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

/// The weapons that combatants carry.
#[derive(SystemParam)]
pub struct CarriedWeapons<'w, 's> {
    index: Local<'s, IndexCopy>,
    carriers: Query<'w, 's, &'static Carrying>,
    weapons: Query<'w, 's, (&'static Weapon, &'static mut Magazine)>,
}

impl CarriedWeapons<'_, '_> {
    /// Returns `None` if the combatant has no weapon of this kind.
    fn magazine(&mut self, who: CombatantId, kind: WeaponId) -> Option<Mut<'_, Magazine>> {
        let mut carried = self
            .carriers
            .get(self.index.0.combatants[who.index()])
            .ok()?
            .iter();
        let found = carried.find(|&entity| {
            self.weapons
                .get(entity)
                .is_ok_and(|(weapon, _)| weapon.kind == kind)
        })?;
        self.weapons
            .get_mut(found)
            .ok()
            .map(|(_, magazine)| magazine)
    }
}

pub fn spend(InRef(&Declare { attack, .. }): InRef<Declare>, mut weapons: CarriedWeapons) {
    if let Some(mut magazine) = weapons.magazine(attack.who, attack.weapon) {
        magazine.loaded -= attack.rounds;
    }
}

pub fn reload(
    InRef(&Reload { who, weapon }): InRef<Reload>,
    view: Res<View>,
    mut weapons: CarriedWeapons,
    mut log: Log,
    mut agenda: ResMut<Agenda>,
) {
    if let Some((mut magazine, gun)) = weapons
        .magazine(who, weapon)
        .zip(view.level().weapon(weapon).gun())
    {
        magazine.loaded = gun.magazine;
        magazine.spares -= 1;
    }
    log.tell(Reloaded { who, weapon });
    agenda.add(ActionEnd { who });
}

pub fn resupply(
    InRef(&step): InRef<Resupplied>,
    view: Res<View>,
    mut weapons: CarriedWeapons,
    mut log: Log,
) {
    for carried in &view.level().combatant(step.who).carried {
        if let Some(mut magazine) = weapons.magazine(step.who, carried.weapon) {
            *magazine = Magazine::full(carried);
        }
    }
    log.tell(step);
}

pub fn unload(InRef(&step): InRef<Unloaded>, mut weapons: CarriedWeapons, mut log: Log) {
    if let Some(mut magazine) = weapons.magazine(step.who, step.weapon) {
        magazine.loaded = 0;
    }
    log.tell(step);
}
