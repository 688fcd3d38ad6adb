//! Defines who is in a squad, what each member carries, and what that costs.

mod armoury;
mod enlist;
mod estimate;
mod member;
mod prices;
mod read;
mod roster;
mod scale;

pub use armoury::{ARMOURY, Gear, unused_name};
pub use member::Member;
pub use prices::{Item, PRICES, Prices};
pub use roster::Squad;
