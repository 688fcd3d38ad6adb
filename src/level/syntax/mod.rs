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

/// RON text for another parser, with plain spaces in place of any no-break spaces and the like between its values.
pub fn with_plain_blanks(text: &str) -> String {
    scan::scan(text).map_or_else(|_| text.into(), |scan| scan.with_plain_blanks())
}
