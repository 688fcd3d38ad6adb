//! Passes each decision to the player that a seat asks for.

use super::abstention::Abstention;
use super::expert::Expert;
use super::tactical::{Attention, Plans, Tactical};
use super::{random, recruit, rehearsal, rush};
use crate::battle::{Effort, Order, Seat, View};
use crate::level::Behaviour;

/// A computer player that can play any side of any battle.
pub struct Computer {
    effort: Effort,
    tactical: Tactical,
    is_rehearsed: bool,
    /// The sides rehearse when a plan is first needed.
    plans: Option<Plans>,
    /// The search player is created when it is first needed.
    expert: Option<Box<Expert>>,
}

impl Computer {
    pub fn new(view: &View, effort: Effort) -> Self {
        Self {
            effort,
            tactical: Tactical::new(view),
            is_rehearsed: rehearsal::is_rehearsed(view.level()),
            plans: None,
            expert: None,
        }
    }

    /// Makes one side play without a tactic, so that the lab can measure what the tactic is worth.
    pub fn abstaining(mut self, abstention: Option<Abstention>) -> Self {
        self.tactical.abstention = abstention;
        self
    }

    /// Whether a decision for this seat can take long enough to be noticed.
    pub fn may_take_long(seat: Seat, level: &crate::level::Level) -> bool {
        seat == Seat::Expert || seat == Seat::Tactical && rehearsal::is_rehearsed(level)
    }

    /// Returns a legal order for the view's decider. A person's seat is played as `tactical`.
    pub fn decide(&mut self, seat: Seat, view: &View, seed: u64) -> Order {
        let Some(me) = view.decider() else {
            return Order::End;
        };
        // With fixed dice, the same orders must get the same replies, so ties are always broken the
        // same way.
        let is_fixed = view.rules().fixed_dice && matches!(seat, Seat::Tactical | Seat::Person);
        let seed = if is_fixed { 0 } else { seed };
        let tactical = &mut self.tactical;
        if self.is_rehearsed {
            tactical.plans = match seat {
                Seat::Tactical | Seat::Expert => self
                    .plans
                    .get_or_insert_with(|| rehearsal::rehearse(view, tactical))
                    .clone(),
                _ => Plans::default(),
            };
        }
        // Only `tactical` understands behaviours, and a neutral has no win to search for.
        let needs_tactical = || {
            view.spec(me).profile.behaviour != Behaviour::Fight
                || view.level().is_neutral(me.side())
        };
        let tactic_filter = tactical.tactic_filter_for(view, me);
        match seat {
            Seat::Rush | Seat::Expert if needs_tactical() => {
                tactical.decide(view, me, Attention::FULL, seed)
            }
            Seat::Rush if view.choice().is_some() => {
                tactical.decide(view, me, Attention::FULL, seed)
            }
            Seat::Random => random::decide(view, me, tactic_filter, seed),
            Seat::Rush => rush::decide(view, me, tactical.routes(view), tactic_filter, seed),
            Seat::Recruit => tactical.decide(view, me, recruit::attention(view, me, seed), seed),
            Seat::Tactical | Seat::Person => tactical.decide(view, me, Attention::FULL, seed),
            Seat::Expert => self
                .expert
                .get_or_insert_with(|| Box::new(Expert::new(view, tactical)))
                .decide(view, me, tactical, self.effort, seed),
        }
    }
}
