//! The computer players. Each picks an order from what its side knows, and never sees the battle's dice.
//!
//! A choice depends only on the view and the seed. Nothing is remembered between decisions but
//! tables that any battle would fill alike, so a resumed save and any thread play on the same way.

mod chance;
mod random;
mod routes;
mod rush;
mod tactical;
#[cfg(test)]
mod tests;

use self::routes::Routes;
use self::tactical::AttackTables;
use crate::battle::{Order, Seat, View};

/// Plays any side of any battle.
pub struct Computer {
    routes: Routes,
    tables: AttackTables,
}

impl Computer {
    pub fn new(view: &View) -> Self {
        Self {
            routes: Routes::new(view.board().clone()),
            tables: AttackTables::new(view),
        }
    }

    /// A legal order for the view's decider. A person's seat is played as `tactical`.
    pub fn decide(&mut self, seat: Seat, view: &View, seed: u64) -> Order {
        let Some(me) = view.decider() else {
            return Order::End;
        };
        if !self.routes.board().has_same_footing(view.board()) {
            *self = Self::new(view);
        }
        match seat {
            Seat::Random => random::decide(view, me, seed),
            Seat::Rush => rush::decide(view, me, &mut self.routes, seed),
            Seat::Tactical | Seat::Person => {
                tactical::decide(view, me, &mut self.routes, &mut self.tables, seed)
            }
        }
    }
}
