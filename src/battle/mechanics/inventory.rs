//! The weapons that combatants carry, and house rules that give and take them.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::on_step::OnStep;
use crate::battle::events::{WeaponGiven, WeaponTaken};
use crate::battle::state::{CarriedBy, Carrying, IndexCopy, Magazine, Weapon};
use crate::battle::steps::{GiveWeapon, TakeWeapon};
use crate::level::{CarriedWeapon, CombatantId, WeaponId};

#[derive(SystemParam)]
pub struct CarriedWeapons<'w, 's> {
    index: Local<'s, IndexCopy>,
    carriers: Query<'w, 's, &'static Carrying>,
    weapons: Query<'w, 's, (&'static Weapon, &'static mut Magazine)>,
}

impl CarriedWeapons<'_, '_> {
    fn carrier(&self, who: CombatantId) -> Entity {
        self.index.0.combatants[who.index()]
    }

    /// This and [`Self::magazine`] return `None` if the combatant has no weapon of this kind.
    #[inline]
    fn entity(&self, who: CombatantId, kind: WeaponId) -> Option<Entity> {
        let mut carried = self.carriers.get(self.carrier(who)).ok()?.iter();
        carried.find(|&entity| {
            self.weapons
                .get(entity)
                .is_ok_and(|(weapon, _)| weapon.kind == kind)
        })
    }

    pub fn magazine(&mut self, who: CombatantId, kind: WeaponId) -> Option<Mut<'_, Magazine>> {
        let (_, magazine) = self.weapons.get_mut(self.entity(who, kind)?).ok()?;
        Some(magazine)
    }
}

/// Nothing happens if the combatant already has that gun or melee weapon.
pub fn give(
    OnStep(&GiveWeapon { who, weapon }, view, mut log, _): OnStep<GiveWeapon>,
    mut weapons: CarriedWeapons,
    mut commands: Commands,
) {
    let spec = view.level().weapon(weapon);
    let carrier = weapons.carrier(who);
    match weapons.magazine(who, weapon) {
        Some(mut supply) if spec.grenade().is_some() && supply.loaded < Magazine::MOST_GRENADES => {
            supply.loaded += 1
        }
        Some(_) => return,
        None => {
            let new = CarriedWeapon::new(weapon, spec, &view.level().combatant(who).profile);
            commands.spawn((
                Weapon { kind: weapon },
                Magazine::full(&new),
                CarriedBy(carrier),
            ));
        }
    }
    log.tell(WeaponGiven { who, weapon });
}

pub fn take(
    OnStep(&TakeWeapon { who, weapon, by }, view, mut log, agenda): OnStep<TakeWeapon>,
    mut weapons: CarriedWeapons,
    mut commands: Commands,
) {
    if view.level().weapon(weapon).grenade().is_some() {
        if let Some(mut supply) = weapons
            .magazine(who, weapon)
            .filter(|supply| supply.loaded > 0)
        {
            supply.loaded -= 1;
            log.tell(WeaponTaken { who, weapon });
            if let Some(who) = by {
                agenda.add(GiveWeapon { who, weapon });
            }
        }
    } else if let Some(entity) = weapons.entity(who, weapon) {
        log.tell(WeaponTaken { who, weapon });
        match by.filter(|&taker| weapons.entity(taker, weapon).is_none()) {
            Some(who) => {
                commands
                    .entity(entity)
                    .insert(CarriedBy(weapons.carrier(who)));
                log.tell(WeaponGiven { who, weapon });
            }
            None => commands.entity(entity).despawn(),
        }
    }
}
