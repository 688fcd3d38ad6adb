//! Smoke. A grenade with `smoke: N` fills the squares that its blast reaches until the end of the Nth
//! round, this one included.
//!
//! A cloud is a thing on the board that obstructs as haze. That is all that sight, fog, previews, saves,
//! undo and the computer need to know of it, so none of them mentions smoke.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::fog::Discovered;
use super::grenades::Blast;
use crate::battle::board::{Footprint, Obstruction};
use crate::battle::engine::{Known, On, Registry, Things};
use crate::battle::event::{Report, Tell};
use crate::battle::schedule::{RoundEnd, Stage};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, View};
use crate::grid::Square;

pub fn plugin(registry: &mut Registry) {
    registry
        .register_thing_component::<Smoke>("smoke", Known::Whole)
        .add_invariant(|view| view.clouds().all(|cloud| view.map().contains(cloud.at)))
        .add_system_if(Stage::Linger, spread, |blast: &Blast, view| {
            blast.grenade(view).smoke > 0
        })
        .add_system_if(Stage::Linger, clear, |_, view| {
            !view.all::<Smoke>().is_empty()
        });
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Smoke {
    /// Where the grenade went off.
    at: Square,
    last_round: i32,
}

/// A cloud, as it was when it spread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SmokeSpread {
    pub at: Square,
    pub squares: Arc<[Square]>,
    /// It clears at the end of this round.
    pub last_round: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SmokeCleared {
    pub at: Square,
    pub last_round: i32,
}

impl Report for SmokeSpread {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(knows_of(
            viewer,
            &Smoke {
                at: self.at,
                last_round: self.last_round,
            },
        ))
    }
}

impl Report for SmokeCleared {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(knows_of(
            viewer,
            &Smoke {
                at: self.at,
                last_round: self.last_round,
            },
        ))
    }
}

fn knows_of(viewer: &Viewer, wanted: &Smoke) -> bool {
    viewer
        .whole
        .all::<Smoke>()
        .iter()
        .any(|(cloud, smoke)| smoke == wanted && viewer.sees_entity(*cloud))
}

fn spread(
    On {
        step: blast,
        view,
        agenda,
        ..
    }: On<Blast>,
    mut things: Things,
) {
    let grenade = blast.grenade(view);
    let at = blast.at;
    let last_round = view.round().max(1) + grenade.smoke - 1;
    let squares: Arc<[Square]> = view.blast_squares(at, grenade.radius).collect();
    let thrower = blast
        .attack
        .ordered_mode()
        .map(|_| view[blast.attack.who].side());
    let known_to_thrower = Discovered::by(
        thrower
            .into_iter()
            .flat_map(|side| view.level().team(side).iter()),
    );
    things.spawn((
        Smoke { at, last_round },
        Footprint(squares.clone()),
        Obstruction::Haze,
        known_to_thrower,
    ));
    // Told afterwards, since the other sides hear of it only if they can see it.
    agenda.add(Tell(
        SmokeSpread {
            at,
            squares,
            last_round,
        }
        .into(),
    ));
}

fn clear(On { view, mut log, .. }: On<RoundEnd>, mut things: Things) {
    for &(cloud, Smoke { at, last_round }) in view.all::<Smoke>() {
        if last_round <= view.round() {
            log.tell(SmokeCleared { at, last_round });
            things.despawn(cloud);
        }
    }
}

impl View {
    pub fn clouds(&self) -> impl Iterator<Item = SmokeSpread> {
        self.all::<Smoke>()
            .iter()
            .map(|&(cloud, Smoke { at, last_round })| {
                let squares = self
                    .get::<Footprint>(cloud)
                    .map(|footprint| footprint.0.clone());
                SmokeSpread {
                    at,
                    squares: squares.unwrap_or_default(),
                    last_round,
                }
            })
    }
}
