//! Weapons. Each is an entity that is related to its carrier, so it can change hands.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::level::{CarriedWeapon, CombatantId, Level, WeaponId};

/// A gun, a melee weapon, bare hands, or a supply of one kind of grenade.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct Weapon {
    /// The weapon's entry in the level's catalogue.
    pub kind: WeaponId,
}

/// The ammunition of a [`Weapon`]. For grenades, `loaded` is how many are left.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Magazine {
    pub loaded: i32,
    pub spares: i32,
}

impl Magazine {
    /// House rules cannot give a combatant more grenades of one kind than this.
    pub const MOST_GRENADES: i32 = 100;

    pub fn full(carried: &CarriedWeapon) -> Self {
        Self {
            loaded: carried.loaded,
            spares: carried.spares,
        }
    }
}

#[derive(Component)]
#[relationship(relationship_target = Carrying)]
pub struct CarriedBy(pub Entity);

/// A combatant's weapons, in the order that it acquired them.
#[derive(Component)]
#[relationship_target(relationship = CarriedBy)]
pub struct Carrying(Vec<Entity>);

/// A copy of one combatant's weapons. It is empty in the view of a side that does not see the combatant.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub kinds: SmallVec<[WeaponId; 6]>,
    /// There is one for each of `kinds`.
    pub magazines: SmallVec<[Magazine; 6]>,
}

impl Inventory {
    pub fn fresh(level: &Level, who: CombatantId) -> Self {
        let carried = level.combatant(who).carried.iter();
        carried
            .map(|carried| (carried.weapon, Magazine::full(carried)))
            .collect()
    }

    pub fn magazine_of(&self, kind: WeaponId) -> Option<Magazine> {
        Some(self.magazines[self.kinds.iter().position(|&other| other == kind)?])
    }
}

impl FromIterator<(WeaponId, Magazine)> for Inventory {
    fn from_iter<I: IntoIterator<Item = (WeaponId, Magazine)>>(weapons: I) -> Self {
        let (kinds, magazines) = weapons.into_iter().unzip();
        Self { kinds, magazines }
    }
}

/// The derived `Clone` would copy item by item, and every fork copies everyone's weapons.
impl Clone for Inventory {
    fn clone(&self) -> Self {
        Self {
            kinds: SmallVec::from_slice(&self.kinds),
            magazines: SmallVec::from_slice(&self.magazines),
        }
    }
}
