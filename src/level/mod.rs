//! The RON format of levels: the catalogue, validation, error messages and `--set`.
//!
//! Text is parsed into a [`Node`] tree, which `--set` and the workbench edit, and read from there
//! into a [`Level`]. Every way of making a level goes through that one reader.

mod catalogue;
mod combatant;
mod gravity;
mod looks;
mod model;
mod node;
mod object;
mod problem;
mod read;
mod reader;
mod set;
pub mod sheet;
mod sides;
mod source;
mod syntax;
#[cfg(test)]
pub mod tests;
mod warnings;
mod write;

pub use catalogue::{Arm, ArmId, ArmKind, display_name};
pub use combatant::{Carried, Combatant, CombatantId, Profile, Reaction};
pub use gravity::{GravityField, Zone};
pub use looks::{Figure, Portrait, Theme};
pub use model::{Goal, Header, Level, Side, SideId};
pub use node::{Node, Shape};
pub use object::{Body, Object, ObjectId, ObjectKind};
pub use problem::{Problem, Problems, printable, suggestion};
pub use set::Override;
pub use source::{Loaded, Source};
