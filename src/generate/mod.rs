//! Generates a ship from a seed, as an ordinary level.
//!
//! A [`Ship`] is built in passes. `floor_plan` lays out its rooms, `hull` and `openings` build its
//! walls, `furniture` fills it, and `spawn_area` and `mission` decide where the sides start and
//! what they must do. Only the first team's part is built, and `symmetry` copies it for the others.
//! `check` plays each ship in turn and keeps the first fair one. The seed determines all of this.

mod check;
mod deck;
mod draft;
mod floor_plan;
mod furniture;
mod handicap;
mod hull;
mod lore;
mod mission;
mod openings;
mod options;
mod ship;
mod spawn_area;
mod symmetry;
#[cfg(test)]
mod tests;

pub use self::check::FairnessStandard;
#[cfg(feature = "game")]
pub use self::check::{Approved, NoFairShip};
pub use self::draft::{Draft, DraftRecipe};
#[cfg(feature = "game")]
pub use self::draft::{Generated, Specification};
pub use self::floor_plan::Size;
pub use self::lore::ship_name;
pub use self::mission::Mission;
pub use self::options::{Options, SideOptions};
pub use self::ship::{Ship, SideSetup};
