//! Draws a heat map's colours on the board.

use bevy::prelude::*;

use super::heat_map::HeatMap;
use crate::game::art::Pattern;
use crate::game::board::{BoardView, Depth, Markers, ShownBoard};
use crate::game::frame::Phase;
use crate::game::theme::{TEXT, rgb};
use crate::game::workbench::state::{Tab, Workbench};
use crate::grid::Area;
use crate::lab::heat_colour;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.run_if(in_state(Tab::Lab).or_else(in_state(Tab::Testers)))
            .in_set(Phase::Act),
    );
}

fn draw(
    workbench: Res<Workbench>,
    tab: Res<State<Tab>>,
    shown: Res<ShownBoard>,
    board: Res<BoardView>,
    mut markers: Markers,
) {
    let HeatMap { rates, most, .. } = match **tab {
        Tab::Testers => &workbench.testers.heat_map,
        _ => &workbench.lab.heat_map,
    };
    let Some(shown) = shown.contents().filter(|_| !rates.is_empty()) else {
        return;
    };
    let map = shown.board.map();
    markers.lay(Depth::Ground, |pen| {
        for square in board.showing(map).squares() {
            if let Some(rate) = rates.get(&map.index(square)) {
                pen.fill(
                    Area::around(square, 0),
                    Pattern::Solid,
                    rgb(heat_colour(rate / most)),
                    0.9,
                );
            }
        }
    });
    if let Some(square) = board.hovered {
        let rate = rates.get(&map.index(square)).unwrap_or(&0.0);
        markers.lay(Depth::Above, |pen| {
            pen.label_above(square, format!("{rate:.1}"), TEXT)
        });
    }
}
