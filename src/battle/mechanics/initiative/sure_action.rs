//! The optional rule `sure_action`: nothing can take away a combatant's first action of a round.
//!
//! Its score never falls under 1 until it has acted. The later actions that it does lose are counted, so that
//! the track can show them.

use serde::{Deserialize, Serialize};

use super::{Initiative, Shock};
use crate::battle::{Fighter, View};

/// What took ticks away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delay {
    Shock(Shock),
    Defence,
    /// The cost of going first under squad turns.
    Opening,
}

/// The actions that a combatant has lost in this round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostActions {
    /// It is 0 while the loss is only owed from the next round.
    pub count: u8,
    /// The latest cause.
    pub cause: Delay,
}

/// How many actions a score allows. The last needs only one tick.
pub fn actions_in(score: i32, action_cost: i32) -> i32 {
    (score.max(0) + action_cost - 1) / action_cost
}

/// A loss of ticks.
pub(super) struct Loss {
    pub cause: Delay,
    /// Taken from this round's score.
    pub now: i32,
    /// Owed from the next round's roll.
    pub owed: i32,
}

impl Initiative {
    /// Returns the ticks that are really lost, which leaves out any that a sure action is safe from.
    pub(super) fn lose(&mut self, view: &View, fighter: &Fighter, loss: Loss) -> i32 {
        /// However often rules stun someone, nothing overflows.
        const MOST_BEHIND: i32 = 100_000_000;
        let before = self.score;
        let taken = if self.has_sure_action {
            loss.now.min(before - 1)
        } else {
            loss.now
        };
        self.score = (before - taken).max(-MOST_BEHIND);
        self.debt = (self.debt + loss.owed).min(MOST_BEHIND);
        if view.rules().sure_action {
            let cost = view.action_cost(fighter);
            let more = actions_in(before, cost) - actions_in(self.score, cost);
            if more > 0 || loss.owed > 0 {
                let so_far = self.lost.map_or(0, |lost| lost.count);
                self.lost = Some(LostActions {
                    count: so_far.saturating_add(more.try_into().unwrap_or(u8::MAX)),
                    cause: loss.cause,
                });
            }
        }
        taken + loss.owed
    }

    /// As a round begins, given what was rolled and what is left of the round before.
    pub(super) fn for_new_round(view: &View, fighter: &Fighter, rolled: i32) -> Self {
        let Self { debt, lost, .. } = fighter.initiative;
        if !view.rules().sure_action {
            return Self {
                score: rolled - debt,
                ..Self::default()
            };
        }
        let mut initiative = Self {
            score: rolled.max(1),
            has_sure_action: true,
            ..Self::default()
        };
        if let Some(LostActions { cause, .. }) = lost {
            let loss = Loss {
                cause,
                now: debt,
                owed: 0,
            };
            initiative.lose(view, fighter, loss);
        }
        initiative
    }
}

impl View {
    /// Whether paying for a defence would leave it without the action that it is sure of.
    pub(super) fn has_only_its_sure_action(&self, fighter: &Fighter) -> bool {
        fighter.initiative.has_sure_action && fighter.initiative.score <= self.action_cost(fighter)
    }
}
