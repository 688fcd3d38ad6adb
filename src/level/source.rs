//! The text of levels, saves and order lists.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::node::Origin;
use super::{Layer, Level, Node, Override, Problem, Problems, suggestion};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
const MIB: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The path, or the name of a built-in level.
    pub label: String,
    pub text: String,
}

/// A level that can be played, and what looks wrong with it all the same.
pub struct Loaded {
    pub level: Level,
    pub warnings: Problems,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {0}: {1}")]
    Unreadable(String, io::Error),
    #[error("there is no file or built-in {0} `{1}`{2}")]
    Missing(&'static str, String, String),
    #[error("{0} is too large: the limit is 1 MiB, or 64 MiB for a save")]
    TooLarge(String),
    #[error("{0}:{1}: this is not UTF-8 text; save the file as UTF-8")]
    Encoding(String, usize),
}

/// Why a file that is read as it is opened cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Problems(#[from] Problems),
}

impl Source {
    pub const MAX_BYTES: usize = MIB;
    pub const MAX_SAVE_BYTES: usize = 64 * MIB;

    pub fn new(label: &str, text: &str) -> Self {
        Self {
            label: label.into(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    /// The file at this path if there is one, or else the built-in level or trick shot of this name.
    pub fn open(path_or_name: &Path) -> Result<Self, FileError> {
        match Self::trick_shots().find(|shot| path_or_name == Path::new(&shot.label)) {
            Some(shot) if !path_or_name.is_file() => Ok(shot),
            _ => Self::open_among(&BUILT_IN, "level", path_or_name),
        }
    }

    pub fn open_among(
        built_in: &Dir,
        noun: &'static str,
        path_or_name: &Path,
    ) -> Result<Self, FileError> {
        let name = path_or_name.to_string_lossy();
        match Self::all_in(built_in).find(|level| level.label == name) {
            Some(level) if !path_or_name.is_file() => Ok(level),
            _ if path_or_name.exists() => Self::read(path_or_name),
            _ => {
                let names: Vec<_> = Self::all_in(built_in).map(|level| level.label).collect();
                Err(FileError::Missing(
                    noun,
                    name.to_string(),
                    suggestion(&name, names.iter().map(String::as_str)),
                ))
            }
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let label = path.display().to_string();
        let unreadable = |error| FileError::Unreadable(label.clone(), error);
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(unreadable)?;
        file.take(Self::MAX_SAVE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if bytes.len()
            > if is_save(&text) {
                Self::MAX_SAVE_BYTES
            } else {
                Self::MAX_BYTES
            }
        {
            return Err(FileError::TooLarge(label));
        }
        // A save has a checksum, which gives a better account of damage.
        if !is_save(&text) && (malformed || text.contains('\0')) {
            let line = text
                .lines()
                .position(|line| line.contains(['\u{fffd}', '\0']))
                .unwrap_or(0);
            return Err(FileError::Encoding(label, line + 1));
        }
        Ok(Self::new(&label, &text))
    }

    #[cfg(any(feature = "game", feature = "bench", test))]
    pub fn built_in() -> impl Iterator<Item = Self> {
        Self::all_in(&BUILT_IN)
    }

    /// The built-in ones, from the easiest.
    pub fn trick_shots() -> impl Iterator<Item = Self> {
        Self::numbered_in("trick_shots")
    }

    /// The lessons of the tutorial, in order. The first is the level `tutorial`.
    #[cfg(feature = "game")]
    pub fn lessons() -> impl Iterator<Item = Self> {
        let first = Self::built_in().filter(|level| level.label == "tutorial");
        first.chain(Self::numbered_in("lessons"))
    }

    /// A file in such a folder is named `01_id.ron`. The number gives its place, and is no part of its id.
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

    pub fn all_in(folder: &Dir) -> impl Iterator<Item = Self> {
        folder.files().filter_map(|file| {
            Some(Self::new(
                file.path().file_stem()?.to_str()?,
                file.contents_utf8()?,
            ))
        })
    }

    pub fn is_save(&self) -> bool {
        is_save(&self.text)
    }

    pub fn parse(&self) -> Result<Node, Problems> {
        self.parse_ron()
            .map_err(|problem| Problems::new(self, vec![problem]))
    }

    fn parse_ron(&self) -> Result<Node, Problem> {
        let start = self.text.len() - self.text.trim_start().len();
        if self.text[start..].starts_with('{') {
            let cause =
                "this is JSON, and a level is written in RON: Level(version: 1, name: \"…\", …)";
            return Err(Problem::new(Origin::File(start..start + 1), cause));
        }
        Node::parse(&self.text)
    }

    #[cfg(any(feature = "game", feature = "bench", test))]
    pub fn load(&self, overrides: &[Override]) -> Result<Level, Problems> {
        self.load_document(&[], overrides).map(|(level, _)| level)
    }

    /// The layers are laid over it first, so that the overrides can reach what they bring.
    pub fn load_and_warn(
        &self,
        layers: &[Layer],
        overrides: &[Override],
    ) -> Result<Loaded, Problems> {
        let (level, document) = self.load_document(layers, overrides)?;
        let warnings = self.warnings(&level, &document);
        Ok(Loaded { level, warnings })
    }

    pub fn warnings(&self, level: &Level, document: &Node) -> Problems {
        Problems::new(self, level.warnings(document))
    }

    pub fn load_document(
        &self,
        layers: &[Layer],
        overrides: &[Override],
    ) -> Result<(Level, Node), Problems> {
        let mut document = self.parse()?;
        for layer in layers {
            layer
                .lay_over(&mut document)
                .map_err(|problem| Problems::new(self, vec![problem]))?;
        }
        self.read_changed(document, overrides)
    }

    /// `document` is this text's, with whatever has been done to it since.
    pub fn read_changed(
        &self,
        mut document: Node,
        overrides: &[Override],
    ) -> Result<(Level, Node), Problems> {
        let mut problems: Vec<_> = overrides
            .iter()
            .filter_map(|change| change.apply(&mut document).err())
            .collect();
        let (level, found) = Level::read(&document);
        problems.extend(found);
        if problems.is_empty() {
            Ok((level, document))
        } else {
            Err(Problems::new(self, problems))
        }
    }
}

/// True of a save that is cut short, or has lost its first line, as well as of a whole one.
fn is_save(text: &str) -> bool {
    const HEADING: &str = "{\"driftfire_save\"";
    const SIGNS: [&str; 3] = [HEADING.split_at(1).1, "\"checksum\"", "\"level\":\"Level("];
    let text = text.trim();
    let opening = &text[..text.floor_char_boundary(200)];
    text.starts_with('{')
        && (HEADING.starts_with(text) || SIGNS.iter().any(|sign| opening.contains(sign)))
}
