//! The systems that change a battle, and the checks of the orders that start them. Each file is one mechanic.
//!
//! A mechanic writes only its own components. It asks another mechanic for something by adding a step to the
//! agenda, and `schedule` says which systems take each step.

pub mod abilities;
pub mod aim;
pub mod ammunition;
pub mod attacks;
pub mod close_combat;
pub mod collisions;
pub mod counters;
pub mod darkness;
pub mod defence;
pub mod dice;
pub mod doors;
pub mod exits;
pub mod fog;
pub mod gravity;
pub mod grenades;
pub mod impacts;
pub mod interruptions;
pub mod inventory;
pub mod jetting;
pub mod late_events;
pub mod log;
pub mod loose_objects;
pub mod object_damage;
pub mod object_memory;
pub mod on_step;
pub mod overbear;
pub mod placing;
pub mod pose;
pub mod posture;
pub mod questions;
pub mod referee;
pub mod reserves;
pub mod rule_amounts;
pub mod rule_effects;
pub mod rule_firing;
pub mod rule_state;
pub mod rule_triggers;
pub mod shooting;
pub mod smoke;
pub mod stun;
pub mod suppression;
pub mod tags;
pub mod ticks;
pub mod turns;
pub mod victory;
pub mod walking;
pub mod wounds;
