//! Presents the items of a level's document as rows of described fields, for forms and `--set`.

#[cfg(feature = "game")]
mod forms;
mod subject;
#[cfg(any(test, feature = "game"))]
mod tidy;

#[cfg(any(feature = "bench", feature = "game"))]
pub use crate::level::document::reader::square;
#[cfg(any(test, feature = "game"))]
pub use crate::level::model::{NAMED_SKILLS, OBJECT_KINDS};
#[cfg(feature = "game")]
pub use crate::level::read::WEAPON_KINDS;
#[cfg(feature = "game")]
pub use forms::titled;
#[cfg(feature = "game")]
pub use subject::Row;
#[cfg(test)]
pub use subject::defaults;
pub use subject::{Subject, combatants, ids, is_built_in, objects};
#[cfg(any(test, feature = "game"))]
pub use subject::{entry_fields, object_fields};
#[cfg(any(test, feature = "game"))]
pub use tidy::tidy;
