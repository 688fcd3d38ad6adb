//! Keeps the best of the orders that have been scored.

use rand::RngExt;

use crate::ai::abstention::TacticFilter;
use crate::ai::rng::AiRng;
use crate::battle::Order;

#[derive(Clone, Copy)]
pub struct Choice {
    pub score: f32,
    pub order: Order,
}

/// The highest-scoring order so far in one decision.
pub struct BestChoice<'a> {
    pub best: Choice,
    /// Every choice is recorded only for a player that means to try more than the best one.
    all: Option<Vec<Choice>>,
    pub rng: AiRng,
    tactic_filter: TacticFilter<'a>,
}

impl<'a> BestChoice<'a> {
    /// Doing nothing scores zero.
    const NOTHING: Choice = Choice {
        score: 0.0,
        order: Order::End,
    };

    pub fn new(rng: AiRng, tactic_filter: TacticFilter<'a>) -> Self {
        Self {
            best: Self::NOTHING,
            all: None,
            rng,
            tactic_filter,
        }
    }

    pub fn keeping_all(rng: AiRng, tactic_filter: TacticFilter<'a>) -> Self {
        Self {
            all: Some(Vec::new()),
            ..Self::new(rng, tactic_filter)
        }
    }

    /// Forgets the best choice so far, and gives doing nothing this score.
    pub fn restart(&mut self, score: f32) {
        self.best = Choice {
            score,
            ..Self::NOTHING
        };
    }

    /// Returns the best order, unless that is to do nothing, and starts again.
    pub fn take(&mut self) -> Option<Order> {
        let order = self.best.order;
        self.restart(0.0);
        (order != Order::End).then_some(order)
    }

    pub fn keeps_all(&self) -> bool {
        self.all.is_some()
    }

    /// Returns whether an order that can score at most this much needs to be scored at all.
    pub fn could_use(&self, score: f32) -> bool {
        score > self.best.score || self.all.is_some()
    }

    pub fn consider(&mut self, score: f32, order: Order) {
        if !self.tactic_filter.allows(order) {
            return;
        }
        if let Some(all) = &mut self.all {
            all.push(Choice { score, order });
        }
        if score > self.best.score {
            self.best = Choice { score, order };
        }
    }

    /// Considers an order after adding a random amount of up to `jitter`, which breaks ties between
    /// orders that often score the same. Returns whether the order is now the best.
    #[inline]
    pub fn consider_with_jitter(&mut self, score: f32, jitter: f32, order: Order) -> bool {
        let to_beat = self.best.score;
        if self.could_use(score + jitter) {
            let score = score + jitter * self.rng.random::<f32>();
            self.consider(score, order);
        }
        self.best.score > to_beat
    }

    pub fn ranked(self) -> Vec<Choice> {
        let mut all = self.all.unwrap_or_default();
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        all
    }
}
