//! Resources, as a view keeps them.

use std::any::TypeId;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::{Kind, Known, Link, Saved, State, to_json};
use crate::battle::View;
use crate::battle::view::Viewer;
use crate::level::Level;

#[derive(Clone)]
pub struct ResourceKind<T> {
    pub name: &'static str,
    pub slot: usize,
    pub known: Known<T>,
    /// What a battle begins with. A view also holds this in place of what it may not know.
    pub fresh: fn(&Level) -> T,
}

impl<T: State + Resource> ResourceKind<T> {
    fn copy(&self, world: &World, view: &mut View) {
        if let Some(resource) = world.get_resource() {
            view.slot_mut::<T>(self.slot).clone_from(resource);
        }
    }
}

impl<T: State + Resource> Kind for ResourceKind<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn state_type(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn is_secret(&self) -> bool {
        matches!(self.known, Known::Never)
    }

    fn add_fresh(&self, view: &mut View) {
        view.slots.push(Box::new((self.fresh)(view.level())));
    }

    fn redact(&self, viewer: &Viewer, view: &mut View) {
        let whole = viewer.whole.slot::<T>(self.slot);
        match self.known {
            Known::Whole => view.slot_mut::<T>(self.slot).clone_from(whole),
            Known::Partly(part) => {
                *view.slot_mut(self.slot) =
                    part(whole, None, viewer).unwrap_or_else(|| (self.fresh)(view.level()));
            }
            Known::Never => {}
        }
    }

    fn read_secret(&self, world: &World, snapshot: &mut View) {
        if self.is_secret() {
            self.copy(world, snapshot);
        }
    }

    fn forget_secret(&self, view: &mut View) {
        if self.is_secret() {
            *view.slot_mut(self.slot) = (self.fresh)(view.level());
        }
    }

    fn save(&self, view: &View, saved: &mut Saved) {
        saved
            .resources
            .insert(self.name.into(), to_json(view.slot::<T>(self.slot)));
    }

    fn load(&self, saved: &Saved, view: &mut View) -> serde_json::Result<()> {
        if let Some(value) = saved.resources.get(self.name) {
            *view.slot_mut(self.slot) = T::deserialize(value)?;
        }
        Ok(())
    }

    fn link(&self, world: &mut World) -> (ComponentId, Box<dyn Link>) {
        (world.register_component::<T>(), Box::new(self.clone()))
    }
}

impl<T: State + Resource> Link for ResourceKind<T> {
    fn read(&mut self, world: &World, view: &mut View) {
        self.copy(world, view);
    }

    fn write(&mut self, world: &mut World, _: &View, wanted: &View) {
        let wanted = wanted.slot::<T>(self.slot);
        match world.get_resource_mut::<T>() {
            Some(mut resource) => resource.clone_from(wanted),
            None => world.insert_resource(wanted.clone()),
        }
    }
}
