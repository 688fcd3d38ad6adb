//! A voyage is a campaign of battles with one crew.
//!
//! A [`Script`] is what a designer writes. A [`Voyage`] is one playthrough of a script, which
//! cycles through the [`Stage`]s. `port` has what can be done between battles, `boarding` builds
//! each battle's level, and `battle_results` applies its result. The window and the `autopilot`
//! both play a voyage through those methods alone.

pub mod autopilot;
mod battle_results;
mod boarding;
mod chart;
mod crew;
#[cfg(any(test, feature = "game"))]
mod duties;
mod events;
mod file_format;
mod finale;
mod injury;
mod market;
pub mod news;
mod port;
mod roster;
#[cfg(any(test, feature = "game"))]
mod save_file;
pub mod script;
mod state;
#[cfg(test)]
mod tests;

pub use self::chart::{Chart, Stop};
pub use self::crew::CrewMember;
pub use self::injury::Injury;
pub use self::market::Market;
pub use self::news::News;
pub use self::script::{Difficulty, Script};
pub use self::state::{Stage, Visit, Voyage};
