//! Scorch marks and bullet holes. They are read from the viewer's log, so they survive a skip, a save and a hand-over.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::gunfire::{Salvo, Strikes};
use super::stage::{EffectStage, TransientEffect};
use crate::battle::events::Exploded;
use crate::battle::{BattleEvent, View};
use crate::game::art::Cell;
use crate::game::board::tiling::wobble;
use crate::game::board::{Depth, Picture, centre};
use crate::game::play::Session;

/// When there are more stains than this, the oldest are removed.
const MOST: usize = 300;

#[derive(Component)]
#[require(TransientEffect)]
struct Stain;

#[derive(Default)]
struct Laid {
    generation: u64,
    /// How much of the log has been read.
    read: usize,
    stains: VecDeque<Entity>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, stain.in_set(EffectStage::Spawn));
}

fn stain(
    mut commands: Commands,
    session: Res<Session>,
    existing: Query<(), With<Stain>>,
    mut laid: Local<Laid>,
) {
    let were_cleared = laid
        .stains
        .front()
        .is_some_and(|&stain| !existing.contains(stain));
    if laid.generation != session.generation || were_cleared {
        *laid = Laid {
            generation: session.generation,
            ..default()
        };
    }
    let log = session.log();
    let news = log
        .iter()
        .skip(laid.read)
        .rev()
        .flat_map(|entry| stains_of(&session.view, &entry.event));
    let news: Vec<_> = news.take(MOST).collect();
    for picture in news.into_iter().rev() {
        laid.stains.push_back(
            commands
                .spawn((Stain, picture.at_depth(Depth::Stains)))
                .id(),
        );
    }
    laid.read = log.len();
    let excess = laid.stains.len().saturating_sub(MOST);
    for stain in laid.stains.drain(..excess) {
        commands.entity(stain).despawn();
    }
}

fn stains_of(view: &View, event: &BattleEvent) -> Vec<Picture> {
    const MOST_SCARS: i32 = 4;
    let level = view.level();
    match *event {
        BattleEvent::Blast(Exploded { weapon, at }) if view.map().at(at).is_walkable() => {
            let width = match level.weapon(weapon).grenade() {
                Some(grenade) if grenade.fragments > 0 => 2.2,
                Some(grenade) if grenade.has_area_effect() => 1.3,
                _ => return Vec::new(),
            };
            vec![Picture::new(Cell::SCORCH, centre(at), width).turned(3.0 * wobble(at.x, at.y))]
        }
        BattleEvent::Attack(ref roll) => {
            let Some(salvo) = Salvo::of_roll(level, roll) else {
                return Vec::new();
            };
            let misses = (salvo.hits..salvo.rounds)
                .take(MOST_SCARS as usize)
                .map(|round| salvo.flight(view.map(), round));
            let scars = misses.filter(|flight| flight.strikes == Strikes::Wall);
            scars
                .map(|flight| Picture::new(Cell::POCK, flight.end, 0.3))
                .collect()
        }
        _ => Vec::new(),
    }
}
