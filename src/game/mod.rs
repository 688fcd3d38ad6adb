//! The window: board, panels, input, screens and the workbench.
//!
//! `host` is the Bevy app. It turns keys and buttons into commands, runs the [`shell::Shell`] once a
//! frame, and draws the terrain that the shell asks for. The rest needs only an egui context, so it
//! is tested without a display.

mod art;
mod board;
pub mod commands;
pub mod folders;
mod fonts;
mod host;
mod play;
mod screens;
mod settings;
mod shared;
pub mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod workbench;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use bevy_egui::egui;
pub use host::open;

use crate::battle::Save;
use crate::level::Override;

/// What the window shows first.
pub enum Opening {
    Menu,
    /// With the file or built-in level that it came from.
    Battle(Box<Save>, PathBuf),
    Workbench(PathBuf, Vec<Override>),
    /// The menu, with this message over it.
    Trouble(String),
}

/// Short enough to read out and type in again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

pub fn parse_seed(typed: &str) -> Result<u64, String> {
    typed
        .trim()
        .parse()
        .map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX))
}
