//! Writes the save file, and keeps track of what has not reached the disk.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use crate::files;
use crate::game::os;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

use crate::battle::{Battle, PlayerSetup, Save};
use crate::game::folders::{file_name, store, unused_path};
use crate::game::shared::Shared;
use crate::level::Source;

/// Systems that give the [`SaveFile`] its text belong here.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Saving;

#[derive(Clone, Copy, PartialEq)]
pub enum SaveKind {
    Battle,
    Voyage,
}

impl SaveKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Battle => "battle",
            Self::Voyage => "voyage",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Battle => "save",
            Self::Voyage => "voyage",
        }
    }
}

/// A file as this window last read or wrote it.
#[derive(Clone)]
struct OwnFile {
    path: PathBuf,
    /// The file's first line, which has a checksum of the rest.
    heading: String,
}

impl OwnFile {
    fn new(path: PathBuf, text: &str) -> Self {
        let heading = text.trim_start().lines().next().unwrap_or_default();
        Self {
            path,
            heading: heading.into(),
        }
    }

    fn was_changed_elsewhere(&self) -> bool {
        let Ok(file) = files::open(&self.path) else {
            return false;
        };
        let mut lines = BufReader::new(file).lines().map_while(Result::ok);
        let heading = lines.find(|line| !line.trim().is_empty());
        !heading.is_some_and(|heading| heading.contains(&self.heading))
    }
}

/// Where the next write goes.
#[derive(Clone)]
pub(super) struct Destination {
    pub(super) kind: SaveKind,
    own: Option<OwnFile>,
    /// A new file is made in this folder, with a name that begins with `stem`.
    folder: PathBuf,
    stem: String,
}

#[derive(Clone)]
struct Contents {
    text: Arc<str>,
    /// A finished battle is written to this path, and its own file is deleted.
    final_path: Option<PathBuf>,
}

struct Written {
    own: Option<OwnFile>,
    /// Whether the text went to a new file because another window had changed the old one.
    has_split: bool,
}

impl Destination {
    fn write(self, Contents { text, final_path }: Contents) -> Result<Written, String> {
        if text.len() > Source::MAX_SAVE_BYTES {
            return Err("It is past the limit of 64 MiB for a save.".into());
        }
        let has_split = self
            .own
            .as_ref()
            .is_some_and(OwnFile::was_changed_elsewhere);
        let own = self.own.filter(|_| !has_split).map(|own| own.path);
        if let Some(path) = final_path {
            store(&path, &text)?;
            // If the file cannot be deleted, the only harm is that it is offered again.
            let _ = own.as_deref().map(files::remove);
            return Ok(Written {
                own: None,
                has_split: false,
            });
        }
        let path =
            own.unwrap_or_else(|| unused_path(&self.folder, &self.stem, self.kind.extension()));
        store(&path, &text)?;
        Ok(Written {
            own: Some(OwnFile::new(path, &text)),
            has_split,
        })
    }
}

#[derive(Resource)]
pub struct SaveFile {
    pub(super) destination: Destination,
    /// The latest contents, until they are known to be on the disk.
    unsaved: Option<Contents>,
    writing: Option<SyncCell<Receiver<Result<Written, String>>>>,
    /// Why the last write failed.
    pub(super) failure: Option<String>,
}

impl SaveFile {
    /// The first write makes a file in `folder`, with a name that begins with `stem`.
    pub fn new(kind: SaveKind, folder: PathBuf, stem: String) -> Self {
        Self {
            destination: Destination {
                kind,
                own: None,
                folder,
                stem,
            },
            unsaved: None,
            writing: None,
            failure: None,
        }
    }

    /// Carries on in a file that has just been read, and that held this text.
    pub fn continuing(mut self, path: &Path, text: &str) -> Self {
        self.destination.own = Some(OwnFile::new(path.into(), text));
        self
    }

    pub fn path(&self) -> Option<&Path> {
        self.destination.own.as_ref().map(|own| &*own.path)
    }

    /// Begins a write. Another thread waits for the disk.
    pub fn write(&mut self, shared: &mut Shared, text: String) {
        self.begin(shared, text, None);
    }

    /// Writes as [`SaveFile::write`] does, but to another path, and then deletes the file that was in use.
    pub fn write_final(&mut self, shared: &mut Shared, text: String, path: PathBuf) {
        self.begin(shared, text, Some(path));
    }

    fn begin(&mut self, shared: &mut Shared, text: String, final_path: Option<PathBuf>) {
        self.wait(shared);
        let contents = Contents {
            text: text.into(),
            final_path,
        };
        self.unsaved = Some(contents.clone());
        let destination = self.destination.clone();
        let had_failed = self.failure.is_some();
        let window = shared.egui.0.clone();
        let (sender, receiver) = sync_channel(1);
        os::run_io(move || {
            let result = destination.write(contents);
            let is_news = had_failed || !result.as_ref().is_ok_and(|written| !written.has_split);
            if sender.send(result).is_ok() && is_news {
                window.request_repaint();
            }
        });
        self.writing = Some(SyncCell::new(receiver));
    }

    /// Waits for a write that is under way.
    pub fn wait(&mut self, shared: &mut Shared) {
        if let Some(mut writing) = self.writing.take() {
            let result = writing.get().recv().expect("writing a file does not panic");
            self.take_result(shared, result);
        }
    }

    /// Collects the result of a write, if the write has ended.
    pub(super) fn collect(&mut self, shared: &mut Shared) {
        if let Some(result) = self
            .writing
            .as_mut()
            .and_then(|it| it.get().try_recv().ok())
        {
            self.writing = None;
            self.take_result(shared, result);
        }
    }

    fn take_result(&mut self, shared: &mut Shared, result: Result<Written, String>) {
        self.failure = result.as_ref().err().cloned();
        let Ok(Written { own, has_split }) = result else {
            return;
        };
        if let Some(own) = own.as_ref().filter(|_| has_split) {
            shared.tell(format!(
                "Another window has played on in this {}. Nothing is lost: this window now saves to {}, and Load lists both.",
                self.destination.kind.noun(),
                file_name(&own.path)
            ));
        }
        self.destination.own = own;
        self.unsaved = None;
    }

    /// Tries once more to write whatever is not on the disk. Returns false if that fails too.
    pub(super) fn flush(&mut self, shared: &mut Shared) -> bool {
        self.wait(shared);
        if let Some(contents) = self.unsaved.clone() {
            let result = self.destination.clone().write(contents);
            self.take_result(shared, result);
        }
        self.failure.is_none()
    }

    /// Keeps the file in another folder from now on.
    pub(super) fn move_to(&mut self, shared: &mut Shared, folder: PathBuf) {
        self.wait(shared);
        self.destination.folder = folder;
        self.destination.own = None;
        if let Some(contents) = &mut self.unsaved {
            contents.final_path = None;
        }
        if self.flush(shared)
            && let Some(path) = self.path()
        {
            shared.tell(format!(
                "Saved as {}. To go on with it later, choose Load and open that file.",
                path.display()
            ));
        }
    }

    /// Deletes the file, unless another window has played on in it.
    pub fn delete(&mut self, shared: &mut Shared) {
        self.wait(shared);
        self.unsaved = None;
        self.failure = None;
        if let Some(own) = self.destination.own.take()
            && !own.was_changed_elsewhere()
        {
            // If the file cannot be deleted, the only harm is that it is offered again.
            let _ = files::remove(&own.path);
        }
    }
}

/// Writes a battle to a new file among the saves, and tells the player its name. Returns false if that failed.
pub fn save_copy(shared: &mut Shared, battle: &Battle, table: &PlayerSetup) -> bool {
    let folder = shared.folders.saves();
    let round = battle.whole().round();
    let name = format!("{}-round-{round}", battle.level().header.name);
    let path = unused_path(&folder, &name, SaveKind::Battle.extension());
    let is_saved = shared.report(files::make_folder(&folder)).is_some()
        && shared.report(Save::write(battle, table, &path)).is_some();
    if is_saved {
        shared.tell(format!("Saved as {}", path.display()));
    }
    is_saved
}
