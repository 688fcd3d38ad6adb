//! Works out where the decider wants to be, and what it will risk to get there.

pub mod objective;
pub mod risk_tolerance;
pub mod sites;

pub mod neutrals;
pub mod way;
