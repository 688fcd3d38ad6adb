//! Holds the arithmetic of the game, with one file for each mechanic. Nothing here knows about a
//! battle in progress.

pub mod armour;
pub mod attack;
pub mod autofire;
pub mod close_combat;
pub mod collision;
mod decimal;
mod dice;
mod distribution;
pub mod field;
pub mod flechettes;
pub mod fragments;
mod gear;
mod modifiers;
mod number;
pub mod odds;
mod picking;
pub mod range;
pub mod recoil;
mod roller;
mod rulebook;
pub mod sampling;
pub mod stun;

pub use decimal::Decimal;
pub use dice::Dice;
pub use gear::{Armour, Grenade, Gun, MAX_CREDITS, Melee, Modification, Shell, Slug};
pub use modifiers::{Modifiers, Reason};
pub use number::Number;
pub use roller::{DiceKey, DiceRoller, Faces, Seed, WrongFace, parse_faces};
pub use rulebook::{Crippling, Knockback, RangeModel, Rounding, Rules};
