//! The board, as the game, the set-up and the workbench all show it.
//!
//! A screen says what to show through [`BoardSpace`], and draws its own [`Markers`] on top. Positions are in squares,
//! with y growing to the south as on the map. `picture.rs` converts them to Bevy's coordinates.

mod camera;
mod contents;
mod coordinates;
pub mod figures;
pub mod labels;
mod lights;
mod markers;
pub mod markings;
mod picture;
pub mod pieces;
pub mod smoke;
mod tiles;
pub mod tiling;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use self::camera::{BoardCamera, BoardView, Hover};
pub use self::contents::{Contents, ShownBoard, Source};
pub use self::coordinates::{centre, square_at, vector};
pub use self::markers::{Markers, Pen, Stroke};
pub use self::picture::{Depth, Picture};
use super::egui::Ui;
use super::frame::Phase;
use crate::battle::{Board, CombatantState, ObjectState};
use crate::level::{Level, SideSet};

#[cfg(test)]
pub use self::picture::Texture;

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownBoard>()
        .add_plugins((
            camera::plugin,
            tiles::plugin,
            lights::plugin,
            markings::plugin,
            smoke::plugin,
            figures::plugin,
            pieces::plugin,
            markers::plugin,
            picture::plugin,
            labels::plugin,
        ))
        .add_systems(
            Update,
            clear_if_unclaimed.in_set(Phase::Camera).before(camera::aim),
        );
}

#[derive(SystemParam)]
pub struct BoardSpace<'w> {
    pub view: ResMut<'w, BoardView>,
    shown: ResMut<'w, ShownBoard>,
}

impl BoardSpace<'_> {
    /// Gives the board the space that is left in `ui`. `contents` is called only if the source has changed.
    pub fn show(&mut self, ui: &mut Ui, source: Source, contents: impl FnOnce() -> Contents) {
        self.view.claim(ui);
        if self
            .shown
            .0
            .as_ref()
            .is_none_or(|shown| shown.source != source)
        {
            self.shown.0 = Some(contents());
        }
    }

    pub fn show_level(&mut self, ui: &mut Ui, level: &Arc<Level>, with_combatants: bool) {
        self.show_sides(
            ui,
            level,
            level.side_ids().filter(|_| with_combatants).collect(),
        );
    }

    /// Shows a level with the combatants of some sides. It leaves out anyone whom a broken level has placed off the
    /// map.
    pub fn show_sides(&mut self, ui: &mut Ui, level: &Arc<Level>, sides: SideSet) {
        if self
            .shown
            .0
            .as_ref()
            .is_some_and(|shown| !Arc::ptr_eq(shown.board.level(), level))
        {
            self.shown.0 = None;
        }
        let source = Source::Level(sides);
        let combatants = level
            .combatant_ids()
            .map(|id| CombatantState::fresh(level, id));
        self.show(ui, source, || Contents {
            source,
            board: Board::new(level.clone()),
            zones: level.zones.clone(),
            combatants: combatants
                .filter(|combatant| {
                    sides.contains(combatant.side()) && level.map.contains(combatant.at())
                })
                .collect(),
            objects: level.objects.iter().map(ObjectState::fresh).collect(),
            active: None,
            in_sight: None,
        });
    }
}

fn clear_if_unclaimed(mut view: ResMut<BoardView>, mut shown: ResMut<ShownBoard>) {
    if !view.take_claim() && shown.0.is_some() {
        shown.0 = None;
    }
}
