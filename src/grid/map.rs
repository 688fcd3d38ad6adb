//! A map holds the terrain of a level, the objects that stand on it and any haze over it.

use std::sync::{Arc, OnceLock};

use super::{Area, Offset, Sightline, Square, Terrain};

/// A map is cheap to clone and immutable. A change makes a new map, so cached data never goes
/// stale.
#[derive(Clone, Debug)]
pub struct Map {
    width: i32,
    height: i32,
    terrain: Arc<[Terrain]>,
    /// Marks the squares where haze blocks sight and nothing else. It is `None` if there is no
    /// haze.
    pub(super) haze: Option<Arc<[bool]>>,
    /// Holds the same map without its objects. It is `None` if the map has never had any.
    pub(super) deck: Option<Arc<Map>>,
    has_darkness: bool,
    /// This is true if an object has ever acted as a wall on this map.
    pub(super) has_doors: bool,
    /// Holds a byte for each square, with a bit for each compass step that can be walked from it.
    exits: Arc<[u8]>,
    /// Caches the sightlines of the map without objects or haze. Each row is filled on first use.
    /// The table is empty if the map is too large for one.
    pub(super) sightlines: Arc<[OnceLock<Box<[Sightline]>>]>,
}

impl Map {
    pub const MAX_SIDE: usize = 256;
    /// The table of sightlines takes a byte for each pair of squares, which is 16 MiB at this size.
    const MAX_TABLED_SQUARES: usize = 4096;

    /// `terrain` holds whole rows of `width` squares, the top one first.
    pub fn new(width: usize, terrain: Vec<Terrain>) -> Self {
        let tabled = if terrain.len() <= Self::MAX_TABLED_SQUARES {
            terrain.len()
        } else {
            0
        };
        let mut map = Self {
            width: width as i32,
            height: (terrain.len() / width) as i32,
            has_darkness: terrain.contains(&Terrain::Dark),
            terrain: terrain.into(),
            haze: None,
            deck: None,
            has_doors: false,
            exits: Arc::default(),
            sightlines: vec![OnceLock::new(); tabled].into(),
        };
        map.exits = map.squares().map(|square| map.find_exits(square)).collect();
        map
    }

    /// Returns a copy of the map with new terrain on some squares. Squares off the map are ignored.
    pub fn with_terrain(&self, changes: &[(Square, Terrain)]) -> Self {
        if changes.is_empty() {
            return self.clone();
        }
        let mut terrain = self.terrain.to_vec();
        for &(square, changed) in changes.iter().filter(|(square, _)| self.contains(*square)) {
            terrain[self.index(square)] = changed;
        }
        Self {
            haze: self.haze.clone(),
            ..Self::new(self.width as usize, terrain)
        }
    }

    /// Returns a copy of the map with objects placed on some squares, or removed where the terrain
    /// is `None`. This is fast however large the map is.
    pub fn with_objects(&self, changes: &[(Square, Option<Terrain>)]) -> Self {
        let deck = self
            .deck
            .clone()
            .unwrap_or_else(|| Arc::new(self.with_haze(&[])));
        let changes = || changes.iter().filter(|(square, _)| self.contains(*square));
        let mut map = self.clone();
        let terrain = Arc::make_mut(&mut map.terrain);
        for &(square, object) in changes() {
            terrain[self.index(square)] = object.unwrap_or(deck.at(square));
        }
        let mut exits = std::mem::take(&mut map.exits);
        let patched = Arc::make_mut(&mut exits);
        for &(square, _) in changes() {
            let moves_corners = self.at(square).has_corners() || map.at(square).has_corners();
            map.has_doors |= map.at(square) == Terrain::Wall;
            for (bit, step) in Offset::COMPASS.into_iter().enumerate() {
                let beside = square + -step;
                if !self.contains(beside) {
                    continue;
                }
                let exits = &mut patched[self.index(beside)];
                *exits = if moves_corners {
                    map.find_exits(beside)
                } else {
                    *exits & !(1 << bit) | u8::from(map.is_open(beside, step)) << bit
                };
            }
        }
        Self {
            exits,
            deck: Some(deck),
            ..map
        }
    }

    /// Returns the map without its objects.
    pub fn deck(&self) -> &Self {
        self.deck.as_deref().unwrap_or(self)
    }

    /// Returns a copy of the map with haze on exactly these squares.
    pub fn with_haze(&self, squares: &[Square]) -> Self {
        let haze = (!squares.is_empty()).then(|| {
            let mut haze = vec![false; self.square_count()];
            let on_map = squares.iter().filter(|&&square| self.contains(square));
            for &square in on_map {
                haze[self.index(square)] = true;
            }
            haze.into()
        });
        Self {
            haze,
            ..self.clone()
        }
    }

    pub fn is_hazy(&self, square: Square) -> bool {
        self.haze
            .as_ref()
            .is_some_and(|haze| self.contains(square) && haze[self.index(square)])
    }

    pub fn has_same_terrain(&self, other: &Self) -> bool {
        self.width == other.width
            && (Arc::ptr_eq(&self.terrain, &other.terrain) || self.terrain == other.terrain)
    }

    fn is_open(&self, from: Square, step: Offset) -> bool {
        self.at(from + step).is_walkable() && !self.cuts_corner(from, step)
    }

    fn find_exits(&self, from: Square) -> u8 {
        Offset::COMPASS
            .into_iter()
            .enumerate()
            .map(|(bit, step)| u8::from(self.is_open(from, step)) << bit)
            .sum()
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn square_count(&self) -> usize {
        self.terrain.len()
    }

    pub fn has_darkness(&self) -> bool {
        self.has_darkness
    }

    pub fn contains(&self, square: Square) -> bool {
        (square.x as u32) < self.width as u32 && (square.y as u32) < self.height as u32
    }

    /// Returns a square's index in any table that has one entry for each square of the map.
    pub fn index(&self, square: Square) -> usize {
        (square.y * self.width + square.x) as usize
    }

    /// Returns the terrain of a square. Everything beyond the edge of the map is wall.
    pub fn at(&self, square: Square) -> Terrain {
        if self.contains(square) {
            self.terrain[self.index(square)]
        } else {
            Terrain::Wall
        }
    }

    pub fn area(&self) -> Area {
        Area {
            from: Square::new(0, 0),
            to: Square::new(self.width - 1, self.height - 1),
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.area().squares()
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.terrain
            .chunks(self.width as usize)
            .map(|row| row.iter().map(|t| t.symbol()).collect())
    }

    /// Returns whether `step` is a diagonal past a wall's corner. Nobody can walk or be pushed
    /// along such a step.
    pub fn cuts_corner(&self, from: Square, step: Offset) -> bool {
        step.is_diagonal()
            && [Offset(step.0, 0), Offset(0, step.1)]
                .iter()
                .any(|&side| self.at(from + side).has_corners())
    }

    /// Returns whether the terrain allows a compass step from a square, which must be on the map.
    pub fn can_step(&self, from: Square, Offset(dx, dy): Offset) -> bool {
        /// Gives each step's index in the compass, laid out by row and column.
        const PLACES: [u8; 9] = [7, 0, 1, 6, 0, 2, 5, 4, 3];
        self.exits[self.index(from)] >> PLACES[(3 * dy + dx + 4) as usize] & 1 == 1
    }

    /// Returns the steps that the terrain allows from a square, which must be on the map.
    pub fn steps(&self, from: Square) -> impl Iterator<Item = Offset> + use<> {
        let mut exits = self.exits[self.index(from)];
        std::iter::from_fn(move || {
            let step = Offset::COMPASS.get(exits.trailing_zeros() as usize)?;
            exits &= exits - 1;
            Some(*step)
        })
    }

    #[cfg(test)]
    pub fn drawn(rows: &[&str]) -> Self {
        Self::new(
            rows[0].len(),
            rows.concat()
                .chars()
                .filter_map(Terrain::from_symbol)
                .collect(),
        )
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_terrain(other) && self.haze == other.haze
    }
}
