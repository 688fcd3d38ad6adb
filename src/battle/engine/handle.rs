//! Quick access to one resource from outside a system.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

/// Reaches a resource through a query. In Bevy, a resource is a component of an entity of its own, and a query finds it
/// in a third of the time that `World::resource` takes. That matters because one action makes about forty look-ups.
pub struct ResourceHandle<T: Resource<Mutability = Mutable>> {
    entity: Entity,
    query: QueryState<&'static mut T>,
}

impl<T: Resource<Mutability = Mutable>> ResourceHandle<T> {
    /// The world must already have the resource, and must never remove it.
    pub fn new(world: &mut World) -> Self {
        let entity = world
            .query_filtered::<Entity, With<T>>()
            .single(world)
            .expect(KEPT);
        Self {
            entity,
            query: world.query(),
        }
    }

    #[inline]
    pub fn get<'w>(&self, world: &'w World) -> &'w T {
        self.query.get_manual(world, self.entity).expect(KEPT)
    }

    #[inline]
    pub fn get_mut<'w>(&mut self, world: &'w mut World) -> &'w mut T {
        self.query
            .get_mut(world, self.entity)
            .expect(KEPT)
            .into_inner()
    }
}

const KEPT: &str = "a battle's resources are never removed";
