//! Makes random choices with the battle's dice, so that a seed gives the same choices on every
//! machine.

use std::ops::RangeInclusive;

use super::DiceRoller;

impl DiceRoller {
    /// Returns a random number from 0 to one less than `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.die(count as i32) as usize - 1
    }

    /// Returns a random number in the range, or the range's start if it is empty.
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.die(range.end() - range.start() + 1) - 1
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        self.d100() <= percent
    }

    /// Picks one of the choices at random. There must be at least one.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    /// Returns a seed for another roller.
    pub fn seed(&mut self) -> u64 {
        self.die(i32::MAX) as u64
    }
}
