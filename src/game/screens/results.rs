//! Counts a battle's result towards the player's victories or the skirmish's score.

use bevy::prelude::*;

use super::skirmish::SkirmishSeries;
use super::start::GameMode;
use crate::game::frame::Phase;
use crate::game::play::{LocalBattle, Session};
use crate::game::shared::Shared;
use crate::game::victories::Victories;

/// This resource exists until the result of the battle on screen has been counted.
#[derive(Resource)]
pub struct UncountedResult;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        count
            .run_if(resource_exists::<UncountedResult>)
            .in_set(Phase::Store),
    );
}

/// Counts the result once the battle is over. A voyage takes its result from the save instead, so that closing the
/// window cannot lose it.
fn count(
    mut shared: Shared,
    session: Res<Session>,
    host: Res<LocalBattle>,
    game_mode: Res<GameMode>,
    mut series: ResMut<SkirmishSeries>,
) {
    let Some(outcome) = host.battle().outcome() else {
        return;
    };
    shared.commands.remove_resource::<UncountedResult>();
    match *game_mode {
        GameMode::Single => {
            let marked = Victories::mark_battle(&shared.folders, &session);
            shared.report(marked);
        }
        GameMode::Skirmish => series.count(outcome.winners(session.level())),
        GameMode::Voyage { .. } | GameMode::Online => {}
    }
}
