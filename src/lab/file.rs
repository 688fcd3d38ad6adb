//! The file in which the workbench stores a variant or a result.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Experiment, Results, Variant};
use crate::sealed::{FileError, FileFormat};

const FILE_FORMAT: FileFormat = FileFormat {
    key: "driftfire_lab",
    version: 1,
};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LabFile {
    Variant(Variant),
    Result {
        experiment: Arc<Experiment>,
        results: Results,
    },
}

impl LabFile {
    /// Returns whether a text is meant as such a file, even if it is damaged.
    pub fn is_in(text: &str) -> bool {
        FILE_FORMAT.is_on(text)
    }

    /// Reads a file's text. `label` is what the error calls the file.
    pub fn read(label: &str, text: &str) -> Result<Self, String> {
        let failed = |cause: &str| format!("Cannot read {label}: {cause}");
        let (_, contents) = FILE_FORMAT
            .open(text.trim_start_matches('\u{feff}'))
            .map_err(|broken| match broken {
                FileError::Damaged(_) => failed("it is damaged"),
                FileError::Newer(_) => failed("it is from a later version of Driftfire"),
            })?;
        serde_json::from_str(contents).map_err(|error| failed(&error.to_string()))
    }

    #[cfg(feature = "game")]
    pub fn text(&self) -> String {
        FILE_FORMAT.close(self)
    }
}
