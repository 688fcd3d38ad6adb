//! What the window is opened with.

use std::path::PathBuf;

use bevy::prelude::*;

use super::screens::receive::Received;
use super::workbench::EditRequest;
use crate::battle::Save;

/// What the window shows first.
#[derive(Resource)]
pub enum Opening {
    Menu,
    /// A battle, with the file or built-in level that it came from.
    Battle(Box<Save>, PathBuf),
    Workbench(EditRequest),
    /// A link or a share file, on the screen that suits it.
    Received(Received),
    /// The menu, with this message over it.
    Trouble(String),
}
