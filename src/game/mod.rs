//! The window: a Bevy app with a plugin for each screen, over one board that they all share.
//!
//! [`plugin`] is the whole game, and needs no display. `platform` adds the real window, its renderer, its keyboard and
//! its sound device. `frame.rs` has the order of a frame.

mod art;
pub mod board;
pub mod commands;
mod details;
mod effects;
mod fog_warning;
pub mod folders;
pub mod frame;
#[cfg(any(test, feature = "bench"))]
pub mod headless;
#[cfg(any(test, target_family = "wasm"))]
mod job_list;
mod notices;
mod online;
mod opening;
mod os;
mod pace;
mod packs;
mod platform;
pub mod play;
mod save_file;
mod screens;
mod seeds;
pub mod settings;
mod shared;
mod sharing;
mod sound;
mod squads;
mod states;
#[cfg(test)]
mod tests;
mod theme;
mod touch;
mod victories;
mod widgets;
mod workbench;
mod worker;

use bevy::prelude::*;
pub use bevy_egui::egui;

pub use self::opening::Opening;
pub use self::platform::open;
pub use self::screens::receive::Received;
pub use self::seeds::{Seeds, parse_seed};
pub use self::workbench::{EditRequest, EditStart};

/// The whole game. The app must already have an [`Opening`], its [`folders::Folders`], its [`Seeds`] and a [`frame::Egui`].
const PLUGINS: [fn(&mut App); 17] = [
    frame::plugin,
    touch::plugin,
    notices::plugin,
    settings::plugin,
    save_file::plugin,
    fog_warning::plugin,
    sharing::plugin,
    pace::plugin,
    details::plugin,
    art::plugin,
    art::sheets::plugin,
    board::plugin,
    screens::plugin,
    play::plugin,
    effects::plugin,
    sound::plugin,
    workbench::plugin,
];
