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
pub use gravity::{GRAVITY, GravityField, MAX_MILLI_G, Zone};
pub use level::{Header, Level, MAX_ROUNDS};
pub use looks::{Figure, Machine, Portrait, SIDE_COLOURS, SideColour, Theme};
pub use object::{
    Body, Canister, Cargo, Console, Door, OBJECT_KINDS, Object, ObjectId, ObjectKind, Pane,
};
pub use side::{Allegiance, Side, Teams};
pub use side_id::{SideId, SideSet};
pub use weapon::{WeaponId, WeaponSpec, WeaponSpecKind};
