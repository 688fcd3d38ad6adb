//! The squares that a side has in sight.

use std::collections::BTreeMap;

use super::{Board, View};
use crate::grid::{Map, Square};

/// Remembers what can be seen from each square that someone stands on, since few of them move at a time.
#[derive(Default)]
pub struct Horizon(BTreeMap<Square, Vec<bool>>);

impl Horizon {
    pub fn from(&mut self, map: &Map, square: Square) -> &[bool] {
        self.0.entry(square).or_insert_with(|| map.squares().map(|to| map.in_sight(square, to)).collect())
    }

    /// By the map's index. `None` when nothing is hidden from this view.
    pub fn of(&mut self, view: &View) -> Option<Vec<bool>> {
        let (side, map) = (view.side.filter(|_| view.level().header.fog)?, &view.level().map);
        if self.0.len() > view.level().combatants.len() + 64 {
            self.0.retain(|&square, _| view.occupant(square).is_some());
        }
        let mut seen = vec![false; map.square_count()];
        for fighter in view.standing().filter(|fighter| fighter.side() == side) {
            seen.iter_mut().zip(self.from(map, fighter.at())).for_each(|(seen, sees)| *seen |= sees);
        }
        Some(seen)
    }
}
