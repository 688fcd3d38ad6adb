//! Reads, checks, edits and writes levels.
//!
//! Text is parsed into a [`Node`] tree, which `--set` and the workbench edit, and is read from there
//! into a [`Level`]. Every way of making a level goes through that one reader.
//!
//! Each of these parts uses only those above it:
//!
//! - `document` holds RON text, the tree of nodes, and the problems found in them.
//! - `model` and `formula` hold the plain data of a level, and the formulas of its house rules.
//! - `read` turns a document into a level, and finds its errors and warnings.
//! - `edit` changes, writes and compares documents.
//! - `squad` builds and prices squads.
//! - `load` applies packs, squads and `--set` to a file as it is read.
//! - `known` takes the secrets out of a level, so that a server can send it to a player.
//! - `as_text` serialises a level for a background job.

pub mod as_text;
mod document;
mod edit;
pub mod formula;
mod known;
mod load;
mod model;
mod read;
pub mod squad;
#[cfg(test)]
pub mod tests;

#[cfg(feature = "game")]
pub use document::Problem;
pub use document::reader;
pub use document::{
    FileError, Format, MAX_NAME, Node, OpenError, Problems, Shape, Source, display_name, find,
    printable, suggestion, with_plain_blanks,
};
#[cfg(feature = "game")]
pub use edit::paths;
pub use edit::sheet;
pub use edit::{Override, split_assignment};
pub use known::KnownLevel;
pub use load::{Layer, Loaded};
#[cfg(feature = "game")]
pub use model::WeaponSpec;
pub use model::house_rules::{self, HouseRules, RuleId};
pub use model::{
    Behaviour, Body, CarriedWeapon, CombatantId, CombatantSpec, Goal, GoalId, GravityField, Level,
    ListedGoal, Machine, Object, ObjectId, ObjectKind, Profile, Reaction, SIDE_COLOURS, SideColour,
    SideId, SideSet, Theme, WeaponId, WeaponSpecKind, Zone,
};
#[cfg(feature = "game")]
pub use model::{Figure, Portrait};
pub use read::{Pack, deck_rules};
pub use squad::Squad;
