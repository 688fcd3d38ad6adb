//! Squares, distance, lines, sight and paths.

mod map;
mod path;
mod sight;
mod square;

pub use map::{Map, Terrain};
pub use path::{Path, Reach, WalkCosts};
pub use sight::{Outlook, Sightline};
pub use square::{Area, Offset, Square};
