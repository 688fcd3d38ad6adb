//! Driftfire, a turn-based skirmish game in which a burst of autofire in microgravity throws the
//! shooter across the deck.
//!
//! The product's interface is its command line and its files. The library only starts it.

mod ai;
mod battle;
#[cfg(feature = "bench")]
mod bench;
mod cli;
mod exit_status;
mod files;
#[cfg(feature = "game")]
mod game;
mod generate;
mod grid;
mod host;
#[cfg(feature = "game")]
mod jobs;
mod lab;
mod level;
mod online;
mod rules;
mod sealed;
#[cfg(not(target_family = "wasm"))]
mod server;
mod share;
mod solver;
mod table;
mod tournament;
mod voyage;
mod wording;

#[cfg(feature = "bench")]
pub use bench::run_benchmarks;
pub use cli::main;
