//! The squares that known enemies threaten, while the player has asked to see them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::preview;
use crate::battle::{Threat, View};
use crate::game::art::Pattern;
use crate::game::board::{BoardView, Depth, Markers, Stroke};
use crate::game::frame::Egui;
use crate::game::play::Session;
use crate::game::play::controls::Controls;
use crate::game::theme::BAD;
use crate::game::worker::Worker;
use crate::grid::{Area, Square};
use crate::jobs::Job;
use crate::level::SideId;

#[derive(Clone, Copy, PartialEq)]
pub struct ThreatQuery {
    revision: u64,
    area: Area,
}

#[derive(Serialize, Deserialize)]
pub struct FindThreats {
    pub view: View,
    pub side: SideId,
    pub area: Area,
}

impl Job for FindThreats {
    type Output = Vec<Threat>;

    fn run(self) -> Vec<Threat> {
        preview::threats_to(&self.view, self.side, self.area)
    }
}

pub fn mark(
    session: Res<Session>,
    controls: Res<Controls>,
    board: Res<BoardView>,
    egui: Res<Egui>,
    mut markers: Markers,
    mut worker: Local<Worker<ThreatQuery, Vec<Threat>>>,
    mut drawn: Local<Option<ThreatQuery>>,
) {
    /// Only the part of the map on screen is worked out. It is rounded to blocks of this many squares, so that a pan
    /// seldom needs new work.
    const BLOCK: i32 = 32;
    let Some(side) = session
        .own_decider()
        .filter(|_| controls.shows_threats)
        .map(|me| me.side())
    else {
        return;
    };
    let map = session.view.map();
    let Area { from, to } = board.showing(map);
    let block_of = |square: Square, end: i32| {
        Square::new(
            square.x / BLOCK * BLOCK + end,
            square.y / BLOCK * BLOCK + end,
        )
    };
    let area = Area {
        from: block_of(from, 0),
        to: block_of(to, BLOCK - 1),
    }
    .within(map.area());
    let question = ThreatQuery {
        revision: session.revision,
        area,
    };
    let work = || FindThreats {
        view: session.view.clone(),
        side,
        area,
    };
    let Some(threats) = worker.ask(&egui, &question, work) else {
        return;
    };
    markers.lay_if(
        drawn.replace(question) != Some(question),
        Depth::Threats,
        |pen| {
            let at = |square| threats[map.index(square)];
            pen.region(
                area,
                |square| at(square) == Threat::Now,
                Pattern::Stripes,
                BAD,
                0.2,
            );
            pen.region(
                area,
                |square| at(square) == Threat::AfterMoving,
                Pattern::Pinstripes,
                BAD,
                0.4,
            );
            pen.outline(
                area,
                |square| at(square) != Threat::None,
                Stroke::thin(BAD).faded(0.6),
            );
        },
    );
}
