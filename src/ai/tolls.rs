//! Routes on which some squares cost extra, because they are dangerous or barred.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use smallvec::SmallVec;

use super::routes::{CostField, MaxStepCost, NO_WAY};
use crate::grid::{Area, Map, Square, WalkCosts};

/// This is the toll for something that cannot be crossed as things stand. A route that costs this much is barred.
pub const BARRIER: u16 = 4000;

/// An extra cost for walking in an area, in the same units as a step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Toll {
    pub area: Area,
    pub cost: u16,
    /// If this is false, the toll is paid only on entering the area.
    pub is_for_each_square: bool,
}

pub type Tolls = Vec<Toll>;

impl Toll {
    pub fn barrier(area: Area) -> Self {
        Self {
            area,
            cost: BARRIER,
            is_for_each_square: false,
        }
    }

    pub fn of_step(self, from: Square, to: Square) -> i32 {
        let is_due =
            self.area.contains(to) && (self.is_for_each_square || !self.area.contains(from));
        i32::from(is_due) * i32::from(self.cost)
    }
}

/// Computes and caches the cost of reaching a goal with tolls included.
pub struct TollRoutes {
    map: Map,
    costs: WalkCosts,
    known: HashMap<(Area, MaxStepCost, Tolls), CostField>,
}

impl TollRoutes {
    /// When the fields hold this many squares between them, they are cleared and refilled on demand.
    const MAX_SQUARES: usize = 1 << 20;

    pub fn new(map: Map, costs: WalkCosts) -> Self {
        Self {
            map,
            costs,
            known: HashMap::new(),
        }
    }

    pub fn field_to(&mut self, goal: Area, max_step: MaxStepCost, tolls: &Tolls) -> CostField {
        let key = (goal, max_step, tolls.clone());
        if let Some(field) = self.known.get(&key) {
            return field.clone();
        }
        if self.known.len() * self.map.square_count() > Self::MAX_SQUARES {
            self.known.clear();
        }
        let field = self.search(goal, max_step, tolls);
        self.known.insert(key, field.clone());
        field
    }

    /// Runs Dijkstra's algorithm outwards from the goal.
    fn search(&self, goal: Area, max_step: MaxStepCost, tolls: &Tolls) -> CostField {
        let map = &self.map;
        let mut tolls_at = vec![SmallVec::<[Toll; 1]>::new(); map.square_count()];
        for &toll in tolls {
            for square in toll.area.within(map.area()).squares() {
                tolls_at[map.index(square)].push(toll);
            }
        }
        let mut field = vec![NO_WAY; map.square_count()];
        let mut frontier = BinaryHeap::new();
        for square in goal
            .squares()
            .filter(|&square| map.at(square).is_walkable())
        {
            field[map.index(square)] = 0;
            frontier.push(Reverse((0, square)));
        }
        while let Some(Reverse((spent, here))) = frontier.pop() {
            if field[map.index(here)] != spent {
                continue;
            }
            for step in map.steps(here) {
                let from = here + step;
                let step_cost = self.costs.of(step, map.at(here));
                let toll: i32 = tolls_at[map.index(here)]
                    .iter()
                    .map(|toll| toll.of_step(from, here))
                    .sum();
                let cost = (i32::from(spent) + step_cost + toll).min(i32::from(NO_WAY) - 1) as u16;
                if cost < field[map.index(from)] && (spent == 0 || max_step.can_pay(step_cost)) {
                    field[map.index(from)] = cost;
                    frontier.push(Reverse((cost, from)));
                }
            }
        }
        field.into()
    }
}
