//! The files in a browser's storage. `web/site/files.js` keeps them in memory, and writes each change to IndexedDB.
//!
//! A folder exists only as part of the paths of its files. In a worker, there are no files.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use web_time::SystemTime;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn remove(path: &str) -> bool;
        /// Returns milliseconds since 1970.
        pub fn modified(path: &str) -> Option<f64>;
        pub fn list(folder: &str) -> Vec<String>;
        pub fn lock(path: &str);
        pub fn unlock(path: &str);
        #[wasm_bindgen(js_name = isLocked)]
        pub fn is_locked(path: &str) -> bool;
    }
}

/// Returns the absolute path that a file is stored under. The working folder is the root.
pub fn storage_key(path: &Path) -> String {
    let mut plain = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => drop(plain.pop()),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    plain.to_string_lossy().into()
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    js::read(&storage_key(path)).ok_or(ErrorKind::NotFound.into())
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    contents(path).map(Cursor::new)
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    modified(path).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    storage_key(path) == "/" || !list(path).is_empty()
}

pub fn is_taken(path: &Path) -> bool {
    exists(path)
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    let milliseconds = js::modified(&storage_key(path))?;
    Some(SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds as u64))
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let names = js::list(&storage_key(folder));
    names.into_iter().map(|name| folder.join(name)).collect()
}

pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    if !exists(path) {
        return Err(ErrorKind::NotFound.into());
    }
    absolute(path)
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(storage_key(path).into())
}

/// The page itself tells the player if the browser then fails to store the file.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    check_replaceable(path)?;
    js::write(&storage_key(path), text.as_bytes());
    Ok(())
}

pub fn check_writable(path: &Path) -> io::Result<()> {
    check_replaceable(path)
}

pub fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_folder(path) {
        return Err(io::Error::other("it is not a plain file"));
    }
    Ok(())
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    if path.ancestors().any(is_file) {
        return Err(ErrorKind::NotADirectory.into());
    }
    Ok(())
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    js::write(&storage_key(to), &contents(from)?);
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    copy(from, to)?;
    remove(from)
}

pub fn remove(path: &Path) -> io::Result<()> {
    js::remove(&storage_key(path))
        .then_some(())
        .ok_or(ErrorKind::NotFound.into())
}

pub struct Lock(String);

impl Lock {
    pub fn take(path: &Path) -> Option<Self> {
        let key = storage_key(path);
        (!js::is_locked(&key)).then(|| {
            js::lock(&key);
            Self(key)
        })
    }

    pub fn is_held(path: &Path) -> bool {
        js::is_locked(&storage_key(path))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        js::unlock(&self.0);
    }
}
