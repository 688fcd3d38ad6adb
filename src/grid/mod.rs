//! Provides the grid's geometry: squares, distance, lines, sight and paths.

mod map;
mod path;
mod sight;
mod sightline;
mod square;
mod terrain;

pub use map::Map;
pub use path::{Path, Reach, WalkCosts};
pub use sight::Outlook;
pub use sightline::Sightline;
pub use square::{Area, Offset, Square};
pub use terrain::Terrain;
