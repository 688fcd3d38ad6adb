//! Turns the document of a level or a pack into checked data, and finds its errors and warnings.

mod built_in;
mod catalogue;
mod combatant;
mod goals;
mod house_rules;
mod inheritance;
mod level;
mod objects;
mod pack;
mod rule_sets;
mod sides;
mod warnings;

#[cfg(feature = "game")]
pub use catalogue::WEAPON_KINDS;
pub use catalogue::{BUILT_IN, Catalogue};
pub use inheritance::EntryResolver;
pub use objects::object_names;
pub use pack::Pack;
#[cfg(any(test, feature = "game"))]
pub use pack::PackLabel;
#[cfg(any(test, feature = "game"))]
pub use rule_sets::base_rules;
pub use rule_sets::deck_rules;
