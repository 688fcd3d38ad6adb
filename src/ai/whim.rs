//! The computer's own chance, which breaks ties so that no compass direction is favoured.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use twox_hash::XxHash64;

use crate::battle::{Fighter, View};

pub struct Whim {
    seed: u64,
    generator: Pcg32,
}

impl Whim {
    pub fn new(seed: u64, occasion: u64) -> Self {
        Self { seed, generator: Pcg32::new(XxHash64::oneshot(seed, &occasion.to_le_bytes()), 1) }
    }

    /// Drawn only from what the decider knows, so hidden events cannot sway it.
    pub fn for_decision(seed: u64, view: &View, me: &Fighter) -> Self {
        let moment = [
            view.round,
            me.id().0.into(),
            me.initiative.score,
            me.stance.pace as i32,
            me.stance.boots,
            me.stance.reaction as i32,
        ];
        Self::new(
            seed,
            moment.into_iter().fold(0_u64, |key, part| key.wrapping_mul(1031).wrapping_add(part as u64)),
        )
    }

    /// Another stream of the same battle, which several decisions can share.
    pub fn fork(&self, occasion: u64) -> Self {
        Self::new(self.seed, !occasion)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.generator.next_u32()) * bound as u64) >> 32) as usize
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        (self.generator.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }
}
