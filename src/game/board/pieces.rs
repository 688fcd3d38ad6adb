//! Objects on the board: an entity each, with a child for each part of its picture.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::contents::ShownBoard;
use super::coordinates::centre;
use super::figures::{health_bar, trail};
use super::picture::{to_world, update_sprites};
use super::{Depth, Picture};
use crate::battle::ObjectState;
use crate::game::art::{Cell, looks};
use crate::game::frame::Phase;
use crate::game::theme::BAD;
use crate::grid::{Offset, Square};
use crate::level::{Level, ObjectId};

const PARTS: usize = 5;

#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Piece {
    pub id: ObjectId,
    /// The object as the last view showed it, updated by the events that have been shown since.
    pub state: ObjectState,
    /// How far the object is from the centre of its square, while it is shown sliding.
    pub offset: Vec2,
    /// How strongly the object shows a hit, from 0 to 1.
    pub hurt: f32,
    /// For a door or pane, whether its wall runs from north to south.
    runs_north_south: bool,
}

impl Piece {
    pub fn place(&self) -> Vec2 {
        centre(self.state.at) + self.offset
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        sync_pieces
            .run_if(resource_changed::<ShownBoard>)
            .in_set(Phase::Stage),
    )
    .add_systems(Update, pose.before(update_sprites).in_set(Phase::Draw));
}

/// Spawns, updates and despawns pieces to match what the board is to show.
fn sync_pieces(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    mut pieces: Query<(Entity, &mut Piece)>,
) {
    let mut wanted: Vec<_> = shown.contents().map_or(Vec::new(), |shown| {
        let level = shown.board.level();
        let set_in_walls = level
            .objects
            .iter()
            .filter(|object| object.door().is_some() || object.is_pane());
        let gaps = set_in_walls.map(|object| object.start).collect();
        let piece = |(id, &state): (u16, &ObjectState)| {
            Some(Piece {
                id: ObjectId(id),
                state,
                offset: Vec2::ZERO,
                hurt: 0.0,
                runs_north_south: gaps_run_north_south(level, &gaps, state.at),
            })
        };
        (0..).zip(&shown.objects).map(piece).collect()
    });
    for (entity, mut piece) in &mut pieces {
        match wanted.get_mut(piece.id.index()).and_then(Option::take) {
            Some(now) => *piece = now,
            None => commands.entity(entity).despawn(),
        }
    }
    for piece in wanted.into_iter().flatten() {
        commands.spawn((piece, Children::spawn(vec![Picture::HIDDEN; PARTS])));
    }
}

/// Works out which way a door or pane runs, so that it faces the floor beside it. `gaps` are the squares of all doors
/// and panes.
fn gaps_run_north_south(level: &Level, gaps: &BTreeSet<Square>, at: Square) -> bool {
    let is_floor = |square: &Square| level.map.at(*square).is_walkable() && !gaps.contains(square);
    let floor_along = |step: Offset| [at + step, at + -step].into_iter().filter(is_floor).count();
    gaps.contains(&at) && floor_along(Offset(1, 0)) > floor_along(Offset(0, 1))
}

fn pose(
    shown: Res<ShownBoard>,
    mut pieces: Query<(&Piece, &mut Transform, &Children), Changed<Piece>>,
    mut pictures: Query<&mut Picture>,
) {
    let Some(shown) = shown.contents() else {
        return;
    };
    for (piece, mut transform, children) in &mut pieces {
        transform.translation = to_world(piece.place(), piece.place().y * 0.02);
        let parts = parts(shown.board.level(), piece);
        for (order, (&child, part)) in children.into_iter().zip(parts).enumerate() {
            if let Ok(mut picture) = pictures.get_mut(child) {
                picture.set_if_neq(Picture {
                    z: Depth::Objects.z() + order as f32 * 1e-3,
                    ..part
                });
            }
        }
    }
}

/// Returns the picture of an undamaged object, relative to the centre of its square.
pub fn object_picture(level: &Level, id: ObjectId) -> Picture {
    let (cell, tint) = looks::object(level, level.object(id));
    Picture::new(cell, Vec2::ZERO, 1.0).tinted(tint)
}

/// Returns a piece's pictures, relative to the centre of its square.
fn parts(level: &Level, piece: &Piece) -> [Picture; PARTS] {
    let object = level.object(piece.id);
    let state = piece.state;
    let turn = if piece.runs_north_south {
        FRAC_PI_2
    } else {
        0.0
    };
    let plain = |cell| Picture::new(cell, Vec2::ZERO, 1.0);
    let is_locked = object.door().is_some_and(|door| door.locked);
    let body = match state {
        ObjectState { gone: true, .. } if object.is_pane() => plain(Cell::BROKEN_PANE).turned(turn),
        ObjectState {
            gone: true, hp: 0, ..
        } => plain(Cell::WRECKAGE).faded(0.8),
        ObjectState { gone: true, .. } => Picture::HIDDEN,
        ObjectState { open: true, .. } => plain(Cell::OPEN_DOOR).turned(turn),
        _ if is_locked && piece.runs_north_south => plain(Cell::LOCKED_DOOR_NORTH_SOUTH),
        _ => object_picture(level, piece.id).turned(turn),
    };
    let health = object
        .hp()
        .map_or(1.0, |full| state.hp as f32 / full as f32);
    let is_damaged = f32::from(health < 1.0 && !state.gone);
    let [bar, left] = health_bar(health).map(|part| part.faded(is_damaged));
    let cracks = plain(Cell::CRACKS).faded(is_damaged * f32::from(!state.open));
    [
        trail(state.drift),
        body.tinted(body.colour.lerp_to_gamma(BAD, piece.hurt)),
        cracks,
        bar,
        left,
    ]
}
