//! The RON format of levels: the catalogue, validation, error messages and `--set`.
//!
//! Text is parsed into a [`Node`] tree, which `--set` and the workbench edit, and read from there
//! into a [`Level`]. Every way of making a level goes through that one reader.

mod arm;
mod catalogue;
mod combatant;
mod deployment;
mod differences;
mod format;
pub mod formula;
mod goal;
mod gravity;
pub mod house_rules;
mod layer;
mod likeness;
mod looks;
mod model;
mod node;
mod object;
mod pack;
pub mod paths;
mod problem;
mod read;
pub mod reader;
mod rule_sets;
mod set;
pub mod sheet;
mod sides;
mod source;
pub mod squad;
mod syntax;
mod teams;
#[cfg(test)]
pub mod tests;
mod tidy;
mod warnings;
mod write;

pub use arm::{Arm, ArmId, ArmKind};
pub use catalogue::display_name;
pub use combatant::{Behaviour, Carried, Combatant, CombatantId, Profile, Reaction};
pub use format::Format;
pub use goal::{Goal, GoalId, ListedGoal};
pub use gravity::{GravityField, Zone};
pub use house_rules::{HouseRules, RuleId};
pub use layer::Layer;
pub use looks::{Figure, Machine, Portrait, SIDE_COLOURS, SideColour, Theme};
pub use model::{Header, Level, MAX_NAME, Side, SideId};
pub use node::{Node, Shape};
pub use object::{Body, Object, ObjectId, ObjectKind};
pub use pack::Pack;
pub use problem::{Problem, Problems, find, printable, suggestion};
pub use rule_sets::deck_rules;
pub use set::{Override, split_assignment};
pub use source::{Loaded, OpenError, Source};
pub use squad::Squad;
pub use syntax::with_plain_blanks;
pub use teams::{Allegiance, SideSet};
