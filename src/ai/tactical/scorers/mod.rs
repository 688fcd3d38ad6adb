//! Holds a scorer for each kind of order. Most of them offer their orders to a `BestChoice`.

mod attacks;
mod charges;
pub mod deeds;
pub mod flee;
mod grenades;
mod guarding;
pub mod jets;
mod move_scorer;
pub mod move_search;
pub mod objects;
pub mod reactions;
pub mod recoil;
mod shortlist;
mod support_actions;

pub mod abilities;
pub mod choices;
pub mod paths;
pub mod smoke;
