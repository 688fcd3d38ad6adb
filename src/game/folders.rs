//! Where the player's own files are kept.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::Resource;

use crate::battle::words::count;
pub use crate::files::unused_path;
use crate::files::{self, modified, write_atomically};
use crate::level::Source;

#[derive(Resource)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn usual() -> Self {
        let [config, data] = super::os::usual_folders();
        Self { config, data }
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn within(root: &Path) -> Self {
        Self {
            config: root.into(),
            data: root.into(),
        }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn packs(&self) -> PathBuf {
        self.data.join("packs")
    }

    pub fn squads(&self) -> PathBuf {
        self.data.join("squads")
    }

    pub fn voyages(&self) -> PathBuf {
        self.data.join("voyages")
    }

    pub fn victories(&self) -> PathBuf {
        self.data.join("victories.ron")
    }

    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub fn matches(&self) -> PathBuf {
        self.data.join("matches")
    }

    pub fn playtests(&self) -> PathBuf {
        self.data.join("playtests")
    }

    pub fn reports(&self) -> PathBuf {
        self.data.join("reports")
    }

    pub fn shared(&self) -> PathBuf {
        self.data.join("shared")
    }

    pub fn lab(&self) -> PathBuf {
        self.data.join("lab")
    }

    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }
}

/// Writes a file atomically, and makes its folder if that is missing. The error is worded for the player.
pub fn store(path: &Path, text: &str) -> Result<(), String> {
    let made: io::Result<()> = path.parent().map_or(Ok(()), files::make_folder);
    made.and_then(|()| write_atomically(path, text))
        .map_err(|error| format!("Cannot write {}: {error}", path.display()))
}

/// Stores a text in a new file, unless a file of that kind in the folder has the same text. Returns the file's path.
pub fn store_once(
    folder: &Path,
    stem: &str,
    extension: &str,
    text: &str,
) -> Result<PathBuf, String> {
    let is_identical = |path: &PathBuf| {
        path.extension().is_some_and(|found| found == extension)
            && files::is_file(path)
            && Source::read(path).is_ok_and(|source| source.text == text)
    };
    if let Some(path) = listing(folder).into_iter().find(is_identical) {
        return Ok(path);
    }
    let path = unused_path(folder, stem, extension);
    store(&path, text).map(|()| path)
}

/// Resolves a path that was typed into a field. It is relative to `folder`, or to the home folder if it begins with
/// `~`.
pub fn typed_path(folder: &Path, typed: &str) -> PathBuf {
    let typed = Path::new(typed.trim());
    match (typed.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(typed),
    }
}

/// Lists a folder's contents, sorted by name. A folder that cannot be read gives an empty list.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files::list(folder);
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();
    paths
}

pub fn ron_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = listing(folder);
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths
}

pub fn file_name(path: &Path) -> String {
    crate::level::printable(
        &path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy(),
    )
}

/// Words how long ago a file was modified, as in "3 hours ago".
pub fn age(path: &Path) -> Option<String> {
    let minutes = modified(path)?.elapsed().unwrap_or_default().as_secs() as i64 / 60;
    Some(match minutes {
        0 => "just now".into(),
        1..120 => count(minutes, "minute") + " ago",
        120..2880 => count(minutes / 60, "hour") + " ago",
        _ => count(minutes / 1440, "day") + " ago",
    })
}
