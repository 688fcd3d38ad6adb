//! Tells a voyage's save file from other files.

use super::Voyage;
use crate::level::Source;
use crate::sealed::FileFormat;

pub(super) const SEAL: FileFormat = FileFormat {
    key: "driftfire_voyage",
    version: 2,
};

impl Voyage {
    pub fn is_in(source: &Source) -> bool {
        SEAL.is_on(&source.text)
    }
}
