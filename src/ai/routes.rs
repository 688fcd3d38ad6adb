//! Ways across the map that ignore combatants and objects, worked out once and kept.

use std::sync::Arc;

use smallvec::SmallVec;

use super::walks::Walks;
use crate::battle::{Fighter, View};
use crate::grid::{Area, Map, Reach, Square, Terrain, WalkCosts};

/// The walking cost from each square of the map to somewhere.
pub type Field = Arc<[u16]>;

/// What a [`Field`] holds where there is no way.
pub const NO_WAY: u16 = u16::MAX;

/// The cost of the dearest step that a walker can take. A slow one cannot climb a crate.
#[derive(Clone, Copy, PartialEq)]
pub struct Stride(i32);

impl Stride {
    pub fn of(view: &View, walker: &Fighter) -> Self {
        Self::at_speed(view, view.speed(walker))
    }

    pub fn at_speed(view: &View, speed: i32) -> Self {
        let costs = view.rules().walk_costs();
        let dearest = costs.straight.max(costs.diagonal) * costs.crate_factor;
        Self(view.budget_at_speed(speed).min(dearest))
    }

    pub fn can_pay(self, cost: i32) -> bool {
        cost <= self.0
    }
}

/// A bit for each square of the map.
pub type SquareBits = Arc<[u64]>;

/// All that has been worked out for one square.
#[derive(Clone, Default)]
struct SquareRoutes {
    ways_here: Vec<(Stride, Field)>,
    /// By speed.
    walks: SmallVec<[(i32, Walks); 1]>,
    searched_from_here: Option<SquareBits>,
}

pub struct Routes {
    /// The bare deck, with no haze, which soon clears.
    map: Map,
    /// The same with every door closed, so that no room counts as searched from outside it.
    shut: Map,
    costs: WalkCosts,
    by_square: Vec<SquareRoutes>,
    ways_to_areas: Vec<(Area, Stride, Field)>,
    bytes: usize,
}

impl Routes {
    /// Past this, everything is forgotten and worked out again as it is needed.
    const MOST_BYTES: usize = 12 << 20;

    pub fn new(view: &View) -> Self {
        let map = view.map().deck().with_haze(&[]);
        let doors = view
            .level()
            .objects
            .iter()
            .filter(|object| object.door().is_some());
        let doors: Vec<_> = doors.map(|door| (door.start, Terrain::Wall)).collect();
        Self {
            shut: map.with_terrain(&doors),
            map,
            costs: view.rules().walk_costs(),
            by_square: vec![SquareRoutes::default(); view.map().square_count()],
            ways_to_areas: Vec::new(),
            bytes: 0,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    fn spend(&mut self, bytes: usize) {
        if self.bytes > Self::MOST_BYTES {
            self.by_square.fill_with(SquareRoutes::default);
            self.ways_to_areas.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
    }

    /// The way to an area that passes no barred square. It is not kept.
    pub fn way_round(
        &self,
        goal: Area,
        stride: Stride,
        is_barred: impl Fn(Square) -> bool,
    ) -> Field {
        let can_enter = |square, cost| stride.can_pay(cost) && !is_barred(square);
        let field = self
            .map
            .walking_costs_to(self.costs, goal.squares(), can_enter);
        field.into()
    }

    #[cold]
    fn flood(&mut self, goal: Area, stride: Stride) -> Field {
        let field = self.way_round(goal, stride, |_| false);
        self.spend(size_of_val(&*field));
        field
    }

    pub fn way_to_square(&mut self, goal: Square, stride: Stride) -> &Field {
        let index = self.map.index(goal);
        let ways = &self.by_square[index].ways_here;
        let known = ways.iter().position(|(known, _)| *known == stride);
        let place = known.unwrap_or_else(|| {
            let field = self.flood(Area::around(goal, 0), stride);
            let ways = &mut self.by_square[index].ways_here;
            ways.push((stride, field));
            ways.len() - 1
        });
        &self.by_square[index].ways_here[place].1
    }

    pub fn way_to(&mut self, goal: Area, stride: Stride) -> &Field {
        if goal.from == goal.to {
            return self.way_to_square(goal.from, stride);
        }
        let mut ways = self.ways_to_areas.iter();
        let known = ways.position(|(area, known, _)| *area == goal && *known == stride);
        let place = known.unwrap_or_else(|| {
            let field = self.flood(goal, stride);
            self.ways_to_areas.push((goal, stride, field));
            self.ways_to_areas.len() - 1
        });
        &self.ways_to_areas[place].2
    }

    /// What it costs to walk to an area, or `None` if there is no way.
    pub fn cost(&mut self, from: Square, goal: Area, stride: Stride) -> Option<i32> {
        let index = self.map.index(from);
        let cost = self.way_to(goal, stride)[index];
        (cost != NO_WAY).then_some(cost.into())
    }

    pub fn walks(&mut self, view: &View, from: Square, speed: i32) -> &Walks {
        let index = self.map.index(from);
        let walks = &self.by_square[index].walks;
        let known = walks.iter().position(|(known, _)| *known == speed);
        let place = known.unwrap_or_else(|| {
            let found = self.find_walks(view, from, speed);
            self.spend(found.bytes());
            let walks = &mut self.by_square[index].walks;
            walks.push((speed, found));
            walks.len() - 1
        });
        &self.by_square[index].walks[place].1
    }

    #[cold]
    fn find_walks(&self, view: &View, from: Square, speed: i32) -> Walks {
        let budget = view.budget_at_speed(speed);
        let reach = Reach::new(&self.map, self.costs, from, budget, |_| false);
        let ends = reach
            .squares()
            .map(|(to, cost)| view.reachable_at_speed(speed, to, cost));
        Walks::new(&self.map, ends)
    }

    /// The squares on which nobody could hide from this one, as `find` first worked them out.
    pub fn searched_from(
        &mut self,
        lookout: Square,
        find: impl FnOnce(&Map) -> SquareBits,
    ) -> &SquareBits {
        let index = self.map.index(lookout);
        if self.by_square[index].searched_from_here.is_none() {
            self.spend(self.map.square_count() / 8);
        }
        self.by_square[index]
            .searched_from_here
            .get_or_insert_with(|| find(&self.shut))
    }
}
