//! The window: a Bevy app with a plugin for each screen, over one board that they all share.
//!
//! [`plugin`] is the whole game, and needs no display. `host` adds the real window, its renderer, its keyboard
//! and its loudspeaker. `frame.rs` has the order of a frame.

mod art;
pub mod board;
pub mod commands;
mod effects;
pub mod folders;
mod fonts;
pub mod frame;
#[cfg(any(test, feature = "bench"))]
#[cfg_attr(not(test), allow(dead_code, reason = "only the benchmarks use it"))]
pub mod headless;
mod host;
mod notices;
mod pace;
mod packs;
pub mod play;
mod screens;
pub mod settings;
mod shared;
mod sound;
mod squads;
#[cfg(test)]
mod tests;
mod theme;
mod victories;
mod widgets;
mod workbench;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui;

pub use host::open;

use crate::battle::Save;
use crate::level::{Layer, Override};

/// What the window shows first.
#[derive(Resource)]
pub enum Opening {
    Menu,
    /// With the file or built-in level that it came from.
    Battle(Box<Save>, PathBuf),
    Workbench(PathBuf, Vec<Layer>, Vec<Override>),
    /// The menu, with this message over it.
    Trouble(String),
}

/// The app must already have an [`Opening`], its [`folders::Folders`] and a [`frame::Egui`].
fn plugin(app: &mut App) {
    app.add_plugins((
        frame::plugin,
        notices::plugin,
        settings::plugin,
        pace::plugin,
        art::plugin,
        board::plugin,
        screens::plugin,
        play::plugin,
        effects::plugin,
        sound::plugin,
        workbench::plugin,
    ));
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
