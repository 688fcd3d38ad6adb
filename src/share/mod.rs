//! Links, which carry a level, a squad, a replay or a lab question in the fragment of an address.
//!
//! A [`Link`] is made in order to be sent, and [`Contents`] are what a link or a file turns out to hold. A link is a
//! stored format, which `docs/sharing.md` describes and `tests/samples/link-v1` has samples of.

mod address;
mod compression;
mod contents;
mod document;
mod error;
mod link;
mod payload;
mod replay;

#[cfg(feature = "game")]
pub use self::address::is_link;
pub use self::address::{Site, cleaned};
pub use self::contents::Contents;
pub use self::document::Document;
#[cfg(feature = "game")]
pub use self::error::ShareError;
pub use self::link::Link;
