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

    pub known: Known<T>,
    /// What a battle begins with. A view also holds this in place of what it may not know.
    pub fresh: fn(&Level) -> T,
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
        view.add_resource((self.fresh)(view.level()));
    }

    fn redact(&self, viewer: &Viewer, view: &mut View) {
        let whole = viewer.whole.resource::<T>();
        match self.known {
            Known::Whole => view.resource_mut::<T>().clone_from(whole),
            Known::Partly(part) => {
                *view.resource_mut() =
                    part(whole, None, viewer).unwrap_or_else(|| (self.fresh)(view.level()));
            }
            Known::Never => {}
        }
    }

    fn read_secret(&self, world: &World, snapshot: &mut View) {
        if self.is_secret() {
            snapshot.resource_mut::<T>().clone_from(world.resource());
        }
    }

    fn forget_secret(&self, view: &mut View) {
        if self.is_secret() {
            *view.resource_mut() = (self.fresh)(view.level());
        }
    }

    fn save(&self, view: &View, saved: &mut Saved) {
        saved
            .resources
            .insert(self.name.into(), to_json(view.resource::<T>()));
    }

    fn load(&self, saved: &Saved, view: &mut View) -> serde_json::Result<()> {
        if let Some(value) = saved.resources.get(self.name) {
            *view.resource_mut() = T::deserialize(value)?;
        }
        Ok(())
    }

    fn link(&self, world: &mut World) -> (ComponentId, Box<dyn Link>) {
        let link = ResourceLink::<T>(world.query());
        (world.register_component::<T>(), Box::new(link))
    }
}

/// A resource is a component of an entity of its own, and a query finds that quicker than its type does.
struct ResourceLink<T: State>(QueryState<&'static T>);

impl<T: State + Resource> Link for ResourceLink<T> {
    fn follow_archetypes(&mut self, world: &World) {
        self.0.update_archetypes(world);
    }

    fn read(&mut self, world: &World, view: &mut View) {
        if let Some(resource) = self.0.iter_manual(world).next() {
            view.resource_mut::<T>().clone_from(resource);
        }
    }

    fn write(&mut self, world: &mut World, _: &View, wanted: &View) {
        let wanted = wanted.resource::<T>();
        match world.get_resource_mut::<T>() {
            Some(mut resource) => resource.clone_from(wanted),
            None => world.insert_resource(wanted.clone()),
        }
    }
}
