//! The file that keeps the battle or the voyage being played.
//!
//! It never writes over what another window has stored. If a write fails it keeps the text, and tries again at
//! the next change and before the player leaves.

mod file;
mod leaving;
mod warning;

use bevy::prelude::*;

pub use self::file::{SaveFile, SaveKind, Saving, save_copy};
pub use self::leaving::{PendingExit, leave};
use super::frame::Phase;
use super::shared::Shared;

pub fn plugin(app: &mut App) {
    let collect = |mut file: ResMut<SaveFile>, mut shared: Shared| file.collect(&mut shared);
    app.configure_sets(Update, Saving.in_set(Phase::Store))
        .add_plugins((leaving::plugin, warning::plugin))
        .add_systems(
            Update,
            collect
                .run_if(resource_exists::<SaveFile>)
                .in_set(Phase::Begin),
        );
}
