//! Starts the battle on screen again, as a rematch or as a replay.

use bevy::prelude::*;

use super::autosave;
use super::contest::Undecided;
use super::start::{Contest, Fixture};
use crate::battle::Table;
use crate::game::play::{Session, timeline};
use crate::game::save_file;
use crate::game::shared::Shared;
use crate::game::states::BattleState;

/// Starts the same level again, with other dice.
pub fn rematch(shared: &mut Shared, session: &Session, table: Table, contest: Contest) {
    let fixture = Fixture {
        level: session.level().clone(),
        seed: shared.seeds.draw(),
        table,
        contest,
    };
    save_file::leave(shared, |shared| {
        fixture.launch(shared);
        shared.go(BattleState::Playing);
    });
}

/// Plays the battle on screen from its start, on a timeline.
pub fn review(world: &mut World) {
    autosave::end(world);
    world.remove_resource::<Undecided>();
    world
        .run_system_cached(timeline::watch)
        .expect("a battle is on screen");
}
