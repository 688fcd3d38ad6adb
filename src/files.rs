//! Writes files in a way that never loses their previous contents.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Replaces a file in one step, so that a killed process or a full disk leaves the old file intact.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    check_replaceable(path)?;
    let mut file = AtomicWriteFile::open(resolve_symlinks(path))?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Takes every step of [`write_atomically`] except the write, to find out early whether it would fail.
pub fn check_writable(path: &Path) -> io::Result<()> {
    check_replaceable(path)?;
    AtomicWriteFile::open(resolve_symlinks(path))?.discard()
}

/// Refuses a path that an ordinary write could not change, since a rename would replace it
/// regardless. Once this check has passed, reading the path will not block on a pipe or a device.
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

/// Turns any text into a safe stem for a file name.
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

/// Follows a chain of symbolic links to its end, whether or not a file exists there yet.
fn resolve_symlinks(path: &Path) -> PathBuf {
    /// The operating system follows at most this many links too.
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow)
        .take(MAX_LINKS + 1)
        .last()
        .unwrap_or_default()
}
