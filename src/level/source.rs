//! Files: the text of levels, saves and order lists, and writing without loss.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Level, Node, Override, Problems, suggestion};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
const MIB: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The path, or the name of a built-in level.
    pub label: String,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {0}: {1}")]
    Unreadable(String, io::Error),
    #[error("there is no file or built-in level `{0}`{1}")]
    Missing(String, String),
    #[error("{0} is too large: the limit is 1 MiB, or 64 MiB for a save")]
    TooLarge(String),
    #[error("{0}:{1}: this is not UTF-8 text; save the file as UTF-8")]
    Encoding(String, usize),
}

impl Source {
    pub const MAX_BYTES: usize = MIB;
    pub const MAX_SAVE_BYTES: usize = 64 * MIB;

    pub fn new(label: &str, text: &str) -> Self {
        Self { label: label.into(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// The file at this path if there is one, or else the built-in level of this name.
    pub fn open(path_or_name: &Path) -> Result<Self, FileError> {
        let name = path_or_name.to_string_lossy();
        match Self::built_in().find(|level| level.label == name) {
            Some(level) if !path_or_name.is_file() => Ok(level),
            _ if path_or_name.exists() => Self::read(path_or_name),
            _ => {
                let names: Vec<_> = Self::built_in().map(|level| level.label).collect();
                Err(FileError::Missing(name.to_string(), suggestion(&name, names.iter().map(String::as_str))))
            }
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let label = path.display().to_string();
        let unreadable = |error| FileError::Unreadable(label.clone(), error);
        let mut bytes = Vec::new();
        let file = File::open(path).map_err(unreadable)?;
        file.take(Self::MAX_SAVE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if bytes.len() > if is_save(&text) { Self::MAX_SAVE_BYTES } else { Self::MAX_BYTES } {
            return Err(FileError::TooLarge(label));
        }
        // A save has a checksum, which gives a better account of damage.
        if !is_save(&text) && (malformed || text.contains('\0')) {
            let line = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])).unwrap_or(0);
            return Err(FileError::Encoding(label, line + 1));
        }
        Ok(Self::new(&label, &text))
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN
            .files()
            .filter_map(|file| Some(Self::new(file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
    }

    pub fn is_save(&self) -> bool {
        is_save(&self.text)
    }

    pub fn parse(&self) -> Result<Node, Problems> {
        Node::parse(&self.text).map_err(|problem| Problems::new(self, vec![problem]))
    }

    pub fn load(&self, overrides: &[Override]) -> Result<Level, Problems> {
        let mut document = self.parse()?;
        let mut problems: Vec<_> =
            overrides.iter().filter_map(|change| change.apply(&mut document).err()).collect();
        let (level, found) = Level::read(&document);
        problems.extend(found);
        if problems.is_empty() { Ok(level) } else { Err(Problems::new(self, problems)) }
    }
}

/// A save is JSON, and no level begins with a brace.
fn is_save(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// Replaces a file in one step, so that a kill or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // Write through a link rather than over it.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new()
        .make_in(folder, |temporary| File::create_new(temporary))
        .map_err(|error| io::Error::from(error.kind()))?;
    if let Some(old) = existing {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
