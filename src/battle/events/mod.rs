//! Everything that can happen in a battle. An event holds only numbers; `words` makes the sentences.
//!
//! Events are stored in saves and printed by `run --json`, so a field is never renamed or removed. The fields `who`,
//! `target` and `by` always hold a combatant or a body, `object` an object, `weapon` a weapon and `side` a side.
//! JSON output relies on that to put names in their place.

mod attacks;
mod battle_event;
mod harm;
mod history;
mod house_rules;
mod motion;
mod objects;
mod turns;

pub use self::attacks::*;
pub use self::battle_event::BattleEvent;
pub use self::harm::*;
pub use self::history::Entry;
pub use self::history::{GivenOrder, History, Mark};
pub use self::house_rules::*;
pub use self::motion::*;
pub use self::objects::*;
pub use self::turns::*;
