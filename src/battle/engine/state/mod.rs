//! Battle state of any type: who may know of it, and how it is copied, compared and saved.

mod component;
mod fighter_part;
mod resource;

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt::Debug;

use bevy_ecs::component::{ComponentId, Mutable};
use bevy_ecs::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::component::{ComponentKind, Rows};
pub use self::fighter_part::FighterPartKind;
pub use self::resource::ResourceKind;
use super::Id;
use crate::battle::View;
use crate::battle::view::Viewer;

/// What a component or resource needs in order to be registered.
pub trait State:
    Component<Mutability = Mutable> + Clone + PartialEq + Debug + Serialize + DeserializeOwned
{
}

impl<T: Component<Mutability = Mutable> + Clone + PartialEq + Debug + Serialize + DeserializeOwned>
    State for T
{
}

/// What a side may know of some state under fog. Without fog it knows all but what is `Never` known.
pub enum Known<T> {
    /// A resource; or a component, for as long as the side sees its entity.
    Whole,
    /// The part that this function leaves, if any.
    Partly(fn(&T, Option<Id>, &Viewer) -> Option<T>),
    /// Not even to an onlooker, as with the dice. Only a resource can be kept from every view.
    Never,
}

impl<T> Clone for Known<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Known<T> {}

/// The state as a save holds it, by registered name.
#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    pub entities: BTreeMap<Id, Map<String, Value>>,
    pub resources: Map<String, Value>,
}

/// A view's copy of one resource, or of one component on every entity.
pub trait Slot: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Slot>;
    fn copy_from(&mut self, other: &dyn Slot);
    fn equals(&self, other: &dyn Slot) -> bool;
}

impl<T: Any + Clone + PartialEq + Debug + Send + Sync> Slot for T {
    fn boxed_clone(&self) -> Box<dyn Slot> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, other: &dyn Slot) {
        // Comparing is cheaper than copying what holds text.
        if let Some(other) = (other as &dyn Any)
            .downcast_ref()
            .filter(|other| *other != self)
        {
            self.clone_from(other);
        }
    }

    fn equals(&self, other: &dyn Slot) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

/// One registered type, and all that is ever done with it.
pub trait Kind: Send + Sync {
    fn name(&self) -> &'static str;

    fn state_type(&self) -> TypeId;

    /// Whether it is left out of every view.
    fn is_secret(&self) -> bool {
        false
    }

    /// Adds its slot to the view of a battle that has yet to begin.
    fn add_fresh(&self, _view: &mut View) {}

    /// Copies into `view` what the viewer knows of it.
    fn redact(&self, _viewer: &Viewer, _view: &mut View) {}

    /// Gives the combatants that a side's view left it out for what they began with.
    fn fill_in(&self, _view: &mut View) {}

    /// Copies it into a snapshot, if it is something that views leave out.
    fn read_secret(&self, _world: &World, _snapshot: &mut View) {}

    fn forget_secret(&self, _view: &mut View) {}

    fn save(&self, view: &View, saved: &mut Saved);

    /// What the save does not mention stays as a battle begins, so older saves need no migration for it.
    fn load(&self, saved: &Saved, view: &mut View) -> serde_json::Result<()>;

    fn link(&self, world: &mut World) -> (ComponentId, Box<dyn Link>);
}

/// Carries one registered type between one world and views.
pub trait Link: Send + Sync {
    /// Must be called before `read` whenever commands have run, which may have changed any entity.
    fn follow_archetypes(&mut self, world: &World);

    fn read(&mut self, world: &World, view: &mut View);

    /// `current` is the world as it stands.
    fn write(&mut self, world: &mut World, current: &View, wanted: &View);
}

fn to_json(state: &impl Serialize) -> Value {
    serde_json::to_value(state).expect("state is plain data")
}
