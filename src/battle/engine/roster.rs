//! Each combatant's entity, and whose component a system has just written.
//!
//! Most systems change one combatant. Knowing which spares the mirror from reading back everyone's.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy_ecs::prelude::*;

use super::Id;
use crate::battle::fighter::Identity;
use crate::level::CombatantId;

// Neither is the id of any combatant.
const NOBODY: u32 = u32::MAX;
const SEVERAL: u32 = u32::MAX - 1;

/// By component: who has been touched. It is no part of a battle's state, and is empty between systems.
#[derive(Resource, Default)]
pub struct Touches(BTreeMap<TypeId, Arc<AtomicU32>>);

/// For one component. All of a world's rosters for it share their record of who has been touched.
pub struct Roster<T> {
    /// By combatant. One is put out, but never despawned.
    entities: Vec<Entity>,
    touched: Arc<AtomicU32>,
    component: PhantomData<T>,
}

impl<T: Component> FromWorld for Roster<T> {
    fn from_world(world: &mut World) -> Self {
        let mut combatants = world.query_filtered::<(Entity, &Id), With<Identity>>();
        let in_order = combatants.iter(world).sort::<&Id>();
        let entities = in_order.map(|(entity, _)| entity).collect();
        let mut touches = world.get_resource_or_init::<Touches>();
        let touched = touches.0.entry(TypeId::of::<T>());
        Self {
            entities,
            touched: touched.or_insert_with(|| Arc::new(NOBODY.into())).clone(),
            component: PhantomData,
        }
    }
}

impl<T> Roster<T> {
    pub fn entity(&self, who: CombatantId) -> Entity {
        self.entities[who.index()]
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
