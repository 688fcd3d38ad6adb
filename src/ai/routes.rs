//! Ways across the map that ignore combatants, worked out once and kept.

use std::sync::Arc;

use super::Whim;
use crate::battle::{Arena, Board, Fighter, View};
use crate::grid::{Area, Reach, Square};

/// The walking cost from each square of the map to somewhere.
pub type Field = Arc<[u16]>;
/// Squares within a walk, nearest first, each with the walk's length.
pub type Walks = Arc<[(Square, i32)]>;

pub struct Routes {
    arena: Arc<Arena>,
    to_square: Vec<Option<Field>>,
    to_area: Vec<(Area, Field)>,
    /// By starting square, then by budget.
    walks: Vec<Vec<(i32, Walks)>>,
    bytes: usize,
}

impl Routes {
    /// Past this, everything is forgotten and worked out again as it is needed.
    const MOST_BYTES: usize = 32 << 20;

    pub fn new(arena: Arc<Arena>) -> Self {
        let squares = arena.level.map.square_count();
        Self {
            arena,
            to_square: vec![None; squares],
            to_area: Vec::new(),
            walks: vec![Vec::new(); squares],
            bytes: 0,
        }
    }

    fn spend(&mut self, bytes: usize) {
        if self.bytes > Self::MOST_BYTES {
            *self = Self::new(self.arena.clone());
        }
        self.bytes += bytes;
    }

    fn flood(&mut self, area: Area) -> Field {
        self.spend(2 * self.to_square.len());
        self.arena.level.map.walking_costs_to(self.arena.level.rules.walk_costs(), area.squares()).into()
    }

    pub fn way_to_square(&mut self, goal: Square) -> Field {
        let index = self.arena.level.map.index(goal);
        self.to_square[index].clone().unwrap_or_else(|| {
            let field = self.flood(Area::around(goal, 0));
            self.to_square[index].insert(field).clone()
        })
    }

    pub fn way_to_area(&mut self, goal: Area) -> Field {
        self.to_area.iter().find(|known| known.0 == goal).map(|known| known.1.clone()).unwrap_or_else(|| {
            let field = self.flood(goal);
            self.to_area.push((goal, field.clone()));
            field
        })
    }

    pub fn walks(&mut self, from: Square, budget: i32) -> Walks {
        let (level, index) = (&self.arena.level, self.arena.level.map.index(from));
        if let Some((_, walks)) = self.walks[index].iter().find(|known| known.0 == budget) {
            return walks.clone();
        }
        let costs = level.rules.walk_costs();
        let reach = Reach::new(&level.map, costs, from, budget, |_| false);
        let mut walks: Vec<_> = reach.squares().map(|(square, cost)| (square, costs.squares(cost))).collect();
        walks.sort_by_key(|walk| walk.1);
        let walks = Walks::from(walks);
        self.spend(size_of_val(&*walks));
        self.walks[index].push((budget, walks.clone()));
        walks
    }

    /// The way to the nearest enemy in view or, failing that, to somewhere that one might be.
    pub fn hunt(&mut self, view: &View, me: &Fighter, whim: &Whim) -> Field {
        let nearest = |&square: &Square| square.distance(me.at());
        let seen = view.enemies_of(me.side()).map(Fighter::at).min_by_key(nearest);
        // Markers go stale, so every third round is spent searching elsewhere.
        let remembered = || {
            view.last_seen.iter().map(|marker| marker.1).filter(|_| view.round % 3 != 0).min_by_key(nearest)
        };
        let quarry = seen.or_else(|| remembered().filter(|marker| nearest(marker) > 1));
        self.way_to_square(quarry.unwrap_or_else(|| search_point(view, me, whim)))
    }
}

/// A square for a whole side to search this round, well away from where it began.
fn search_point(view: &View, me: &Fighter, whim: &Whim) -> Square {
    let (map, home) = (&view.level().map, view.level().combatant(me.id()).start);
    let mut whim = whim.fork(view.round as u64 * 8 + u64::from(me.side().0));
    let anywhere = (0..64).map(|_| {
        Square::new(whim.below(map.width() as usize) as i32, whim.below(map.height() as usize) as i32)
    });
    let tries = if view.round <= 2 { 4 } else { 1 };
    anywhere
        .filter(|&square| map.at(square).is_walkable())
        .take(tries)
        .max_by_key(|square| square.distance(home))
        .unwrap_or(home)
}
