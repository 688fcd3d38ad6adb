//! The board, as the game and the workbench both show it.

mod camera;
mod canvas;
pub mod figures;
pub mod markings;
pub mod smoke;
pub mod tiling;

pub use camera::BoardCamera;
pub use canvas::Canvas;

use super::egui::Pos2;
use crate::grid::Map;

/// Terrain for the tilemap to draw, placed in the window's pixels.
pub struct PlacedTerrain {
    pub map: Map,
    /// The map's top left corner.
    pub corner: Pos2,
    pub square: f32,
}
