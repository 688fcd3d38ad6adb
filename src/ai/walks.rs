//! Stores the squares within one walk. They are packed tightly because the lab spends much of its
//! time loading them from memory.

use crate::battle::{Pace, Reachable};
use crate::grid::{Map, Square};

/// The paces of a walk are listed with the slowest first.
pub const PACES: [Pace; 3] = [Pace::Step, Pace::Crouch, Pace::Sprint];

#[derive(Clone, Copy)]
pub struct Destination {
    x: u8,
    y: u8,
    index: u16,
    squares: u16,
}

const _: () = assert!(Map::MAX_SIDE <= 1 << u8::BITS);

impl Destination {
    pub fn to(self) -> Square {
        Square::new(self.x.into(), self.y.into())
    }

    /// Returns the index of the destination square in the map.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Returns the length of the walk in squares.
    pub fn squares(self) -> i32 {
        self.squares.into()
    }
}

#[derive(Clone)]
pub struct Walks {
    /// The destinations are sorted with the nearest first.
    all: Box<[Destination]>,
    /// These indices mark where the destinations for each of the [`PACES`] begin, and where the
    /// last ones end.
    bounds: [u32; PACES.len() + 1],
}

impl Walks {
    pub fn new(map: &Map, ends: impl Iterator<Item = Reachable>) -> Self {
        let mut ends: Vec<_> = ends.collect();
        ends.sort_by_key(|end| end.squares);
        let mut bounds = [0; PACES.len() + 1];
        for (slot, pace) in PACES.into_iter().enumerate() {
            let count = ends.iter().filter(|end| end.pace == pace).count();
            bounds[slot + 1] = bounds[slot] + count as u32;
        }
        let destination = |end: &Reachable| Destination {
            x: end.to.x as u8,
            y: end.to.y as u8,
            index: map.index(end.to) as u16,
            squares: end.squares as u16,
        };
        Self {
            all: ends.iter().map(destination).collect(),
            bounds,
        }
    }

    /// Groups the destinations by pace, with the slowest first.
    pub fn by_pace(&self) -> impl Iterator<Item = (Pace, &[Destination])> {
        let walks_at_pace =
            |slot: usize| &self.all[self.bounds[slot] as usize..self.bounds[slot + 1] as usize];
        (0..PACES.len()).map(move |slot| (PACES[slot], walks_at_pace(slot)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.all)
    }
}
