//! Turns an attack roll into hits.

mod hit;
mod roll;
mod volley;

pub use hit::{AttackAdjuster, Hits, NoAdjustment, Quality};
pub use roll::{AttackDice, degrees, needed};
pub use volley::{HitModel, Rolled, Volley};
