//! Naming, finding and spawning a battle's entities.

use std::ops::{Index, IndexMut};

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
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
#[derive(SystemParam)]
pub struct ByCombatant<'w, 's, T: Component<Mutability = Mutable>> {
    roster: Local<'s, Roster<T>>,
    query: Query<'w, 's, &'static mut T>,
}

const REGISTERED: &str = "every combatant has each component that is registered for combatants";

impl<T: Component<Mutability = Mutable>> Index<CombatantId> for ByCombatant<'_, '_, T> {
    type Output = T;

    fn index(&self, who: CombatantId) -> &T {
        self.query.get(self.roster.entity(who)).expect(REGISTERED)
    }
}

impl<T: Component<Mutability = Mutable>> IndexMut<CombatantId> for ByCombatant<'_, '_, T> {
    fn index_mut(&mut self, who: CombatantId) -> &mut T {
        self.roster.touch(who);
        self.query
            .get_mut(self.roster.entity(who))
            .expect(REGISTERED)
            .into_inner()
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
