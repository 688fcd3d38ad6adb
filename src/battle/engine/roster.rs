//! Each combatant's entity, and whose component a system has just written.
//!
//! Most systems change one combatant. Knowing which spares the mirror from reading back everyone's.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::ptr::Ptr;
use bevy_ecs::world::unsafe_world_cell::UnsafeWorldCell;

use super::Id;
use crate::battle::fighter::Identity;
use crate::level::CombatantId;

// Neither is the id of any combatant.
const NOBODY: u32 = u32::MAX;
const SEVERAL: u32 = u32::MAX - 1;

/// By component: who has been touched. It is no part of a battle's state, and is empty between systems.
#[derive(Resource, Default)]
pub struct Touches {
    by_component: BTreeMap<TypeId, Arc<AtomicU32>>,
    /// The one list that all rosters share.
    entities: Option<Arc<[Entity]>>,
}

/// For one component. All of a world's rosters for it share their record of who has been touched.
pub struct Roster<T> {
    /// By combatant. One is put out, but never despawned.
    entities: Arc<[Entity]>,
    id: ComponentId,
    touched: Arc<AtomicU32>,
    component: PhantomData<T>,
}

impl<T: Component> FromWorld for Roster<T> {
    fn from_world(world: &mut World) -> Self {
        let mut combatants = world.query_filtered::<(Entity, &Id), With<Identity>>();
        let in_order = combatants.iter(world).sort::<&Id>();
        let entities = in_order.map(|(entity, _)| entity).collect();
        let id = world.register_component::<T>();
        let mut touches = world.get_resource_or_init::<Touches>();
        let entities = touches.entities.get_or_insert(entities).clone();
        let touched = touches.by_component.entry(TypeId::of::<T>());
        Self {
            entities,
            id,
            touched: touched.or_insert_with(|| Arc::new(NOBODY.into())).clone(),
            component: PhantomData,
        }
    }
}

/// This is not generic, so that every component shares its code.
///
/// # Safety
/// The caller has access to the component.
#[inline(never)]
unsafe fn component(world: UnsafeWorldCell<'_>, entity: Entity, id: ComponentId) -> Ptr<'_> {
    // SAFETY: as above.
    let found = world
        .get_entity(entity)
        .ok()
        .and_then(|entity| unsafe { entity.get_by_id(id) });
    found.expect("every combatant has each component that is registered for combatants")
}

impl<T> Roster<T> {
    #[inline]
    pub fn read<'w>(&self, world: &'w World, who: CombatantId) -> &'w T {
        // SAFETY: nothing can write while the world is borrowed. A roster never leaves the world that it was made from.
        unsafe { self.get(world.as_unsafe_world_cell_readonly(), who) }
    }

    /// # Safety
    /// The world is the roster's own, and nothing writes this component meanwhile.
    #[inline]
    pub unsafe fn get<'w>(&self, world: UnsafeWorldCell<'w>, who: CombatantId) -> &'w T {
        // SAFETY: `id` is that of `T` in this world.
        unsafe { component(world, self.entities[who.index()], self.id).deref() }
    }

    /// Bevy's change detection is not told. The mirror goes by [`Roster::touch`].
    ///
    /// # Safety
    /// The world is the roster's own, and nothing else uses this component meanwhile.
    #[inline]
    pub unsafe fn get_mut<'w>(&self, world: UnsafeWorldCell<'w>, who: CombatantId) -> &'w mut T {
        // SAFETY: `id` is that of `T` in this world, and the caller has it to itself.
        unsafe {
            component(world, self.entities[who.index()], self.id)
                .assert_unique()
                .deref_mut()
        }
    }

    pub fn touch(&self, who: CombatantId) {
        let who = who.0.into();
        let is_only = [NOBODY, who].contains(&self.touched.load(Relaxed));
        self.touched
            .store(if is_only { who } else { SEVERAL }, Relaxed);
    }

    /// The only one touched since the last call. With `None`, anyone's may have been written,
    /// since a plain `Query` keeps no record.
    pub fn take_touched(&self) -> Option<CombatantId> {
        let who = self.touched.load(Relaxed);
        self.touched.store(NOBODY, Relaxed);
        who.try_into().ok().map(CombatantId)
    }
}
