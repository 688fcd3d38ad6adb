//! Doors, consoles, cargo, canisters and panes: what state each is in, and what it makes of its square.
//!
//! They are one resource, and not a thing each, because a chain may change a thousand of them one after
//! another, and a table of them is copied far more quickly than as many entities are read.

mod damage;
mod loose;
mod memory;
mod panes;
mod using;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::damage::{AttackObject, Destroyed, NextSequel, Sequel, check_attack};
pub use self::panes::Breached;
pub use self::using::{ConsoleUsed, DoorMoved, MoveDoor, UseConsole, UseDoor};
use super::gravity::FASTEST;
use super::wounds::Credit;
use crate::battle::View;
use crate::battle::engine::{Known, Registry};
use crate::grid::{Offset, Square, Terrain};
use crate::level::{Level, Object, ObjectId, ObjectKind};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource(
            "objects",
            Known::Partly(memory::known_objects),
            Objects::fresh,
        )
        .add_invariant(is_sound);
    damage::plugin(registry);
    loose::plugin(registry);
    memory::plugin(registry);
    panes::plugin(registry);
    using::plugin(registry);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectState {
    pub at: Square,
    /// Nothing for one that cannot be harmed.
    pub hp: i32,
    /// Destroyed or lost in the void; or, in a side's view, no longer where the side last saw it.
    pub gone: bool,
    pub open: bool,
    pub drift: Offset,
    /// Who last added to its drift.
    pub pushed_by: Option<Credit>,
}

impl ObjectState {
    pub fn fresh(object: &Object) -> Self {
        Self {
            at: object.start,
            hp: object.hp().unwrap_or(0),
            gone: false,
            open: object.door().is_some_and(|door| door.open),
            drift: Offset::ZERO,
            pushed_by: None,
        }
    }

    pub fn is_drifting(&self) -> bool {
        self.drift != Offset::ZERO
    }

    /// The same object, taken off the board.
    pub fn removed(self) -> Self {
        Self {
            gone: true,
            drift: Offset::ZERO,
            ..self
        }
    }

    /// Its square, and what that counts as. `None` if it is in nobody's way.
    pub fn obstacle(&self, object: &Object) -> Option<(Square, Terrain)> {
        let terrain = match object.kind {
            _ if self.gone || self.open => return None,
            ObjectKind::Door(_) => Terrain::Wall,
            ObjectKind::Pane(_) => Terrain::Pane,
            ObjectKind::Console(_) | ObjectKind::Cargo(_) | ObjectKind::Canister(..) => {
                Terrain::Block
            }
        };
        Some((self.at, terrain))
    }

    fn could_be(&self, object: &Object, level: &Level) -> bool {
        let is_in_place = self.at == object.start && !self.is_drifting();
        level.map.contains(self.at)
            && (0..=object.hp().unwrap_or(0)).contains(&self.hp)
            && (self.gone || self.hp > 0 || object.hp().is_none())
            && (object.door().is_some() || !self.open)
            && (object.mass().is_some() || is_in_place)
            && self.drift.is_within(FASTEST)
            && self.pushed_by.is_none_or(|credit| credit.is_of(level))
    }
}

/// In listed order.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objects(Vec<ObjectState>);

impl Objects {
    fn fresh(level: &Level) -> Self {
        Self(level.objects.iter().map(ObjectState::fresh).collect())
    }

    fn could_be_of(&self, level: &Level) -> bool {
        let mut states = self.0.iter().zip(&level.objects);
        self.0.len() == level.objects.len()
            && states.all(|(state, object)| state.could_be(object, level))
    }
}

impl Index<ObjectId> for Objects {
    type Output = ObjectState;

    fn index(&self, id: ObjectId) -> &ObjectState {
        &self.0[id.index()]
    }
}

impl IndexMut<ObjectId> for Objects {
    fn index_mut(&mut self, id: ObjectId) -> &mut ObjectState {
        &mut self.0[id.index()]
    }
}

/// A step that follows every change to an object.
struct ObjectChanged(ObjectId);

fn is_sound(view: &View) -> bool {
    let mut taken: BTreeSet<_> = view.standing().map(|fighter| fighter.at()).collect();
    let mut obstacles = view.objects().filter(|(_, state)| !state.open);
    view.resource::<Objects>().could_be_of(view.level())
        && obstacles.all(|(_, state)| taken.insert(state.at))
}

impl View {
    /// In listed order, those that are gone too.
    #[inline]
    pub fn object_states(&self) -> &[ObjectState] {
        if self.level().objects.is_empty() {
            &[]
        } else {
            &self.resource::<Objects>().0
        }
    }

    /// Those that are not gone.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &ObjectState)> {
        (0..)
            .map(ObjectId)
            .zip(self.object_states())
            .filter(|(_, state)| !state.gone)
    }

    /// `None` if it is gone.
    pub fn object(&self, id: ObjectId) -> Option<&ObjectState> {
        self.object_states()
            .get(id.index())
            .filter(|state| !state.gone)
    }

    /// Something in an open doorway comes before the door.
    pub fn object_at(&self, square: Square) -> Option<ObjectId> {
        let terrain = self.map().at(square);
        let is_bare = terrain == self.map().deck().at(square);
        if is_bare && !terrain.is_walkable() {
            return None;
        }
        // Only an open door leaves its square as it is.
        let is_there =
            |state: &ObjectState| state.at == square && state.open == is_bare && !state.gone;
        let place = self.object_states().iter().position(is_there)?;
        Some(ObjectId(place as u16))
    }

    pub(in crate::battle) fn suppose_object(&mut self, id: ObjectId, state: ObjectState) {
        self.resource_mut::<Objects>()[id] = state;
        self.follow_ground();
    }
}
