//! Finds the cheapest paths across a map.

use std::collections::BinaryHeap;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Area, Map, Offset, Square, Terrain};

/// Lists the squares of a walk, leaving out the one that it starts from.
pub type Path = Arc<[Square]>;

#[derive(Clone, Copy, Debug)]
pub struct WalkCosts {
    pub straight: i32,
    pub diagonal: i32,
    pub crate_factor: i32,
}

impl WalkCosts {
    pub fn of(self, step: Offset, onto: Terrain) -> i32 {
        let cost = if step.is_diagonal() {
            self.diagonal
        } else {
            self.straight
        };
        if onto == Terrain::Crate {
            cost * self.crate_factor
        } else {
            cost
        }
    }

    /// Returns the cost of crossing this offset on open floor. No real path can be cheaper.
    pub fn least(self, Offset(dx, dy): Offset) -> i32 {
        let long = dx.abs().max(dy.abs());
        let short = dx.abs().min(dy.abs());
        self.straight.min(self.diagonal) * (long - short)
            + self.diagonal.min(2 * self.straight) * short
    }

    /// Converts the cost of a path into its length in squares.
    pub fn squares(self, cost: i32) -> i32 {
        cost / self.straight
    }

    /// Returns the most that a path of this many squares can cost.
    pub fn budget(self, squares: i32) -> i32 {
        (squares + 1) * self.straight - 1
    }
}

/// Holds every square that can be reached from one start within a budget, and the path to each.
#[derive(Clone, Debug)]
pub struct Reach {
    window: Area,
    /// Holds the cost of each square of the window, and the previous square on the path to it.
    cells: Vec<(i32, Square)>,
    start: Square,
}

/// Represents a square in the search's priority queue. The greatest entry has the lowest estimated
/// total cost, then the highest cost so far, and then the last column and row. That order chooses
/// between equal paths, so it must not change. It is packed into one number because comparing
/// entries takes most of a search's time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FrontierEntry(i64);

impl FrontierEntry {
    fn new(estimate: i32, spent: i32, Square { x, y }: Square) -> Self {
        Self(i64::from(-estimate) << 40 | i64::from(spent) << 16 | i64::from(x << 8 | y))
    }

    fn spent(self) -> i32 {
        (self.0 >> 16 & 0xff_ffff) as i32
    }

    fn square(self) -> Square {
        Square::new((self.0 >> 8 & 0xff) as i32, (self.0 & 0xff) as i32)
    }
}

const _: () = assert!(Map::MAX_SIDE <= 1 << 8);

impl Reach {
    pub fn new(
        map: &Map,
        costs: WalkCosts,
        start: Square,
        budget: i32,
        blocked: impl Fn(Square) -> bool,
    ) -> Self {
        Self::search(map, costs, start, None, budget, blocked)
    }

    /// Searches outwards from `start`. With a `goal`, the search stops once it has the cheapest
    /// path there.
    fn search(
        map: &Map,
        costs: WalkCosts,
        start: Square,
        goal: Option<Square>,
        mut budget: i32,
        blocked: impl Fn(Square) -> bool,
    ) -> Self {
        let radius = budget / costs.straight.min(costs.diagonal);
        let near_goal = goal.map_or(map.area(), |goal| Area::around(goal, radius));
        let window = Area::around(start, radius)
            .within(near_goal)
            .within(map.area());
        let Offset(wide, high) = window.to - window.from + Offset(1, 1);
        let mut reach = Self {
            window,
            cells: vec![(i32::MAX, start); (wide * high) as usize],
            start,
        };
        let first = reach.slot(start);
        reach.cells[first].0 = 0;
        let mut frontier = BinaryHeap::with_capacity(64);
        frontier.push(FrontierEntry::new(0, 0, start));
        while let Some(entry) = frontier.pop().filter(|entry| Some(entry.square()) != goal) {
            let here = entry.square();
            let spent = entry.spent();
            if spent > reach.cells[reach.slot(here)].0 {
                continue;
            }
            for step in map.steps(here) {
                let next = here + step;
                let cost = spent + costs.of(step, map.at(next));
                let estimate = cost + goal.map_or(0, |goal| costs.least(goal - next));
                if estimate > budget {
                    continue;
                }
                let slot = reach.slot(next);
                if cost < reach.cells[slot].0 && !blocked(next) {
                    reach.cells[slot] = (cost, here);
                    frontier.push(FrontierEntry::new(estimate, cost, next));
                    // Once the goal can be reached at this cost, no more expensive path matters.
                    if Some(next) == goal {
                        budget = cost;
                    }
                }
            }
        }
        reach
    }

    fn slot(&self, square: Square) -> usize {
        let Offset(x, y) = square - self.window.from;
        (y * (self.window.to.x - self.window.from.x + 1) + x) as usize
    }

    pub fn cost(&self, to: Square) -> Option<i32> {
        self.window
            .contains(to)
            .then(|| self.cells[self.slot(to)].0)
            .filter(|&cost| cost != i32::MAX)
    }

    /// Returns each reachable square other than the start, with its cost.
    pub fn squares(&self) -> impl Iterator<Item = (Square, i32)> {
        let costs = self.cells.iter().map(|cell| cell.0);
        self.window
            .squares()
            .zip(costs)
            .filter(|&(_, cost)| cost != i32::MAX && cost > 0)
    }

    /// Returns the squares of the path to a reachable square, in reverse order.
    fn path_back(&self, to: Square) -> impl Iterator<Item = Square> {
        std::iter::successors(Some(to), |&square| Some(self.cells[self.slot(square)].1))
            .take_while(|&square| square != self.start)
    }
}

impl Map {
    /// Returns the cost and the squares of a cheapest walk between two squares of the map, if one
    /// is within the budget.
    pub fn walk(
        &self,
        costs: WalkCosts,
        from: Square,
        to: Square,
        budget: i32,
        blocked: impl Fn(Square) -> bool,
    ) -> Option<(i32, Path)> {
        let least = Some(costs.least(to - from)).filter(|&least| least <= budget)?;
        // Most walks cross open floor, where the straight line needs no search.
        let mut line: SmallVec<[Square; 16]> = SmallVec::new();
        let mut here = from;
        let mut cost = 0;
        for next in from.line(to - from) {
            if !self.can_step(here, next - here) || blocked(next) {
                break;
            }
            cost += costs.of(next - here, self.at(next));
            line.push(next);
            here = next;
        }
        if here == to && cost == least {
            return Some((least, line[..].into()));
        }
        self.find_detour(costs, from, to, budget, blocked)
    }

    #[inline(never)]
    fn find_detour(
        &self,
        costs: WalkCosts,
        from: Square,
        to: Square,
        budget: i32,
        blocked: impl Fn(Square) -> bool,
    ) -> Option<(i32, Path)> {
        // Most detours are barely longer than the straight line, and a search with a small budget
        // is much faster.
        let small_budget = budget.min(costs.least(to - from) + costs.diagonal);
        let search = |budget| Reach::search(self, costs, from, Some(to), budget, &blocked);
        let mut reach = search(small_budget);
        if reach.cost(to).is_none() && small_budget < budget {
            reach = search(budget);
        }
        let cost = reach.cost(to)?;
        let mut path: SmallVec<[Square; 16]> = reach.path_back(to).collect();
        path.reverse();
        Some((cost, path[..].into()))
    }

    /// Returns, for each square, the cost of the cheapest walk to any of `goals`, or `u16::MAX` if
    /// there is none. `can_enter` is given a square and the cost of a step onto it. A goal can
    /// always be entered.
    pub fn walking_costs_to(
        &self,
        costs: WalkCosts,
        goals: impl Iterator<Item = Square>,
        can_enter: impl Fn(Square, i32) -> bool,
    ) -> Box<[u16]> {
        let mut field = vec![u16::MAX; self.square_count()].into_boxed_slice();
        // Step costs are small and have few distinct values, so on a whole map a ring of buckets by
        // cost is faster than a heap.
        let ring = (costs.straight.max(costs.diagonal) * costs.crate_factor + 1) as usize;
        let mut buckets = vec![Vec::new(); ring];
        for goal in goals.filter(|&goal| self.at(goal).is_walkable()) {
            field[self.index(goal)] = 0;
            buckets[0].push(goal);
        }
        let mut spent = 0;
        let mut waiting = buckets[0].len();
        while waiting > 0 {
            while let Some(here) = buckets[spent % ring].pop() {
                waiting -= 1;
                if usize::from(field[self.index(here)]) != spent {
                    continue;
                }
                for step in self.steps(here) {
                    let step_cost = costs.of(step, self.at(here));
                    let cost = spent + step_cost as usize;
                    let slot = self.index(here + step);
                    if cost < usize::from(field[slot]) && (spent == 0 || can_enter(here, step_cost))
                    {
                        field[slot] = cost as u16;
                        buckets[cost % ring].push(here + step);
                        waiting += 1;
                    }
                }
            }
            spent += 1;
        }
        field
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COSTS: WalkCosts = WalkCosts {
        straight: 2,
        diagonal: 3,
        crate_factor: 2,
    };

    fn cost(rows: &[&str], to: (i16, i16)) -> Option<i32> {
        Reach::new(&Map::drawn(rows), COSTS, Square::new(0, 0), 13, |_| false).cost(to.into())
    }

    #[test]
    fn steps_cost_two_or_three_and_double_into_a_crate() {
        assert_eq!(cost(&["..", ".."], (1, 1)), Some(3));
        assert_eq!(cost(&[".+."], (2, 0)), Some(6));
        assert_eq!(cost(&["........"], (7, 0)), None);
    }

    #[test]
    fn a_walk_never_cuts_a_corner_or_crosses_void() {
        assert_eq!(cost(&[".#", ".."], (1, 1)), Some(4));
        assert_eq!(cost(&[".#", "#."], (1, 1)), None);
        assert_eq!(cost(&[".~."], (2, 0)), None);
    }

    #[test]
    fn a_field_holds_the_cost_of_walking_to_its_goal() {
        let field = Map::drawn(&["..+#."]).walking_costs_to(
            COSTS,
            [Square::new(2, 0)].into_iter(),
            |_, _| true,
        );
        assert_eq!(*field, [6, 4, 0, u16::MAX, u16::MAX]);
    }
}
