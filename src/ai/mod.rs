//! The computer players. Each picks an order from what its side knows, and never sees the battle's dice.
//!
//! A choice depends only on the view, the seed and the effort. Nothing is kept between decisions but
//! tables that any battle would fill alike, so a resumed save and any thread play on the same way.

mod abstention;
mod chance;
mod expert;
mod hunt;
mod obstacles;
mod random;
mod recruit;
mod routes;
mod rush;
mod tactical;
#[cfg(test)]
mod tests;
mod unsearched;
mod walks;

use self::abstention::Barred;
pub use self::abstention::{Abstention, Tactic};
use self::expert::Expert;
use self::tactical::{Attention, Tactical};
use crate::battle::{Effort, Order, Seat, View};
use crate::level::Behaviour;

/// Plays any side of any battle.
pub struct Computer {
    effort: Effort,
    tactical: Tactical,
    /// Made when it is first needed.
    expert: Option<Box<Expert>>,
}

impl Computer {
    pub fn new(view: &View, effort: Effort) -> Self {
        Self {
            effort,
            tactical: Tactical::new(view),
            expert: None,
        }
    }

    /// Has one side do without a tactic, so that the lab can tell what that is worth.
    pub fn abstaining(mut self, abstention: Option<Abstention>) -> Self {
        self.tactical.abstention = abstention;
        self
    }

    /// A legal order for the view's decider. A person's seat is played as `tactical`.
    pub fn decide(&mut self, seat: Seat, view: &View, seed: u64) -> Order {
        let Some(me) = view.decider() else {
            return Order::End;
        };
        // With fixed dice the same orders must meet the same replies, so ties are always broken alike.
        let is_fixed = view.rules().fixed_dice && matches!(seat, Seat::Tactical | Seat::Person);
        let seed = if is_fixed { 0 } else { seed };
        let tactical = &mut self.tactical;
        // Only `tactical` knows the behaviours, and a neutral has no win to search for.
        let has_a_part = || {
            view.combatant(me).profile.behaviour != Behaviour::Fight
                || view.level().is_neutral(me.side())
        };
        let barred = tactical.barred_to(view, me);
        match seat {
            Seat::Rush | Seat::Expert if has_a_part() => {
                tactical.decide(view, me, Attention::FULL, seed)
            }
            Seat::Random => random::decide(view, me, barred, seed),
            Seat::Rush => rush::decide(view, me, tactical.routes(view), barred, seed),
            Seat::Recruit => tactical.decide(view, me, recruit::attention(view, me, seed), seed),
            Seat::Tactical | Seat::Person => tactical.decide(view, me, Attention::FULL, seed),
            Seat::Expert => self
                .expert
                .get_or_insert_with(|| Box::new(Expert::new(view, tactical)))
                .decide(view, me, tactical, self.effort, seed),
        }
    }
}
