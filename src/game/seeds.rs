//! Where the window gets the seed for each new battle, ship, voyage and name.

use bevy::prelude::Resource;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Resource)]
pub struct Seeds(Pcg64);

impl Seeds {
    pub fn unpredictable() -> Self {
        Self::from_seed(super::os::entropy())
    }

    /// Makes a source that gives the same seeds every time.
    pub fn from_seed(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// Returns a seed that is short enough to read out and type in again.
    pub fn draw(&mut self) -> u64 {
        self.0.random_range(0..1_000_000)
    }
}

pub fn parse_seed(typed: &str) -> Result<u64, String> {
    typed
        .trim()
        .parse()
        .map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX))
}
