//! The terrain of a level, with the objects that stand on it and any haze that hangs over it.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Area, Offset, Sightline, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Terrain {
    Floor,
    Wall,
    Crate,
    Dark,
    Void,
    /// As a crate, but it cannot be entered. Only an object makes this or `Pane`.
    Block,
    /// Stops walks and pushes, and nothing else.
    Pane,
}

impl Terrain {
    /// Those that a map can be drawn with.
    pub const ALL: [Self; 5] = [Self::Floor, Self::Wall, Self::Crate, Self::Dark, Self::Void];

    pub fn symbol(self) -> char {
        ['.', '#', '+', ':', '~', 'o', '='][self as usize]
    }

    pub fn name(self) -> &'static str {
        [
            "floor",
            "wall",
            "crate",
            "dark floor",
            "void",
            "object",
            "pane",
        ][self as usize]
    }

    /// Each symbol and what it stands for, for a message.
    pub fn legend() -> String {
        Self::ALL
            .map(|terrain| format!("`{}` {}", terrain.symbol(), terrain.name()))
            .join(", ")
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|terrain| terrain.symbol() == symbol)
    }

    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Crate | Self::Dark)
    }

    /// Gives cover, and braces a shooter.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Crate | Self::Block)
    }

    pub fn stops_pushes(self) -> bool {
        self.is_solid() || self == Self::Pane
    }

    /// Nothing slips diagonally past it.
    pub fn has_corners(self) -> bool {
        matches!(self, Self::Wall | Self::Pane)
    }
}

/// Cheap to copy, and never changed: a change makes another, so that what it has cached stays true.
#[derive(Clone, Debug)]
pub struct Map {
    width: i32,
    height: i32,
    terrain: Arc<[Terrain]>,
    /// For each square, whether it blocks sight and nothing else. `None` if none does.
    pub(super) haze: Option<Arc<[bool]>>,
    /// The map without its objects. `None` if it has never had any.
    pub(super) deck: Option<Arc<Map>>,
    has_darkness: bool,
    /// Whether an object has ever been a wall on it.
    pub(super) has_doors: bool,
    /// For each square, a bit for each compass step that can be walked.
    exits: Arc<[u8]>,
    /// Of the deck alone. Rows are filled on first use. Empty on a map too large to keep a table for.
    pub(super) sightlines: Arc<[OnceLock<Box<[Sightline]>>]>,
}

impl Map {
    pub const MAX_SIDE: usize = 256;
    /// The table of sightlines takes a byte for each pair of squares: 16 MiB at this size.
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

    /// This map with other terrain on some squares. Any that are off the map are ignored.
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

    /// This map with objects put on some squares, or taken off them for `None`. It is quick however large the map.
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

    /// What the objects stand on.
    pub fn deck(&self) -> &Self {
        self.deck.as_deref().unwrap_or(self)
    }

    /// This map with haze on these squares, and on no others.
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

    /// Where a square of the map stands in a table with one entry for each.
    pub fn index(&self, square: Square) -> usize {
        (square.y * self.width + square.x) as usize
    }

    /// Beyond the edge is wall.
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

    /// Whether `step` is a diagonal with a wall beside it, which nobody can walk or be pushed along.
    pub fn cuts_corner(&self, from: Square, step: Offset) -> bool {
        step.is_diagonal()
            && [Offset(step.0, 0), Offset(0, step.1)]
                .iter()
                .any(|&side| self.at(from + side).has_corners())
    }

    /// Whether the terrain allows one of the compass's steps from a square of the map.
    pub fn can_step(&self, from: Square, Offset(dx, dy): Offset) -> bool {
        /// Each step's place in the compass, by row and column.
        const PLACES: [u8; 9] = [7, 0, 1, 6, 0, 2, 5, 4, 3];
        self.exits[self.index(from)] >> PLACES[(3 * dy + dx + 4) as usize] & 1 == 1
    }

    /// The steps that the terrain allows from a square of the map.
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
