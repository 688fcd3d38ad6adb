//! Naming, finding and spawning a battle's entities.

use std::ops::{Index, IndexMut};

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccessSet;
use bevy_ecs::system::{SystemMeta, SystemParam, SystemParamValidationError};
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use crate::level::CombatantId;

/// Names an entity in a save or a fork, where an `Entity` means nothing.
/// The combatants come first, in listed order. Every other entity is a *thing*.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u32);

impl From<CombatantId> for Id {
    fn from(who: CombatantId) -> Self {
        Self(who.0.into())
    }
}

impl Id {
    /// Only for the id of a combatant.
    pub fn combatant(self) -> CombatantId {
        CombatantId(self.0 as u16)
    }
}

/// Write access to one component of every combatant: `drifts[who]`.
///
/// It declares the access of a `Query<&mut T>`, but goes straight to the entity. A query for each system
/// would be some twenty more things to keep in the processor's cache.
pub struct ByCombatant<'w, 's, T: Component<Mutability = Mutable>> {
    roster: &'s Roster<T>,
    world: UnsafeWorldCell<'w>,
}

// SAFETY: it registers a write to `T` on every entity, and touches nothing else.
unsafe impl<T: Component<Mutability = Mutable>> SystemParam for ByCombatant<'_, '_, T> {
    type State = Roster<T>;
    type Item<'w, 's> = ByCombatant<'w, 's, T>;

    fn init_state(world: &mut World) -> Roster<T> {
        Roster::from_world(world)
    }

    fn init_access(
        _: &Roster<T>,
        meta: &mut SystemMeta,
        access: &mut FilteredAccessSet,
        world: &mut World,
    ) {
        Query::<&mut T>::init_access(&world.query(), meta, access, world);
    }

    #[inline]
    unsafe fn get_param<'w, 's>(
        roster: &'s mut Roster<T>,
        _: &SystemMeta,
        world: UnsafeWorldCell<'w>,
        _: Tick,
    ) -> Result<ByCombatant<'w, 's, T>, SystemParamValidationError> {
        Ok(ByCombatant { roster, world })
    }
}

impl<T: Component<Mutability = Mutable>> Index<CombatantId> for ByCombatant<'_, '_, T> {
    type Output = T;

    fn index(&self, who: CombatantId) -> &T {
        // SAFETY: the system has `T` to itself, and `self` is borrowed for as long as the result.
        unsafe { self.roster.get(self.world, who) }
    }
}

impl<T: Component<Mutability = Mutable>> IndexMut<CombatantId> for ByCombatant<'_, '_, T> {
    #[inline]
    fn index_mut(&mut self, who: CombatantId) -> &mut T {
        self.roster.touch(who);
        // SAFETY: likewise, and this borrow is exclusive.
        unsafe { self.roster.get_mut(self.world, who) }
    }
}

/// Spawns and despawns things.
#[derive(SystemParam)]
pub struct Things<'w, 's> {
    commands: Commands<'w, 's>,
}

impl Things<'_, '_> {
    pub fn spawn(&mut self, bundle: impl Bundle) {
        self.commands.queue(|world: &mut World| {
            let last = world
                .query::<&Id>()
                .iter(world)
                .max()
                .map_or(0, |last| last.0);
            world.spawn((Id(last + 1), bundle));
        });
    }

    pub fn despawn(&mut self, thing: Id) {
        self.commands.queue(move |world: &mut World| {
            if let Some(entity) = find(world, thing) {
                world.despawn(entity);
            }
        });
    }
}

pub fn find(world: &mut World, wanted: Id) -> Option<Entity> {
    let mut entities = world.query::<(Entity, &Id)>();
    entities
        .iter(world)
        .find(|(_, id)| **id == wanted)
        .map(|(entity, _)| entity)
}
