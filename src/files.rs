//! Writing a file without ever losing what it held.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Replaces a file in one step, so that a kill or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    check_replaceable(path)?;
    let mut file = AtomicWriteFile::open(behind_links(path))?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Does all that [`write_atomically`] does but the writing, to find out early whether that would fail.
pub fn check_writable(path: &Path) -> io::Result<()> {
    check_replaceable(path)?;
    AtomicWriteFile::open(behind_links(path))?.discard()
}

/// Refuses what an ordinary write could not change, since a rename would replace it all the same.
/// Once this has passed, reading the path will not wait on a pipe or a device.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    let existing = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        found => found?,
    };
    if !existing.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if existing.permissions().readonly() {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    OpenOptions::new().write(true).open(path).map(drop)
}

/// Any text as the plain start of a file's name.
pub fn file_stem(text: &str) -> String {
    let plain = |c: char| {
        if c.is_alphanumeric() || c == '_' {
            c
        } else {
            '-'
        }
    };
    text.chars().take(60).map(plain).collect()
}

/// Where a chain of links ends, whether or not a file is there yet.
fn behind_links(path: &Path) -> PathBuf {
    /// The system's own limit.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MOST_LINKS + 1)
        .last()
        .unwrap_or_default()
}
