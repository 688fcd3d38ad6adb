//! These tests use the lab directly. The tests of its commands are in `tests/cli`.

mod search;
mod studies;
mod values;
