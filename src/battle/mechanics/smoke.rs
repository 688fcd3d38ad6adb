//! Smoke. A grenade with `smoke: N` fills the squares that its blast reaches until the end of the Nth round,
//! counting this one. The board turns each cloud into haze, so sight, previews and the computer never mention smoke.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{SmokeCleared, SmokeSpread};
use crate::battle::model::Cause;
use crate::battle::queries::blasts;
use crate::battle::state::{Cloud, Discovered, SpawnOrder};
use crate::battle::steps::{Blast, Tell};
use crate::grid::Square;
use crate::level::SideSet;

pub fn spread(
    OnStep(blast, view, _, agenda): OnStep<Blast>,
    clouds: Query<&SpawnOrder>,
    mut commands: Commands,
) {
    let grenade = blast.grenade(view);
    let at = blast.at;
    let last_round = view.round().max(1) + grenade.smoke - 1;
    let squares: Arc<[Square]> = blasts::blast_squares(view, at, grenade.radius).collect();
    let throwers = match blast.origin {
        Cause::Attack { who, .. } => view.level().team(view[who].side()),
        Cause::Indirect(_) => SideSet::default(),
    };
    commands.spawn((
        Cloud {
            at,
            squares: squares.clone(),
            last_round,
        },
        Discovered(throwers),
        SpawnOrder(clouds.iter().max().map_or(0, |last| last.0 + 1)),
    ));
    // The event is logged in a later step, because the other sides learn of the cloud only if they turn out to see it.
    agenda.add(Tell(
        SmokeSpread {
            at,
            squares,
            last_round,
        }
        .into(),
    ));
}

pub fn clear(
    OnStep(_, view, mut log, _): OnStep,
    clouds: Query<(Entity, &Cloud, &SpawnOrder)>,
    mut commands: Commands,
) {
    for (entity, &Cloud { at, last_round, .. }, _) in clouds.iter().sort::<&SpawnOrder>() {
        if last_round <= view.round() {
            log.tell(SmokeCleared { at, last_round });
            commands.entity(entity).despawn();
        }
    }
}
