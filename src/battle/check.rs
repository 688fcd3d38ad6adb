//! Decides whether an order can be given, changing nothing and using only what its side knows.

use super::mechanics::defence;
use super::{Fighter, Order, Plan, Refusal, View};

/// A mechanic's verdict on the decider's order, or `None` if that kind of order is not its own.
pub type Check = fn(&View, &Fighter, Order) -> Option<Result<Plan, Refusal>>;

/// Adds a mechanic's orders that are worth a searching player's try, given the enemies worth attacking.
/// They need not be legal. Walks are not proposed, since [`View::moves`] lists those.
pub type Propose = fn(&View, &Fighter, &[Fighter], &mut Vec<Order>);

pub fn ensure(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl View {
    pub fn check(&self, order: Order) -> Result<Plan, Refusal> {
        ensure(self.outcome().is_none(), Refusal::Over)?;
        let me = self
            .decider()
            .filter(|me| self.side.is_none_or(|side| side == me.side()));
        let me = me.ok_or(Refusal::NotYourDecision)?;
        // While an attack waits for its defender, no other mechanic has a say.
        if let Some(question) = self.question() {
            return defence::check_answer(self, me, question, order);
        }
        let verdict = self
            .registry
            .checks
            .iter()
            .find_map(|check| check(self, me, order));
        verdict.expect("every kind of order belongs to a mechanic")
    }

    /// Whether ending the action is all that the decider can still do.
    pub fn has_only_end_left(&self) -> bool {
        let Some(me) = self.decider().filter(|_| self.question().is_none()) else {
            return false;
        };
        let enemies: Vec<_> = self.enemies_of(me.side()).copied().collect();
        self.moves().is_empty() && self.proposals(&enemies) == [Order::End]
    }

    /// A sample of the decider's legal orders, of every kind but walks.
    pub fn proposals(&self, targets: &[Fighter]) -> Vec<Order> {
        let mut orders = Vec::new();
        if let Some(me) = self.decider() {
            for propose in &self.registry.proposals {
                propose(self, me, targets, &mut orders);
            }
        }
        orders.retain(|&order| self.check(order).is_ok());
        orders
    }
}
