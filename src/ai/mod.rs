//! The computer players. Each picks an order from what its side knows, and never sees the battle's dice.
//!
//! A choice depends only on the view, the seed and the effort. Nothing is kept between decisions but
//! tables and plans that any battle would fill alike, so a resumed save and any thread play on the same way.

mod abstention;
mod computer;
mod expert;
mod obstacles;
mod pursuit;
mod random;
mod recruit;
mod rehearsal;
mod rng;
mod routes;
mod rush;
mod tactical;
#[cfg(test)]
mod tests;
mod tolls;
mod unsearched;
mod walks;

pub use self::abstention::{Abstention, Tactic};
pub use self::computer::Computer;
