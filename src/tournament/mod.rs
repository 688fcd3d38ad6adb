//! Squads against squads: a round robin, the fitting of prices, and the search for a squad that breaks them.

mod arena;
pub mod fit;
mod regression;
mod round_robin;
pub mod search;

pub use self::arena::{Arena, Score};
pub use self::round_robin::RoundRobin;
