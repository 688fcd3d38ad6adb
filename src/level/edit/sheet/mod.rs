//! Presents the items of a level's document as rows of described fields, for forms and `--set`.

mod subject;
mod tidy;

pub use crate::level::document::reader::square;
pub use crate::level::model::{NAMED_SKILLS, OBJECT_KINDS};
pub use crate::level::read::WEAPON_KINDS;
#[cfg(test)]
pub use subject::defaults;
pub use subject::{
    Row, Subject, combatants, entry_fields, ids, is_built_in, object_fields, objects, titled,
};
pub use tidy::tidy;
