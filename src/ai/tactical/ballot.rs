//! Keeps the best of the orders that are weighed.

use rand::RngExt;

use crate::ai::Barred;
use crate::ai::chance::Chance;
use crate::battle::Order;

#[derive(Clone, Copy)]
pub struct Choice {
    pub worth: f32,
    pub order: Order,
}

pub struct Ballot<'a> {
    pub best: Choice,
    /// Kept only for a player who means to try more than the best.
    all: Option<Vec<Choice>>,
    pub chance: Chance,
    barred: Barred<'a>,
}

impl<'a> Ballot<'a> {
    /// Doing nothing is worth nothing.
    const NOTHING: Choice = Choice {
        worth: 0.0,
        order: Order::End,
    };

    pub(super) fn new(chance: Chance, barred: Barred<'a>) -> Self {
        Self {
            best: Self::NOTHING,
            all: None,
            chance,
            barred,
        }
    }

    pub(super) fn keeping_all(chance: Chance, barred: Barred<'a>) -> Self {
        Self {
            all: Some(Vec::new()),
            ..Self::new(chance, barred)
        }
    }

    /// Begins again, with doing nothing worth this much.
    pub fn restart(&mut self, worth: f32) {
        self.best = Choice {
            worth,
            ..Self::NOTHING
        };
    }

    pub fn keeps_all(&self) -> bool {
        self.all.is_some()
    }

    /// Whether something worth this much at the most needs weighing at all.
    pub fn could_use(&self, worth: f32) -> bool {
        worth > self.best.worth || self.all.is_some()
    }

    pub fn consider(&mut self, worth: f32, order: Order) {
        if !self.barred.allows(order) {
            return;
        }
        if let Some(all) = &mut self.all {
            all.push(Choice { worth, order });
        }
        if worth > self.best.worth {
            self.best = Choice { worth, order };
        }
    }

    /// For orders that are often worth the same. Up to `jitter` is added by chance.
    /// True if it is now the best.
    #[inline]
    pub fn consider_roughly(&mut self, worth: f32, jitter: f32, order: Order) -> bool {
        let to_beat = self.best.worth;
        if self.could_use(worth + jitter) {
            let worth = worth + jitter * self.chance.random::<f32>();
            self.consider(worth, order);
        }
        self.best.worth > to_beat
    }

    pub fn ranked(self) -> Vec<Choice> {
        let mut all = self.all.unwrap_or_default();
        all.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        all
    }
}
