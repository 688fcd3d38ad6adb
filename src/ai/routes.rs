//! Computes and caches routes across the map. They ignore combatants and objects.

use std::sync::Arc;

use smallvec::SmallVec;

use super::walks::Walks;
use crate::battle::queries::movement;
use crate::battle::{CombatantState, View};
use crate::grid::{Area, Map, Reach, Square, Terrain, WalkCosts};

/// The walking cost from each square of the map to one goal.
pub type CostField = Arc<[u16]>;

/// A [`CostField`] holds this value for a square from which the goal cannot be reached.
pub const NO_WAY: u16 = u16::MAX;

/// The cost of the most expensive step that a walker can take. A slow walker cannot climb a crate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaxStepCost(i32);

impl MaxStepCost {
    pub fn of(view: &View, walker: &CombatantState) -> Self {
        Self::at_speed(view, movement::speed(view, walker))
    }

    pub fn at_speed(view: &View, speed: i32) -> Self {
        let costs = view.rules().walk_costs();
        let costliest = costs.straight.max(costs.diagonal) * costs.crate_factor;
        Self(movement::budget_at_speed(view, speed).min(costliest))
    }

    pub fn can_pay(self, cost: i32) -> bool {
        cost <= self.0
    }
}

/// A set of squares, stored as one bit for each square of the map.
pub type SquareBits = Arc<[u64]>;

/// Everything that has been cached for one square.
#[derive(Clone, Default)]
struct SquareRoutes {
    fields_to_here: Vec<(MaxStepCost, CostField)>,
    /// There is one entry for each speed that has been requested.
    walks: SmallVec<[(i32, Walks); 1]>,
    searched_from_here: Option<SquareBits>,
}

pub struct Routes {
    /// This map is the bare deck. It leaves out haze, which soon clears.
    map: Map,
    /// This is the same map with every door closed, so that no room counts as searched from outside
    /// it.
    closed_map: Map,
    costs: WalkCosts,
    by_square: Vec<SquareRoutes>,
    fields_to_areas: Vec<(Area, MaxStepCost, CostField)>,
    bytes: usize,
}

impl Routes {
    /// When the cache grows past this size, it is cleared and refilled on demand.
    const MAX_BYTES: usize = 12 << 20;

    pub fn new(view: &View) -> Self {
        let map = view.map().deck().with_haze(&[]);
        let doors = view
            .level()
            .objects
            .iter()
            .filter(|object| object.door().is_some());
        let doors: Vec<_> = doors.map(|door| (door.start, Terrain::Wall)).collect();
        Self {
            closed_map: map.with_terrain(&doors),
            map,
            costs: view.rules().walk_costs(),
            by_square: vec![SquareRoutes::default(); view.map().square_count()],
            fields_to_areas: Vec::new(),
            bytes: 0,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    fn reserve_bytes(&mut self, bytes: usize) {
        if self.bytes > Self::MAX_BYTES {
            self.by_square.fill_with(SquareRoutes::default);
            self.fields_to_areas.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
    }

    /// Computes the costs of reaching an area without crossing a blocked square. The result is not
    /// cached.
    pub fn field_avoiding(
        &self,
        goal: Area,
        max_step: MaxStepCost,
        is_blocked: impl Fn(Square) -> bool,
    ) -> CostField {
        let can_enter = |square, cost| max_step.can_pay(cost) && !is_blocked(square);
        let field = self
            .map
            .walking_costs_to(self.costs, goal.squares(), can_enter);
        field.into()
    }

    #[cold]
    fn flood_fill(&mut self, goal: Area, max_step: MaxStepCost) -> CostField {
        let field = self.field_avoiding(goal, max_step, |_| false);
        self.reserve_bytes(size_of_val(&*field));
        field
    }

    pub fn field_to_square(&mut self, goal: Square, max_step: MaxStepCost) -> &CostField {
        let index = self.map.index(goal);
        let ways = &self.by_square[index].fields_to_here;
        let known = ways.iter().position(|(known, _)| *known == max_step);
        let slot = known.unwrap_or_else(|| {
            let field = self.flood_fill(Area::around(goal, 0), max_step);
            let ways = &mut self.by_square[index].fields_to_here;
            ways.push((max_step, field));
            ways.len() - 1
        });
        &self.by_square[index].fields_to_here[slot].1
    }

    pub fn field_to(&mut self, goal: Area, max_step: MaxStepCost) -> &CostField {
        if goal.from == goal.to {
            return self.field_to_square(goal.from, max_step);
        }
        let mut ways = self.fields_to_areas.iter();
        let known = ways.position(|(area, known, _)| *area == goal && *known == max_step);
        let slot = known.unwrap_or_else(|| {
            let field = self.flood_fill(goal, max_step);
            self.fields_to_areas.push((goal, max_step, field));
            self.fields_to_areas.len() - 1
        });
        &self.fields_to_areas[slot].2
    }

    /// Returns the cost of walking to an area, or `None` if there is no way.
    pub fn cost(&mut self, from: Square, goal: Area, max_step: MaxStepCost) -> Option<i32> {
        let index = self.map.index(from);
        let cost = self.field_to(goal, max_step)[index];
        (cost != NO_WAY).then_some(cost.into())
    }

    /// Finds the square that can be walked to and is nearest to a goal that cannot.
    #[cold]
    pub fn nearest_approach(
        &mut self,
        from: Square,
        goal: Square,
        max_step: MaxStepCost,
    ) -> Square {
        let walks = self.field_to_square(from, max_step).clone();
        let walk = |square| walks[self.map.index(square)];
        let reachable = self.map.squares().filter(|&square| walk(square) != NO_WAY);
        reachable
            .min_by_key(|&square| (square.distance(goal), walk(square)))
            .unwrap_or(from)
    }

    pub fn walks(&mut self, view: &View, from: Square, speed: i32) -> &Walks {
        let index = self.map.index(from);
        let walks = &self.by_square[index].walks;
        let known = walks.iter().position(|(known, _)| *known == speed);
        let slot = known.unwrap_or_else(|| {
            let found = self.find_walks(view, from, speed);
            self.reserve_bytes(found.bytes());
            let walks = &mut self.by_square[index].walks;
            walks.push((speed, found));
            walks.len() - 1
        });
        &self.by_square[index].walks[slot].1
    }

    #[cold]
    fn find_walks(&self, view: &View, from: Square, speed: i32) -> Walks {
        let budget = movement::budget_at_speed(view, speed);
        let reach = Reach::new(&self.map, self.costs, from, budget, |_| false);
        let ends = reach
            .squares()
            .map(|(to, cost)| movement::reachable_at_speed(view, speed, to, cost));
        Walks::new(&self.map, ends)
    }

    /// Returns the squares on which nobody could hide from `lookout`. `find` computes them the
    /// first time.
    pub fn searched_from(
        &mut self,
        lookout: Square,
        find: impl FnOnce(&Map) -> SquareBits,
    ) -> &SquareBits {
        let index = self.map.index(lookout);
        if self.by_square[index].searched_from_here.is_none() {
            self.reserve_bytes(self.map.square_count() / 8);
        }
        self.by_square[index]
            .searched_from_here
            .get_or_insert_with(|| find(&self.closed_map))
    }
}
