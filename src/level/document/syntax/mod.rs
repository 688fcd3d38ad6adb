//! Converts RON text to a [`Node`](super::Node) tree, and back.
//!
//! `ron2` finds the structure and the position of each part. It reads fewer literals than the
//! grammar allows, so literals are left to `ron`, which is the grammar's reference.

mod comments;
mod errors;
mod literal;
mod parse;
mod print;
mod scan;

pub use scan::with_plain_blanks;
