//! The reasons why a link cannot be made or opened.

use crate::level::{FileError, Problems};

/// The version of the format that this build writes.
pub const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ShareError {
    #[error("the link is cut off; ask for it again, and copy all of it")]
    CutOff,
    #[error("the link is damaged: {0}")]
    Damaged(String),
    #[error("the link is too large: the limit is {0}")]
    TooLarge(String),
    #[error(
        "this is a version {0} link, which needs a newer Driftfire; this one reads up to version {VERSION}"
    )]
    Newer(u64),
    #[error(
        "the address holds nothing to open: a link has `#share=` or `#level=` in it. A link to a server is for `play` or `results`"
    )]
    Empty,
    #[error("the link names a level that this Driftfire does not have: {0}")]
    UnknownLevel(String),
    #[error("this battle no longer plays as it was recorded, so send its save instead of a link")]
    NotRepeatable,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Problems(#[from] Problems),
}

impl ShareError {
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Words a limit of a whole number of mebibytes.
    pub fn over(bytes: usize, of_what: &str) -> Self {
        Self::TooLarge(format!("{} MiB {of_what}", bytes >> 20))
    }
}
