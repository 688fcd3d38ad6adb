//! Holds the plain data of a level that has been read and checked.

mod combatant;
mod deployment;
mod goal;
mod gravity;
pub mod house_rules;
mod level;
mod looks;
mod object;
mod side;
mod side_id;
mod teams;
mod weapon;

pub use combatant::{
    Behaviour, CarriedWeapon, CombatantId, CombatantSpec, NAMED_SKILLS, Profile, Reaction, Skills,
};
pub use goal::{Goal, GoalId, GoalParts, ListedGoal};
#[cfg(feature = "game")]
pub use gravity::MAX_MILLI_G;
pub use gravity::{GRAVITY, GravityField, Zone};
pub use level::{Header, Level, MAX_ROUNDS};
#[cfg(feature = "game")]
pub use looks::Figure;
pub use looks::{Machine, Portrait, SIDE_COLOURS, SideColour, Theme};
pub use object::{
    Body, Canister, Cargo, Console, Door, OBJECT_KINDS, Object, ObjectId, ObjectKind, Pane,
};
pub use side::{Allegiance, Side, Teams};
pub use side_id::{SideId, SideSet};
pub use weapon::{WeaponId, WeaponSpec, WeaponSpecKind};
