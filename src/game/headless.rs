//! The game with no window, renderer or sound, for tests and benchmarks.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};

use super::Seeds;
use super::egui::Context;
use super::folders::Folders;
use super::frame::Egui;
use super::opening::Opening;

/// Builds the game. Each `update` must be called within a pass of `ctx`, and advances the game's clock by `frame`. The
/// game draws the same seeds every time.
pub fn app(ctx: &Context, folders: Folders, opening: Opening, frame: Duration) -> App {
    // A second pass of egui would run a second frame of the game.
    ctx.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
    let mut app = App::new();
    app.add_plugins((
        super::worker::task_pools(),
        TimePlugin,
        StatesPlugin,
        TransformPlugin,
    ))
    .init_resource::<Assets<Image>>()
    .insert_resource(TimeUpdateStrategy::ManualDuration(frame))
    .insert_resource(Egui(ctx.clone()))
    .insert_resource(Seeds::from_seed(0))
    .insert_resource(folders)
    .insert_resource(opening);
    for plugin in super::PLUGINS {
        plugin(&mut app);
    }
    app
}
