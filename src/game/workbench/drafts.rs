//! Drafts: unsaved edits, written as they are made so that a crash cannot lose them.
//!
//! Each window writes a file of its own, and holds a lock beside it. So a draft that is not locked was left by
//! a crash, and can be offered.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::files::Lock;
use crate::game::folders::{file_name, ron_files, store, unused_path};
use crate::level::{Node, Source};

const HEADING: &str = "// Draft of ";

/// What was being edited.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DraftOf {
    /// A file, or the name of a built-in level or pack.
    Path(PathBuf),
    /// Something new, with the label that it had.
    New(String),
}

/// A draft that a crash left behind.
#[derive(Clone)]
pub struct Draft {
    pub path: PathBuf,
    pub node: Node,
    /// A hash of the file's text as it was when the editing began.
    pub base: String,
    /// What was being edited. Drafts from the second release do not record this.
    pub of: Option<DraftOf>,
}

impl Draft {
    /// Lists the drafts, with the newest first.
    pub fn all(folder: &Path) -> Vec<Self> {
        let mut paths = ron_files(folder);
        paths.retain(|path| !is_in_use(path));
        paths.sort_by_cached_key(|path| std::cmp::Reverse(files::modified(path)));
        paths.into_iter().filter_map(Self::read).collect()
    }

    fn read(path: PathBuf) -> Option<Self> {
        let text = Source::read(&path).ok()?.text;
        let (heading, level) = text.strip_prefix(HEADING)?.split_once('\n')?;
        let (base, of) = heading.split_once(' ').unwrap_or((heading, ""));
        Some(Self {
            node: Node::parse(level).ok()?,
            base: base.into(),
            of: serde_json::from_str(of).ok(),
            path,
        })
    }

    pub fn discard(&self) {
        if let Some(file) = DraftFile::take_over(&self.path) {
            file.delete();
        }
    }
}

fn lock_path(draft: &Path) -> PathBuf {
    draft.with_file_name(format!(".{}.lock", file_name(draft)))
}

fn is_in_use(draft: &Path) -> bool {
    Lock::is_held(&lock_path(draft))
}

/// The file that this window keeps its draft in.
pub struct DraftFile {
    path: PathBuf,
    /// This is `None` on a file system that has no locks.
    _lock: Option<Lock>,
}

impl DraftFile {
    /// Chooses a new draft file, whose name begins with `key`.
    pub fn new(folder: &Path, key: &str) -> Self {
        // If the folder cannot be made, the first write reports that.
        let _ = files::make_folder(folder);
        Self::locking(unused_path(folder, key, "ron"))
    }

    /// Takes over an existing draft file. Returns `None` if another window has it.
    pub fn take_over(path: &Path) -> Option<Self> {
        (!is_in_use(path)).then(|| Self::locking(path.into()))
    }

    fn locking(path: PathBuf) -> Self {
        Self {
            _lock: Lock::take(&lock_path(&path)),
            path,
        }
    }

    pub fn write(&self, base: &str, of: &DraftOf, node: &Node) -> Result<(), String> {
        // A path that is not Unicode is left out, and its draft is then offered as a new level.
        let of = serde_json::to_string(of).unwrap_or_default();
        store(
            &self.path,
            &format!("{HEADING}{base} {of}\n{}", node.to_ron()),
        )
    }

    pub fn delete(self) {
        // If the file cannot be deleted, the only harm is that it is offered again.
        let _ = files::remove(&self.path);
        let _ = files::remove(&lock_path(&self.path));
    }
}
