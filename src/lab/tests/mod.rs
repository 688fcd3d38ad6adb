//! The lab below the command line. `tests/cli` has its commands.

mod search;
mod studies;
mod values;
