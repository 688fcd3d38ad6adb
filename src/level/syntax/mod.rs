//! RON text to a [`Node`](super::Node) tree, and back.
//!
//! `ron2` finds the structure and where each part stands. It reads fewer literals than the grammar
//! allows, so those are left to `ron`, which is the grammar's reference.

mod comments;
mod literal;
mod parse;
mod print;
mod scan;
mod slips;
