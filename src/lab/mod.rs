//! The lab plays many battles and reports statistics about them.
//!
//! An [`Experiment`] asks a question about [`Variant`]s of a level and produces [`Results`]. A
//! [`page::Page`] presents those results, and the terminal, the window and the HTML report all draw
//! that same page.

mod command;
pub mod compare;
mod experiment;
pub mod explain;
mod findings;
mod heat;
pub mod html;
pub mod page;
mod participation;
mod players;
mod progress;
mod runaways;
mod runner;
pub mod statistics;
pub mod summary;
pub mod sweep;
mod tally;
#[cfg(test)]
mod tests;
pub mod tune;
mod variant;
mod vary;
mod watcher;

pub use experiment::{Answer, Batch, Experiment, Fault, Question, Results};
pub use heat::{Heat, HeatMaps, heat_colour};
pub use players::Players;
pub use progress::Progress;
pub use runner::{Study, Version, play_out};
pub use tally::Tally;
pub use variant::{Recipe, Variant};
pub use vary::{Values, Vary};
