//! Many battles, and their statistics.

pub mod report;
mod runner;
pub mod statistics;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;

pub use runner::{Progress, Study, play_out};
pub use sweep::Sweep;
pub use tally::{Findings, Heat};
