//! The operating system's files.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether anything has this name, even a symbolic link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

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

/// Only the window manages a player's folders.
#[cfg(feature = "game")]
pub mod managing {
    use std::fs::{self, File};
    use std::io;
    use std::path::{Path, PathBuf};
    use std::time::SystemTime;

    pub fn is_folder(path: &Path) -> bool {
        path.is_dir()
    }

    /// Returns when a file was last modified, or `None` if the path is not a plain file.
    pub fn modified(path: &Path) -> Option<SystemTime> {
        path.metadata()
            .ok()
            .filter(|found| found.is_file())?
            .modified()
            .ok()
    }

    /// Lists a folder's contents in no particular order. A folder that cannot be read gives an empty list.
    pub fn list(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }

    /// Returns the one absolute path of a file that exists.
    pub fn canonical(path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    pub fn absolute(path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    /// Makes a folder and any missing parents.
    pub fn make_folder(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
        fs::copy(from, to).map(drop)
    }

    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    pub fn remove(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    /// A lock that other windows can see. It is released when it is dropped, or when the program dies.
    pub struct Lock {
        _file: File,
    }

    impl Lock {
        /// Returns `None` if the lock is taken, or the file system has no locks.
        pub fn take(path: &Path) -> Option<Self> {
            let file = File::create(path).ok()?;
            file.try_lock().ok().map(|()| Self { _file: file })
        }

        pub fn is_held(path: &Path) -> bool {
            File::open(path)
                .is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
        }
    }
}
