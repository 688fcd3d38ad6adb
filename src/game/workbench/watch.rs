//! Notices when a file changes.
//!
//! It reads the file a few times a second. The system's own notifications are not used, because they stop when the
//! folder is deleted, as happens on a switch of branch, and cannot start before the folder exists.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::files;
use crate::game::egui::Context;
use crate::game::os;
use crate::level::Source;

/// The watching ends when this is dropped.
pub struct Watch {
    changed: Arc<AtomicBool>,
}

impl Watch {
    const EVERY: Duration = Duration::from_millis(250);

    pub fn new(ctx: &Context, path: PathBuf) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&changed);
        let ctx = ctx.clone();
        let mut known = contents(&path);
        os::repeat(Self::EVERY, move || {
            let Some(flag) = flag.upgrade() else {
                return false;
            };
            let now = contents(&path);
            if now != known {
                known = now;
                flag.store(true, Relaxed);
                ctx.request_repaint();
            }
            true
        });
        Self { changed }
    }

    /// Returns whether the file has changed, appeared or disappeared since the last call.
    pub fn take_change(&self) -> bool {
        self.changed.swap(false, Relaxed)
    }
}

fn contents(path: &Path) -> Option<Result<Source, String>> {
    files::is_file(path).then(|| Source::read(path).map_err(|error| error.to_string()))
}
