//! The computer players. Each picks an order from what its side knows, and never sees the battle's dice.
//!
//! A choice depends only on the view and the seed. Nothing is remembered between decisions but
//! tables that any battle would fill alike, so a resumed save and any thread play on the same way.

mod random;
mod routes;
mod rush;
mod tactical;
#[cfg(test)]
mod tests;
mod whim;

use std::sync::Arc;

use self::routes::Routes;
use self::tactical::Arsenal;
pub use self::whim::Whim;
use crate::battle::{Arena, Order, Seat, View};

/// Plays any side of battles on one level.
pub struct Computer {
    routes: Routes,
    arsenal: Arsenal,
}

impl Computer {
    pub fn new(arena: &Arc<Arena>) -> Self {
        Self { routes: Routes::new(arena.clone()), arsenal: Arsenal::new(arena.clone()) }
    }

    /// A legal order for the view's decider. A person's seat is played as `tactical`.
    pub fn decide(&mut self, seat: Seat, view: &View, seed: u64) -> Order {
        let Some(me) = view.decider() else { return Order::End };
        let mut whim = Whim::for_decision(seed, view, me);
        match seat {
            Seat::Random => random::decide(view, me, &mut whim),
            Seat::Rush => rush::decide(view, me, &mut self.routes, &mut whim),
            Seat::Tactical | Seat::Person => {
                tactical::decide(view, me, &mut self.routes, &mut self.arsenal, whim)
            }
        }
    }
}
