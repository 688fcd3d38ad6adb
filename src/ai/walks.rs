//! The squares within one walk, packed small: the lab spends much of its time waiting for them.

use crate::battle::{Pace, Reachable};
use crate::grid::{Map, Square};

/// The paces of a walk, slowest first.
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

    /// Of its square, in the map.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// The length of the walk.
    pub fn squares(self) -> i32 {
        self.squares.into()
    }
}

#[derive(Clone)]
pub struct Walks {
    /// The nearest first.
    all: Box<[Destination]>,
    /// Where those of each of the [`PACES`] begin, and where the last end.
    bounds: [u32; PACES.len() + 1],
}

impl Walks {
    pub fn new(map: &Map, ends: impl Iterator<Item = Reachable>) -> Self {
        let mut ends: Vec<_> = ends.collect();
        ends.sort_by_key(|end| end.squares);
        let mut bounds = [0; PACES.len() + 1];
        for (place, pace) in PACES.into_iter().enumerate() {
            let count = ends.iter().filter(|end| end.pace == pace).count();
            bounds[place + 1] = bounds[place] + count as u32;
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

    /// Those of each pace, the slowest first.
    pub fn by_pace(&self) -> impl Iterator<Item = (Pace, &[Destination])> {
        let tier =
            |place: usize| &self.all[self.bounds[place] as usize..self.bounds[place + 1] as usize];
        (0..PACES.len()).map(move |place| (PACES[place], tier(place)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.all)
    }
}
