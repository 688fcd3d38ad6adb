//! The lab plays many battles and reports statistics about them.
//!
//! An [`Experiment`] asks a question about [`Variant`]s of a level and produces [`Results`]. A
//! [`page::Page`] presents those results, and the terminal, the window and the HTML report all draw
//! that same page.

mod as_pairs;
mod command;
mod compare;
mod counters;
mod dispatch;
mod executor;
mod experiment;
mod expert_check;
pub mod explain;
mod file;
mod findings;
mod heat;
pub mod html;
mod measure;
pub mod page;
mod participation;
#[cfg(feature = "game")]
pub mod parts;
mod players;
mod progress;
mod recorder;
mod results;
mod runaways;
mod runner;
pub mod statistics;
pub mod summary;
pub mod sweep;
mod tally;
#[cfg(test)]
mod tests;
pub mod tune;
mod unused_rules;
mod variant;
mod vary;

pub use experiment::{Batch, Experiment, ExperimentError, ExperimentKind};
pub use expert_check::default_expert_games;
pub use file::LabFile;
pub use heat::{Heat, HeatMaps, heat_colour};
#[cfg(feature = "game")]
pub use measure::Measure;
pub use players::Players;
pub use progress::Progress;
pub use recorder::heat_maps;
pub use results::{Answer, Results};
pub use runner::{LevelSetup, Study, play_out};
pub use tally::Tally;
pub use variant::{LevelArguments, Variant};
pub use vary::{Values, VariedField};
