//! Finds the entity of a combatant, an object or a gravity zone from the id that orders, steps and events use.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::level::{CombatantId, ObjectId};

/// These entities last for the whole battle. Each list is in the level's order.
#[derive(Resource, Clone)]
pub struct EntityIndex {
    pub combatants: Arc<[Entity]>,
    pub objects: Arc<[Entity]>,
    pub zones: Arc<[Entity]>,
}

/// The index never changes, so a system keeps a `Local` copy and is spared looking the resource up.
pub struct IndexCopy(pub EntityIndex);

impl FromWorld for IndexCopy {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<EntityIndex>().clone())
    }
}

/// The place of a gravity zone in the level's list.
#[derive(Clone, Copy)]
pub struct ZoneNumber(pub usize);

pub trait EntityId {
    fn entity(self, index: &EntityIndex) -> Entity;
}

impl EntityId for CombatantId {
    #[inline]
    fn entity(self, index: &EntityIndex) -> Entity {
        index.combatants[self.index()]
    }
}

impl EntityId for ObjectId {
    fn entity(self, index: &EntityIndex) -> Entity {
        index.objects[self.index()]
    }
}

impl EntityId for ZoneNumber {
    fn entity(self, index: &EntityIndex) -> Entity {
        index.zones[self.0]
    }
}

/// A `Query<&mut T>` that is indexed by id, as in `drifts[who]`.
#[derive(SystemParam)]
pub struct ById<'w, 's, T: Component<Mutability = Mutable>> {
    index: Local<'s, IndexCopy>,
    query: Query<'w, 's, &'static mut T>,
}

const HAS_IT: &str = "an entity keeps the components that it was spawned with";

impl<T: Component<Mutability = Mutable>, Id: EntityId> Index<Id> for ById<'_, '_, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        self.query.get(id.entity(&self.index.0)).expect(HAS_IT)
    }
}

impl<T: Component<Mutability = Mutable>, Id: EntityId> IndexMut<Id> for ById<'_, '_, T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.query
            .get_mut(id.entity(&self.index.0))
            .expect(HAS_IT)
            .into_inner()
    }
}
