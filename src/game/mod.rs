//! The window: a Bevy app with a plugin for each screen, over one board that they all share.
//!
//! [`plugin`] is the whole game, and needs no display. `platform` adds the real window, its renderer, its keyboard and
//! its sound device. `frame.rs` has the order of a frame.

mod art;
pub mod board;
pub mod commands;
mod details;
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
mod save_file;
mod screens;
mod seeds;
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

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui;

pub use host::open;
pub use seeds::{Seeds, parse_seed};
pub use workbench::EditRequest;

use crate::battle::Save;

/// What the window shows first.
#[derive(Resource)]
pub enum Opening {
    Menu,
    /// A battle, with the file or built-in level that it came from.
    Battle(Box<Save>, PathBuf),
    Workbench(EditRequest),
    /// The menu, with this message over it.
    Trouble(String),
}

/// The app must already have an [`Opening`], its [`folders::Folders`], its [`Seeds`] and a [`frame::Egui`].
fn plugin(app: &mut App) {
    app.add_plugins((
        frame::plugin,
        notices::plugin,
        settings::plugin,
        save_file::plugin,
        pace::plugin,
        details::plugin,
        art::plugin,
        board::plugin,
        screens::plugin,
        play::plugin,
        effects::plugin,
        sound::plugin,
        workbench::plugin,
    ));
}
