//! What the board is to show.

use bevy::prelude::*;

use crate::battle::{Board, CombatantState, ObjectState};
use crate::level::{CombatantId, SideSet, Zone};

/// The contents that the board's entities follow. The resource is marked as changed only when they have changed.
#[derive(Resource, Default)]
pub struct ShownBoard(pub(super) Option<Contents>);

impl ShownBoard {
    pub fn contents(&self) -> Option<&Contents> {
        self.0.as_ref()
    }

    /// Returns the visibility of those entities that are kept even while no board is shown.
    pub(super) fn visibility(&self) -> Visibility {
        match self.0 {
            Some(_) => Visibility::Visible,
            None => Visibility::Hidden,
        }
    }
}

pub struct Contents {
    pub source: Source,
    pub board: Board,
    pub zones: Vec<Zone>,
    pub combatants: Vec<CombatantState>,
    /// The objects, in the order that the level lists them.
    pub objects: Vec<ObjectState>,
    pub active: Option<CombatantId>,
    /// Whether each square is in sight, or `None` when there is no fog.
    pub in_sight: Option<Vec<bool>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A level before its battle begins, with the combatants of these sides.
    Level(SideSet),
    Battle {
        revision: u64,
    },
}
