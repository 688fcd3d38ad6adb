//! The conditions of one step's systems, joined into one function.
//!
//! An action tests about thirty conditions, and most are false. Joined, they cost one indirect call between two systems.

use std::sync::Arc;

/// A set of one step's systems, with one bit for each system's number.
pub type SystemMask = u32;

/// Conditions on a step of type `S` and a view of type `V`.
pub trait Conditions<S, V>: Send + Sync {
    /// Returns the number of the first of the `candidates` whose condition holds.
    fn first_met(&self, candidates: SystemMask, step: &S, view: &V) -> Option<u32>;
}

pub type AnyConditions<S, V> = Option<Arc<dyn Conditions<S, V>>>;

impl<S, V> Conditions<S, V> for AnyConditions<S, V> {
    #[inline]
    fn first_met(&self, candidates: SystemMask, step: &S, view: &V) -> Option<u32> {
        self.as_ref()?.first_met(candidates, step, view)
    }
}

/// The condition of one system, after those of the earlier systems.
#[derive(Clone)]
pub struct AddedCondition<Earlier, Condition> {
    pub earlier: Earlier,
    pub number: u32,
    pub condition: Condition,
}

impl<S, V, Earlier, Condition> Conditions<S, V> for AddedCondition<Earlier, Condition>
where
    Earlier: Conditions<S, V>,
    Condition: Fn(&S, &V) -> bool + Send + Sync,
{
    #[inline(always)]
    fn first_met(&self, candidates: SystemMask, step: &S, view: &V) -> Option<u32> {
        self.earlier.first_met(candidates, step, view).or_else(|| {
            let is_candidate = candidates >> self.number & 1 == 1;
            (is_candidate && (self.condition)(step, view)).then_some(self.number)
        })
    }
}
