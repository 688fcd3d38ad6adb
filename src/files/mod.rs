//! Files, on a disk or in a browser's storage. A write never loses a file's previous contents.
//!
//! Both sides have the same functions, and `native` describes them. `std::fs` fails in a browser, so nothing else uses it.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(all(feature = "game", not(target_family = "wasm")))]
pub use self::native::managing::*;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;

#[cfg(feature = "game")]
pub fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut open(path)?, &mut bytes)?;
    Ok(bytes)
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

/// Returns `folder/stem.extension`, with a number added if that name is taken. `stem` may be any text.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let stem = file_stem(stem);
    let numbered = |n: u32| {
        folder.join(if n == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{n}.{extension}")
        })
    };
    (1..10_000)
        .map(numbered)
        .find(|path| !is_taken(path))
        .unwrap_or_else(|| numbered(0))
}
