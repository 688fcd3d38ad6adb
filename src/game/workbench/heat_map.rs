//! The lab's heat map, on the board.

use bevy::prelude::*;

use super::{Tab, Workbench};
use crate::game::art::Pattern;
use crate::game::board::{BoardView, Depth, Markers, ShownBoard};
use crate::game::egui::Color32;
use crate::game::frame::Phase;
use crate::game::theme::TEXT;
use crate::grid::Area;

const COOL: Color32 = Color32::from_rgb(120, 30, 90);
const WARM: Color32 = Color32::from_rgb(245, 110, 40);
const HOT: Color32 = Color32::from_rgb(255, 245, 170);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (shade, count).run_if(in_state(Tab::Lab)).in_set(Phase::Act),
    );
}

fn shade(
    workbench: Res<Workbench>,
    shown: Res<ShownBoard>,
    board: Res<BoardView>,
    mut markers: Markers,
) {
    let Some((counts, shown)) = workbench.lab.heat().zip(shown.contents()) else {
        return;
    };
    let map = shown.board.map();
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    markers.lay(Depth::Ground, |pen| {
        for square in board.showing(map).squares() {
            let Some(&count) = counts.get(map.index(square)).filter(|&&count| count > 0) else {
                continue;
            };
            let share = (count as f32 / most as f32).sqrt();
            let colour = if share < 0.5 {
                COOL.lerp_to_gamma(WARM, 2.0 * share)
            } else {
                WARM.lerp_to_gamma(HOT, 2.0 * share - 1.0)
            };
            pen.fill(
                Area::around(square, 0),
                Pattern::Solid,
                colour,
                (0.1 + 1.3 * share).min(0.85),
            );
        }
    });
}

fn count(
    workbench: Res<Workbench>,
    shown: Res<ShownBoard>,
    board: Res<BoardView>,
    mut markers: Markers,
) {
    let Some((counts, shown)) = workbench.lab.heat().zip(shown.contents()) else {
        return;
    };
    if let Some(square) = board.hovered
        && let Some(count) = counts.get(shown.board.map().index(square))
    {
        markers.lay(Depth::Above, |pen| pen.label_above(square, count, TEXT));
    }
}
