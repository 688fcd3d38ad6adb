//! Changes to the ship's gravity and terrain. Every side knows the ship, under fog too, and so hears of these.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::View;
use crate::battle::board::{GravityZone, TerrainChanges};
use crate::battle::engine::{Id, On, Registry};
use crate::battle::event::Report;
use crate::battle::schedule::Stage;
use crate::grid::{Area, Square, Terrain};
use crate::rules::Decimal;

pub fn plugin(registry: &mut Registry) {
    registry
        .add_system(Stage::Resolve, change_gravity)
        .add_system(Stage::Resolve, change_terrain);
}

/// Each of these is also the step that asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GravityChanged {
    /// A place in the level's list.
    pub zone: usize,
    pub g: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainChanged {
    pub from: Square,
    pub to: Square,
    pub terrain: Terrain,
}

impl Report for GravityChanged {}

impl Report for TerrainChanged {}

fn change_gravity(
    On {
        step,
        view,
        mut log,
        ..
    }: On<GravityChanged>,
    mut zones: Query<(&Id, &mut GravityZone)>,
) {
    let wanted = view.all::<GravityZone>().get(step.zone).map(|(id, _)| id);
    for (_, mut zone) in zones
        .iter_mut()
        .filter(|(id, zone)| Some(*id) == wanted && zone.0.g != step.g)
    {
        zone.0.g = step.g;
        log.tell(*step);
    }
}

fn change_terrain(
    On {
        step,
        view,
        mut log,
        ..
    }: On<TerrainChanged>,
    mut changes: ResMut<TerrainChanges>,
) {
    let squares = Area::between(step.from, step.to).squares();
    let mut squares = squares
        .filter(|&at| can_become(view, at, step.terrain))
        .peekable();
    if squares.peek().is_none() {
        return;
    }
    let all: BTreeMap<_, _> = changes
        .0
        .iter()
        .copied()
        .chain(squares.map(|at| (at, step.terrain)))
        .collect();
    changes.0 = all.into_iter().collect();
    log.tell(*step);
}

/// Nobody is walled up, and an object keeps its floor unless that opens on the void.
fn can_become(view: &View, at: Square, terrain: Terrain) -> bool {
    let is_free_to_change = || match (terrain, view.object_at(at)) {
        (Terrain::Void, _) => true,
        (_, Some(object)) => terrain == Terrain::Floor && !view.level().object(object).is_pane(),
        (Terrain::Wall, None) => view.occupant(at).is_none(),
        (_, None) => true,
    };
    view.map().deck().at(at) != terrain && is_free_to_change()
}
