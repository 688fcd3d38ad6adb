//! Finds the levels, trick shots and lessons that are compiled into the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::files;
use crate::level::document::{FileError, Source};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

impl Source {
    /// Opens the file at this path if there is one, or else the built-in level or trick shot of
    /// this name.
    pub fn open(path_or_name: &Path) -> Result<Self, FileError> {
        match Self::trick_shots().find(|shot| path_or_name == Path::new(&shot.label)) {
            Some(shot) if !files::is_file(path_or_name) => Ok(shot),
            _ => Self::open_among(&BUILT_IN, "level", path_or_name),
        }
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        Self::all_in(&BUILT_IN)
    }

    /// Returns the built-in trick shots, easiest first.
    pub fn trick_shots() -> impl Iterator<Item = Self> {
        Self::numbered_in("trick_shots")
    }

    /// Returns the lessons of the tutorial in order. The first is the level `tutorial`.
    pub fn lessons() -> impl Iterator<Item = Self> {
        let first = Self::built_in().filter(|level| level.label == "tutorial");
        first.chain(Self::numbered_in("lessons"))
    }

    /// Returns the levels of a folder whose files are named like `01_id.ron`. The number gives the
    /// order and is not part of the id.
    fn numbered_in(folder: &str) -> impl Iterator<Item = Self> + use<> {
        let mut levels: Vec<_> = BUILT_IN
            .get_dir(folder)
            .into_iter()
            .flat_map(Self::all_in)
            .collect();
        levels.sort_by(|a, b| a.label.cmp(&b.label));
        levels.into_iter().map(|level| Self {
            label: level
                .label
                .trim_start_matches(|c: char| c.is_ascii_digit() || c == '_')
                .into(),
            ..level
        })
    }
}
