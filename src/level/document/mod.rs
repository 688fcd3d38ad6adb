//! Handles RON files as trees of nodes, and reports the problems found in them. Nothing here
//! depends on the model of a level.

mod format;
mod node;
mod open;
mod problem;
pub mod reader;
mod source;
mod syntax;
mod text;

pub use format::Format;
pub use node::{Node, Origin, Shape};
pub use open::OpenError;
pub use problem::{Problem, Problems};
pub use reader::{Reader, names, square};
pub use source::{FileError, Source};
pub use syntax::with_plain_blanks;
pub use text::{MAX_NAME, display_name, excerpt, find, printable, suggestion};
