//! Decides whether an order can be given, changing nothing and using only what its side knows.

use super::mechanics::defence;
use super::{Fighter, Order, Plan, Refusal, View};

/// A mechanic's verdict on the decider's order, or `None` if that kind of order is not its own.
pub type Check = fn(&View, &Fighter, Order) -> Option<Result<Plan, Refusal>>;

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
}
