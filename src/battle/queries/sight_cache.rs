//! The squares that a side has in sight.

use std::collections::BTreeMap;

use crate::battle::state::View;
use crate::grid::{Map, Square};

/// Remembers what can be seen from each square that someone stands on, since few of them move at a time.
#[derive(Default)]
pub struct SightCache {
    /// The map that `seen` was worked out for.
    map: Option<Map>,
    seen: BTreeMap<Square, Vec<bool>>,
}

impl SightCache {
    /// Beyond one entry for each combatant, this many are kept for squares that were only passed through.
    const SPARE_ENTRIES: usize = 64;

    /// Returns whether each square is in sight from `square`, by its index in the map.
    pub fn of_square(&mut self, map: &Map, square: Square) -> &[bool] {
        if self.map.as_ref() != Some(map) {
            self.map = Some(map.clone());
            self.seen.clear();
        }
        self.seen
            .entry(square)
            .or_insert_with(|| map.squares().map(|to| map.in_sight(square, to)).collect())
    }

    /// Returns whether the view's team has each square in sight, by its index in the map. Returns `None` if nothing is
    /// hidden from this view.
    pub fn of_side(&mut self, view: &View) -> Option<Vec<bool>> {
        let side = view.side.filter(|_| view.level().header.fog)?;
        if self.seen.len() > view.level().combatants.len() + Self::SPARE_ENTRIES {
            self.seen
                .retain(|&square, _| view.occupant(square).is_some());
        }
        let mut seen = vec![false; view.map().square_count()];
        for combatant in view.friends_of(side) {
            let sees = self.of_square(view.map(), combatant.at());
            for (seen, sees) in seen.iter_mut().zip(sees) {
                *seen |= sees;
            }
        }
        Some(seen)
    }
}
