//! Keeps each unfinished battle in a file of its own in the player's data folder.

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::battle::Save;
use crate::game::folders::{Folders, file_name, listing, modified, store, unused_path};
use crate::game::frame::Phase;
use crate::game::play::Session;
use crate::game::shared::Shared;
use crate::level::Source;

const PREFIX: &str = "autosave";

pub fn is_autosave(folders: &Folders, path: &Path) -> bool {
    let name = file_name(path);
    let is_in_saves =
        || path.canonicalize().ok() == folders.saves().join(&name).canonicalize().ok();
    name.starts_with(PREFIX) && name.ends_with(".save") && path.is_file() && is_in_saves()
}

/// The unfinished battle that was played last.
pub fn latest(folders: &Folders) -> Option<PathBuf> {
    let autosaves = listing(&folders.saves())
        .into_iter()
        .filter(|path| is_autosave(folders, path));
    autosaves.max_by_key(|path| modified(path))
}

/// A battle's own autosave.
struct Slot {
    path: PathBuf,
    /// The first line, with its checksum, as this battle left it.
    heading: String,
}

impl Slot {
    fn of(path: &Path) -> Option<Self> {
        let heading = BufReader::new(File::open(path).ok()?)
            .lines()
            .next()?
            .ok()?;
        Some(Self {
            path: path.into(),
            heading,
        })
    }

    /// False once the file is gone, or another window has played on from it.
    fn is_still_ours(&self) -> bool {
        Self::of(&self.path).is_some_and(|now| now.heading == self.heading)
    }
}

#[derive(Resource)]
pub struct Autosave {
    /// How many orders had been given when it was last written, or when the battle was opened.
    steps: usize,
    slot: Option<Slot>,
    writing: Option<Task<Result<Option<Slot>, String>>>,
    /// A failure is reported once, not at every order.
    failed: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_up
            .run_if(resource_exists::<Autosave>)
            .in_set(Phase::Store),
    );
}

/// Saves whenever the battle waits for a person, or the window is closing.
fn keep_up(mut autosave: ResMut<Autosave>, session: Res<Session>, mut shared: Shared) {
    if session.is_at_rest() || shared.input.close_requested {
        autosave.keep(&session, &mut shared);
    }
    if shared.input.close_requested {
        autosave.finish(&mut shared);
    }
}

/// Saves now, and waits until that is done.
pub fn flush(autosave: Option<ResMut<Autosave>>, session: Res<Session>, mut shared: Shared) {
    if let Some(mut autosave) = autosave {
        autosave.keep(&session, &mut shared);
        autosave.finish(&mut shared);
    }
}

impl Autosave {
    /// If the battle was opened from an autosave, it goes on in that file.
    pub fn new(session: &Session, folders: &Folders, opened_from: Option<&Path>) -> Self {
        Self {
            steps: session.battle.history().steps.len(),
            slot: opened_from
                .filter(|path| is_autosave(folders, path))
                .and_then(Slot::of),
            writing: None,
            failed: false,
        }
    }

    /// Starts a write if the battle has moved on. The disk is waited for on another thread.
    fn keep(&mut self, session: &Session, shared: &mut Shared) {
        let steps = session.battle.history().steps.len();
        if steps != self.steps || self.writing.as_ref().is_some_and(Task::is_finished) {
            self.finish(shared);
        }
        if std::mem::replace(&mut self.steps, steps) == steps {
            return;
        }
        let text = Save::text(&session.battle, &session.table);
        let folder = shared.folders.saves();
        let stem = format!("{PREFIX}-{}", session.battle.level().header.name);
        let is_over = session.battle.outcome().is_some();
        let own = self
            .slot
            .as_ref()
            .filter(|slot| slot.is_still_ours())
            .map(|slot| slot.path.clone());
        self.writing = Some(IoTaskPool::get().spawn(async move {
            if text.len() > Source::MAX_SAVE_BYTES {
                return Err(
                    "This battle is past the limit of 64 MiB for a save, so the autosave stops here.".into(),
                );
            }
            if is_over {
                store(&folder.join("last-battle.save"), &text)?;
                // One that is left behind is only offered again.
                let _ = own.map(fs::remove_file);
                return Ok(None);
            }
            let path = own.unwrap_or_else(|| unused_path(&folder, &stem, "save"));
            store(&path, &text)?;
            let heading = text.lines().next().unwrap_or_default().into();
            Ok(Some(Slot { path, heading }))
        }));
    }

    /// Waits for a write that is under way.
    fn finish(&mut self, shared: &mut Shared) {
        match self.writing.take().map(block_on) {
            Some(Ok(slot)) => self.slot = slot,
            Some(Err(error)) if !std::mem::replace(&mut self.failed, true) => shared.tell(error),
            _ => {}
        }
    }
}
