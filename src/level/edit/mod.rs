//! Changes, writes and compares the documents of levels, for `--set`, the workbench, saves and the
//! lab.

mod differences;
#[cfg(feature = "game")]
pub mod paths;
mod set;
pub mod sheet;
mod write;

pub use set::{Override, split_assignment};
