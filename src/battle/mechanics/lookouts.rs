//! Under fog, the squares that each side has looked around from. No rule reads them: they are what the
//! computer remembers of its search, and being state, they are saved, undone and forked with the rest.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::View;
use crate::battle::engine::{Battles, Id, Known, On, Registry};
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::view::Viewer;
use crate::grid::Square;
use crate::level::{Level, SideId};

/// Past this many for a side, the oldest is forgotten.
const MOST_LOOKOUTS: usize = 128;

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("lookouts", Known::Partly(Lookouts::known_part), |_| {
            Lookouts::default()
        })
        .add_invariant(is_sound)
        .only_in(Battles::UnderFog, |registry| {
            registry
                .add_system(Stage::React, remember)
                .add_system(Stage::Resolve, forget);
        });
}

/// By side, the newest first. They are shared, since every order copies a side's view.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Lookouts([Option<Arc<[Square]>>; Level::MAX_SIDES]);

impl Lookouts {
    fn known_part(&self, _: Option<Id>, &Viewer { side, .. }: &Viewer) -> Option<Self> {
        let mut part = Self::default();
        part.0[side.index()] = self.0[side.index()].clone();
        Some(part)
    }
}

fn is_sound(view: &View) -> bool {
    view.level().side_ids().all(|side| {
        let squares = view.lookouts(side);
        squares.len() <= MOST_LOOKOUTS && squares.iter().all(|&at| view.map().contains(at))
    })
}

/// An enemy has slipped out of a side's sight, and may go where the side has looked.
pub struct LoseTrack {
    pub side: SideId,
}

fn remember(On { step, view, .. }: On<ActionEnd>, mut lookouts: ResMut<Lookouts>) {
    let me = &view[step.who];
    let earlier = view.lookouts(me.side()).iter().filter(|&&at| at != me.at());
    let squares = std::iter::once(me.at()).chain(earlier.copied());
    lookouts.0[me.side().index()] = Some(squares.take(MOST_LOOKOUTS).collect());
}

fn forget(On { step, .. }: On<LoseTrack>, mut lookouts: ResMut<Lookouts>) {
    lookouts.0[step.side.index()] = None;
}

impl View {
    /// Where a side's members have ended their actions since it last lost sight of an enemy, the newest first.
    pub fn lookouts(&self, side: SideId) -> &[Square] {
        let squares = &self.resource::<Lookouts>().0[side.index()];
        squares.as_deref().unwrap_or_default()
    }
}
