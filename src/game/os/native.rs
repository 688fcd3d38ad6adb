//! The desktop's threads, folders and fonts.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::input::keyboard::KeyCode;
use bevy::tasks::IoTaskPool;
use include_dir::{Dir, include_dir};

use crate::game::egui::Context;

/// Whether the game can close its own window.
pub const CAN_QUIT: bool = true;

/// Opens a list of the player's files, to import and export them. A desktop has its own file manager for that.
pub const SHOW_FILES: Option<fn()> = None;

/// Asks for permission to notify the player of a turn. Only a browser can notify.
pub const ASK_TO_NOTIFY: Option<fn()> = None;

/// Returns a number that differs each time the game starts.
pub fn entropy() -> u64 {
    RandomState::new().hash_one(())
}

/// Returns the folder for settings, and the one for everything else. A user who has no home folder gets one in the
/// working folder.
pub fn usual_folders() -> [PathBuf; 2] {
    match directories::ProjectDirs::from("", "", "driftfire") {
        Some(found) => [found.config_dir(), found.data_dir()].map(PathBuf::from),
        None => [".driftfire"; 2].map(PathBuf::from),
    }
}

pub fn working_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

/// Returns the address that the game is being played at, which links lead back to. A desktop has none.
pub fn site() -> Option<String> {
    None
}

/// Gives the player a file that was written for use outside the game. On a desktop the player has it already.
pub fn hand_over(_: &Path) {}

/// Runs work that waits for the disk, without holding up the window. The caller may block until it has ended.
pub fn run_io(work: impl FnOnce() + Send + 'static) {
    IoTaskPool::get().spawn(async { work() }).detach();
}

/// Calls `step` in the background, with a pause before each call, for as long as it returns true.
pub fn repeat(pause: Duration, mut step: impl FnMut() -> bool + Send + 'static) {
    std::thread::spawn(move || {
        std::thread::sleep(pause);
        while step() {
            std::thread::sleep(pause);
        }
    });
}

pub fn borrow_missing_letters(ctx: &Context) {
    ctx.add_plugin(super::fonts::SystemFonts::default());
}

/// How many sheets of art may be decoded in one frame. A browser takes them one at a time, so that its page never stalls.
pub const SHEETS_IN_A_FRAME: usize = usize::MAX;

/// Returns a file of `assets/art/decks`, `scenes` or `sheets`. A browser returns `None` until it has downloaded the
/// file, and then wakes the game.
pub fn art_file(folder: &str, name: &str) -> Option<Vec<u8>> {
    static DECKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art/decks");
    static SCENES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art/scenes");
    static SHEETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/art/sheets");
    let folder = match folder {
        "decks" => &DECKS,
        "scenes" => &SCENES,
        _ => &SHEETS,
    };
    Some(
        folder
            .get_file(name)
            .expect("the art is built in")
            .contents()
            .into(),
    )
}

/// Returns the key that a command has by default, given the one that it would like. The system may keep that for itself.
pub const fn default_key(wanted: KeyCode) -> KeyCode {
    wanted
}
