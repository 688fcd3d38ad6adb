//! A small file that leads back to something on a server.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use twox_hash::XxHash64;

use crate::files;
use crate::game::folders::listing;
use crate::level::Source;
use crate::online::Token;
use crate::sealed::{FileError, FileFormat};

/// Returns the file for a token. Its name is always the same, and does not give the token away.
pub fn path(folder: &Path, token: Token, extension: &str) -> PathBuf {
    let hash = XxHash64::oneshot(0, token.to_string().as_bytes());
    folder.join(format!("{hash:016x}.{extension}"))
}

/// Lists a folder's bookmarks, with the one that was written last first.
pub fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = listing(folder);
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort_by_cached_key(|path| Reverse(files::modified(path)));
    paths
}

/// The error is worded for the player.
pub fn parse<T: DeserializeOwned>(format: &FileFormat, source: &Source) -> Result<T, String> {
    let label = &source.label;
    match format.open(&source.text) {
        Ok((_, line)) => serde_json::from_str(line).map_err(|_| format!("{label} is damaged.")),
        Err(FileError::Damaged(cause)) => Err(format!("{label} is damaged: {cause}.")),
        Err(FileError::Newer(_)) => Err(format!("{label} needs a newer Driftfire.")),
    }
}

pub fn read<T: DeserializeOwned>(format: &FileFormat, path: &Path) -> Result<T, String> {
    parse(
        format,
        &Source::read(path).map_err(|error| error.to_string())?,
    )
}
