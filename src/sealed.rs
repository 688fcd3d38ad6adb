//! Reads and writes stored files that consist of two lines of JSON. The first line gives the
//! format's version and a checksum of the second.

use serde_json::Value;
use twox_hash::XxHash64;

/// Identifies a file format, and the version of it that this build writes.
pub struct FileFormat {
    /// The first line holds the version in the field with this name.
    pub key: &'static str,
    pub version: u64,
}

pub enum FileError {
    Damaged(&'static str),
    Newer(u64),
}

fn checksum(line: &str) -> String {
    format!("{:016x}", XxHash64::oneshot(0, line.as_bytes()))
}

impl FileFormat {
    pub fn close(&self, contents: &impl serde::Serialize) -> String {
        let Self { key, version } = self;
        let line = serde_json::to_string(contents).expect("it is plain data");
        format!(
            "{{\"{key}\":{version},\"checksum\":\"{}\"}}\n{line}\n",
            checksum(&line)
        )
    }

    fn heading(&self, text: &str) -> Option<(u64, Value)> {
        let heading: Value = serde_json::from_str(text.trim_start().lines().next()?).ok()?;
        Some((heading.get(self.key)?.as_u64()?, heading))
    }

    /// Returns whether a text has this format's first line, even if the rest is damaged.
    pub fn is_on(&self, text: &str) -> bool {
        self.heading(text).is_some()
    }

    /// Verifies a file, and returns its version and its second line.
    pub fn open<'a>(&self, text: &'a str) -> Result<(u64, &'a str), FileError> {
        let (version, heading) = self
            .heading(text)
            .ok_or(FileError::Damaged("its first line is cut short or altered"))?;
        let line = text.trim().split_once('\n').unwrap_or_default().1.trim();
        if version > self.version {
            return Err(FileError::Newer(version));
        }
        if version == 0 || heading["checksum"] != checksum(line) {
            return Err(FileError::Damaged("it is cut short or has been altered"));
        }
        Ok((version, line))
    }
}
