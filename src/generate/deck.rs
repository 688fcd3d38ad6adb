//! Holds the map of a ship while the ship is being generated.

use std::collections::{BTreeMap, BTreeSet};

use super::floor_plan::FloorPlan;
use super::symmetry::Symmetry;
use crate::grid::{Area, Map, Offset, Square, Terrain};
use crate::level::Node;

pub const ORTHOGONAL_STEPS: [Offset; 4] =
    [Offset(0, -1), Offset(1, 0), Offset(0, 1), Offset(-1, 0)];

#[derive(Clone)]
pub struct Deck {
    pub area: Area,
    pub keel: i32,
    centre: Square,
    terrain: Vec<Terrain>,
    /// For each square, this holds the index of its room in the floor plan.
    rooms: Vec<Option<usize>>,
    /// Objects are stored by square, and get their `at` field only when the level is written.
    objects: BTreeMap<Square, Node>,
    /// No furniture may stand on these squares.
    pub kept_clear: BTreeSet<Square>,
}

impl Deck {
    /// Lays out the rooms of a floor plan, with walls around each.
    pub fn new(plan: &FloorPlan) -> Self {
        let far_corner = Square::new(plan.last_column, 2 * plan.keel);
        let area = Area::between(Square::new(0, 0), far_corner);
        let room_at = |square| {
            let room = plan
                .rooms
                .iter()
                .position(|room| room.area.contains(square));
            room.filter(|_| plan.holds(square))
        };
        let terrain = |square: Square| match room_at(square) {
            Some(_) => Terrain::Floor,
            None if square.neighbours().any(|next| room_at(next).is_some()) => Terrain::Wall,
            None => Terrain::Void,
        };
        Self {
            area,
            keel: plan.keel,
            centre: plan.centre(),
            terrain: area.squares().map(terrain).collect(),
            rooms: area.squares().map(room_at).collect(),
            objects: BTreeMap::new(),
            kept_clear: Area::around(plan.centre(), 1).squares().collect(),
        }
    }

    fn index(&self, square: Square) -> Option<usize> {
        let index = square.y * (self.area.to.x + 1) + square.x;
        self.area.contains(square).then_some(index as usize)
    }

    /// Returns the terrain of a square. Everything beyond the edge of the map is void.
    pub fn at(&self, square: Square) -> Terrain {
        self.index(square)
            .map_or(Terrain::Void, |index| self.terrain[index])
    }

    pub fn room_at(&self, square: Square) -> Option<usize> {
        self.rooms[self.index(square)?]
    }

    /// Sets the terrain of a square, and removes any object that is on it.
    pub fn set(&mut self, square: Square, terrain: Terrain) {
        if let Some(index) = self.index(square) {
            self.terrain[index] = terrain;
            self.objects.remove(&square);
        }
    }

    pub fn add(&mut self, square: Square, object: Node) {
        self.set(square, Terrain::Floor);
        self.objects.insert(square, object);
    }

    /// Makes every other part of the ship a copy of the first.
    pub fn repeat_first_part(&mut self, symmetry: Symmetry) {
        let first = self.clone();
        let squares = first.area.squares();
        for square in squares.filter(|&square| symmetry.is_in_first_part(square)) {
            for copy in (1..symmetry.parts()).map(|part| symmetry.in_part(part, square)) {
                self.set(copy, first.at(square));
                if let Some(object) = first.objects.get(&square) {
                    self.objects.insert(copy, object.clone());
                }
                self.kept_clear.remove(&copy);
                if first.kept_clear.contains(&square) {
                    self.kept_clear.insert(copy);
                }
            }
        }
    }

    /// Returns a square and its mirror image across the keel.
    pub fn with_mirror_image(&self, square: Square) -> [Square; 2] {
        [square, Square::new(square.x, 2 * self.keel - square.y)]
    }

    /// Returns whether a square is floor with no object on it.
    pub fn is_vacant(&self, square: Square) -> bool {
        matches!(self.at(square), Terrain::Floor | Terrain::Dark)
            && !self.objects.contains_key(&square)
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.is_vacant(square) && !self.kept_clear.contains(&square)
    }

    fn is_passable(&self, square: Square) -> bool {
        self.at(square).is_walkable()
            && self
                .objects
                .get(&square)
                .is_none_or(|object| object.text == "Door")
    }

    /// Returns the walking distance to each reachable square from beside the ship's centre, without diagonal steps.
    pub fn steps_from_centre(&self) -> BTreeMap<Square, i32> {
        let mut frontier: Vec<_> = self
            .centre
            .neighbours()
            .filter(|&next| self.is_passable(next))
            .take(1)
            .collect();
        let mut steps = BTreeMap::from_iter(frontier.iter().map(|&square| (square, 0)));
        for count in 1.. {
            frontier = frontier
                .iter()
                .flat_map(|&square| ORTHOGONAL_STEPS.map(|step| square + step))
                .collect();
            frontier.retain(|&next| {
                self.is_passable(next) && *steps.entry(next).or_insert(count) == count
            });
            frontier.sort();
            frontier.dedup();
            if frontier.is_empty() {
                break;
            }
        }
        steps
    }

    pub fn is_connected(&self) -> bool {
        self.steps_from_centre().len()
            == self
                .area
                .squares()
                .filter(|&square| self.is_passable(square))
                .count()
    }

    /// Returns whether an obstacle on this square would leave every route past it open. Only the
    /// eight neighbours are examined.
    pub fn can_block(&self, square: Square) -> bool {
        let ring: Vec<_> = square
            .neighbours()
            .map(|next| self.is_passable(next))
            .collect();
        // Neighbours come in compass order, so the orthogonal ones have even indices.
        let begins_a_way =
            |&place: &usize| ring[place] && !(ring[(place + 7) % 8] && ring[(place + 6) % 8]);
        (0..8).step_by(2).filter(begins_a_way).count() <= 1
    }

    pub fn map(&self) -> Map {
        Map::new(self.area.to.x as usize + 1, self.terrain.clone())
    }

    pub fn has(&self, kind: &str) -> bool {
        self.objects.values().any(|object| object.text == kind)
    }

    pub fn objects(&self) -> Vec<Node> {
        let placed = |(&at, object): (&Square, &Node)| {
            let mut object = object.clone();
            object.items.insert(0, Node::square(at).keyed("at"));
            object
        };
        let mut objects: Vec<_> = self.objects.iter().map(placed).collect();
        objects.sort_by(|a, b| a.text.cmp(&b.text));
        objects
    }
}

/// Makes the document node of an object whose fields are all whole numbers.
pub fn object(kind: &str, fields: &[(&str, i32)]) -> Node {
    Node::record(
        kind,
        fields
            .iter()
            .map(|(key, value)| Node::number(value).keyed(key)),
    )
}
