//! Doors, consoles, cargo, canisters and panes. Each is an entity, which stays after the object is destroyed.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::events::Pushed;
use crate::battle::model::{Credit, Stop};
use crate::grid::{Offset, Square, Terrain};
use crate::level::{Level, Object, ObjectId, ObjectKind, SideId};

#[derive(Component, Clone, Copy)]
pub struct ObjectIdentity(pub ObjectId);

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectState {
    pub at: Square,
    /// This is 0 for an object that cannot be harmed.
    pub hp: i32,
    /// Whether the object has been destroyed or lost in the void. In a side's view, it is also true if the object is no
    /// longer where the side last saw it.
    pub gone: bool,
    pub open: bool,
    pub drift: Offset,
    /// Who last added to the object's drift.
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

    pub fn all_fresh(level: &Level) -> Vec<Self> {
        level.objects.iter().map(Self::fresh).collect()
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

    pub fn after(self, pushed: &Pushed) -> Self {
        Self {
            at: pushed.to,
            drift: pushed.drift,
            gone: pushed.stop == Some(Stop::Void),
            ..self
        }
    }

    /// Returns the object's square and the terrain that it counts as, or `None` if it blocks nothing.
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
}

/// Whether a door has been used in this action.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DoorUsed(pub bool);

/// Under fog, each side knows an object as it last saw it. A side's entry is `None` until it has seen some object
/// change.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ObjectMemory(pub [Option<Arc<Vec<ObjectState>>>; Level::MAX_SIDES]);

impl ObjectMemory {
    pub fn known_part(&self, &Observer { side, .. }: &Observer) -> Self {
        let mut part = Self::default();
        part.0[side.index()] = self.0[side.index()].clone();
        part
    }

    pub fn recall(&self, level: &Level, side: SideId, id: ObjectId) -> ObjectState {
        let objects = self.0[side.index()].as_ref();
        objects.map_or_else(
            || ObjectState::fresh(level.object(id)),
            |objects| objects[id.index()],
        )
    }

    pub fn learn(&mut self, level: &Level, side: SideId, id: ObjectId, state: ObjectState) {
        for side in level.team(side).iter() {
            let objects =
                self.0[side.index()].get_or_insert_with(|| Arc::new(ObjectState::all_fresh(level)));
            Arc::make_mut(objects)[id.index()] = state;
        }
    }
}
