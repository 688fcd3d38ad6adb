//! Ways across the map that ignore combatants, worked out once and kept.

use std::sync::Arc;

use rand::RngExt;

use super::chance;
use crate::battle::{Board, Fighter, View};
use crate::grid::{Area, Reach, Square};

/// The walking cost from each square of the map to somewhere.
pub type Field = Arc<[u16]>;

#[derive(Clone, Copy)]
pub struct Destination {
    pub to: Square,
    /// The length of the walk.
    pub squares: i32,
}

/// The squares within a walk, nearest first.
pub type Walks = Arc<[Destination]>;

pub struct Routes {
    board: Board,
    to_square: Vec<Option<Field>>,
    to_area: Vec<(Area, Field)>,
    /// By starting square, then by budget.
    walks: Vec<Vec<(i32, Walks)>>,
    bytes: usize,
}

impl Routes {
    /// Past this, everything is forgotten and worked out again as it is needed.
    const MOST_BYTES: usize = 32 << 20;

    pub fn new(board: Board) -> Self {
        let squares = board.map().square_count();
        Self {
            board,
            to_square: vec![None; squares],
            to_area: Vec::new(),
            walks: vec![Vec::new(); squares],
            bytes: 0,
        }
    }

    /// The board that these are ways across.
    pub fn board(&self) -> &Board {
        &self.board
    }

    fn spend(&mut self, bytes: usize) {
        if self.bytes > Self::MOST_BYTES {
            *self = Self::new(self.board.clone());
        }
        self.bytes += bytes;
    }

    fn flood(&mut self, area: Area) -> Field {
        self.spend(size_of::<u16>() * self.to_square.len());
        self.board
            .map()
            .walking_costs_to(self.board.level().rules.walk_costs(), area.squares())
            .into()
    }

    pub fn way_to_square(&mut self, goal: Square) -> Field {
        let index = self.board.map().index(goal);
        self.to_square[index].clone().unwrap_or_else(|| {
            let field = self.flood(Area::around(goal, 0));
            self.to_square[index].insert(field).clone()
        })
    }

    pub fn way_to_area(&mut self, goal: Area) -> Field {
        if let Some((_, field)) = self.to_area.iter().find(|(area, _)| *area == goal) {
            return field.clone();
        }
        let field = self.flood(goal);
        self.to_area.push((goal, field.clone()));
        field
    }

    pub fn walks(&mut self, from: Square, budget: i32) -> Walks {
        let index = self.board.map().index(from);
        if let Some((_, walks)) = self.walks[index].iter().find(|(known, _)| *known == budget) {
            return walks.clone();
        }
        let costs = self.board.level().rules.walk_costs();
        let reach = Reach::new(self.board.map(), costs, from, budget, |_| false);
        let mut walks: Vec<_> = reach
            .squares()
            .map(|(to, cost)| Destination {
                to,
                squares: costs.squares(cost),
            })
            .collect();
        walks.sort_by_key(|walk| walk.squares);
        let walks = Walks::from(walks);
        self.spend(size_of_val(&*walks));
        self.walks[index].push((budget, walks.clone()));
        walks
    }

    /// The way to the nearest enemy in view or, failing that, to somewhere that one might be.
    pub fn hunt(&mut self, view: &View, me: &Fighter, seed: u64) -> Field {
        /// Markers go stale, so one round in this many is spent searching elsewhere.
        const SEARCH_EVERY: i32 = 3;
        let distance = |&square: &Square| square.distance(me.at());
        let seen = view
            .enemies_of(me.side())
            .map(Fighter::at)
            .min_by_key(distance);
        let remembered = || {
            let nearest = view
                .last_seen()
                .map(|marker| marker.at)
                .min_by_key(distance);
            nearest.filter(|marker| view.round() % SEARCH_EVERY != 0 && distance(marker) > 1)
        };
        self.way_to_square(
            seen.or_else(remembered)
                .unwrap_or_else(|| search_point(view, me, seed)),
        )
    }
}

/// A square for a whole side to search this round.
fn search_point(view: &View, me: &Fighter, seed: u64) -> Square {
    const MOST_DRAWS: usize = 64;
    /// In these first rounds the enemy is still far from home, so the farthest of a few squares is taken.
    const OPENING_ROUNDS: i32 = 2;
    const OPENING_CHOICES: usize = 4;
    let map = view.map();
    let home = view.combatant(me).start;
    let mut chance = chance::for_round(seed, view, me);
    let draw = |_| {
        Square::new(
            chance.random_range(0..map.width()),
            chance.random_range(0..map.height()),
        )
    };
    let choices = if view.round() <= OPENING_ROUNDS {
        OPENING_CHOICES
    } else {
        1
    };
    let squares = (0..MOST_DRAWS)
        .map(draw)
        .filter(|&square| map.at(square).is_walkable())
        .take(choices);
    squares
        .max_by_key(|square| square.distance(home))
        .unwrap_or(home)
}
