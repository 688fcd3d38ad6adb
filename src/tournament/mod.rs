//! Plays squads against each other, to run a round robin, to fit prices, or to find a squad that is
//! too strong for its price.

mod arena;
pub mod fit;
mod random_squads;
mod regression;
mod round_robin;
pub mod search;

pub use self::arena::{Arena, Score};
pub use self::round_robin::RoundRobin;
