//! Loads the text of levels, saves and order lists from files.

use std::io::{self, Read};
use std::path::Path;

use include_dir::Dir;

use super::text::suggestion;
use crate::files;

const MIB: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Holds the file's path, or the name of a built-in level.
    pub label: String,
    pub text: String,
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

impl Source {
    pub const MAX_BYTES: usize = MIB;
    pub const MAX_SAVE_BYTES: usize = 64 * MIB;

    pub fn new(label: &str, text: &str) -> Self {
        Self {
            label: label.into(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    pub fn open_among(
        built_in: &Dir,
        noun: &'static str,
        path_or_name: &Path,
    ) -> Result<Self, FileError> {
        let name = path_or_name.to_string_lossy();
        match Self::all_in(built_in).find(|level| level.label == name) {
            Some(level) if !files::is_file(path_or_name) => Ok(level),
            _ if files::exists(path_or_name) => Self::read(path_or_name),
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
        let file = files::open(path).map_err(unreadable)?;
        file.take(Self::MAX_SAVE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        Self::decode(&label, &bytes)
    }

    /// Checks the size and the encoding of a file's bytes.
    pub fn decode(label: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let within_limit = &bytes[..bytes.len().min(Self::MAX_SAVE_BYTES)];
        let (text, _, malformed) = encoding_rs::UTF_8.decode(within_limit);
        if bytes.len()
            > if is_save(&text) {
                Self::MAX_SAVE_BYTES
            } else {
                Self::MAX_BYTES
            }
        {
            return Err(FileError::TooLarge(label.into()));
        }
        // A save has a checksum, which gives a better message about corruption.
        if !is_save(&text) && (malformed || text.contains('\0')) {
            let line = text
                .lines()
                .position(|line| line.contains(['\u{fffd}', '\0']))
                .unwrap_or(0);
            return Err(FileError::Encoding(label.into(), line + 1));
        }
        Ok(Self::new(label, &text))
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
}

/// Recognises a save, even one that is truncated or has lost its first line.
fn is_save(text: &str) -> bool {
    const HEADING: &str = "{\"driftfire_save\"";
    const SIGNS: [&str; 3] = [HEADING.split_at(1).1, "\"checksum\"", "\"level\":\"Level("];
    let text = text.trim();
    let opening = &text[..text.floor_char_boundary(200)];
    text.starts_with('{')
        && (HEADING.starts_with(text) || SIGNS.iter().any(|sign| opening.contains(sign)))
}
