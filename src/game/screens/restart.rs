//! Starts the battle on screen again, as a rematch or as a replay.

use bevy::prelude::*;

use super::autosave;
use super::results::UncountedResult;
use super::start::{GameMode, PendingBattle};
use crate::battle::PlayerSetup;
use crate::game::play::{Session, timeline};
use crate::game::save_file;
use crate::game::shared::Shared;
use crate::game::states::BattleState;

/// Starts the same level again, with other dice.
pub fn rematch(shared: &mut Shared, session: &Session, table: PlayerSetup, game_mode: GameMode) {
    let pending = PendingBattle {
        level: session.level().clone(),
        seed: shared.seeds.draw(),
        table,
        game_mode,
    };
    save_file::leave(shared, |shared| {
        pending.launch(shared);
        shared.go(BattleState::Playing);
    });
}

/// Plays the battle on screen from its start, on a timeline.
pub fn review(world: &mut World) {
    autosave::end(world);
    world.remove_resource::<UncountedResult>();
    world
        .run_system_cached(timeline::watch)
        .expect("a battle is on screen");
}
