//! Tells a voyage's save file from other files.

use super::Voyage;
use crate::level::Source;
use crate::sealed::FileFormat;

pub(super) const FILE_FORMAT: FileFormat = FileFormat {
    key: "driftfire_voyage",
    version: 2,
};

impl Voyage {
    pub fn is_in(source: &Source) -> bool {
        FILE_FORMAT.is_on(&source.text)
    }
}
