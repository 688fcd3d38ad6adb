//! The components and resources of a battle, and the read-only copy of them that the rules work from.
//!
//! The `World` owns the state. `copy.rs` keeps a [`State`] equal to it, and a [`View`] is that copy with its level.
//! Each piece of state says, in a method called `known_part`, what a side knows of it under fog.

mod abilities;
mod answers;
mod board;
mod clouds;
mod combatant;
mod counters;
mod entities;
mod goals;
mod hidden;
mod house_rules;
mod knowledge;
mod objects;
mod observer;
mod sight;
mod tags;
mod turn;
mod view;
#[cfg(feature = "game")]
mod view_message;
mod weapons;
mod what_if;
mod whole;

pub use self::abilities::{AbilityUse, AbilityUses};
pub use self::answers::StandingAnswers;
pub use self::board::{Board, GravityZone, TerrainChanges};
pub use self::clouds::{Cloud, CloudState, Discovered, SpawnOrder};
pub use self::combatant::{
    Aim, Boots, CombatantState, Defending, Drift, Guard, Guarding, Health, Identity, Initiative,
    LostActions, MuzzleFlash, Pose, Position, Posture, PushedBy,
};
pub use self::counters::Counters;
pub use self::entities::{ById, EntityIndex, IndexCopy, ZoneNumber};
pub use self::goals::{OpenGoal, Standings};
pub use self::hidden::{
    BattleDice, BrokenObjects, CurrentWalk, Impact, Impacts, LastChoice, Overrulings,
    QueuedTriggers, Trail, WalkProgress,
};
pub use self::house_rules::{Cascade, RuleValues, RuleVariables};
pub use self::knowledge::SideKnowledge;
pub use self::objects::{DoorUsed, ObjectIdentity, ObjectMemory, ObjectState};
pub use self::observer::Observer;
pub use self::sight::{Awareness, Contact, Contacts, SearchedSquares};
pub use self::tags::{HeldTag, Tags};
pub use self::turn::{OpenQuestion, Turn};
pub use self::view::{Party, View};
pub use self::weapons::{CarriedBy, Carrying, Inventory, Magazine, Weapon};
pub use self::whole::State;
