//! The squares that a player chooses for a walk to go through.

use serde::{Deserialize, Serialize};

use crate::grid::Square;

/// A short list of squares. It has a fixed size so that an order stays small, and can be copied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Square>", into = "Vec<Square>")]
pub struct Waypoints {
    count: u8,
    squares: [[u8; 2]; Self::MOST],
}

impl Waypoints {
    pub const MOST: usize = 6;
    pub const NONE: Self = Self {
        count: 0,
        squares: [[0; 2]; Self::MOST],
    };

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let used = self.squares[..self.count.into()].iter();
        used.map(|&[x, y]| Square::new(x.into(), y.into()))
    }

    /// Returns the list with one more square at its end.
    pub fn with(mut self, square: Square) -> Result<Self, String> {
        let (Ok(x), Ok(y)) = (square.x.try_into(), square.y.try_into()) else {
            return Err(format!("{square} is off the map"));
        };
        let too_many = || format!("a walk can go by way of at most {} squares", Self::MOST);
        *self
            .squares
            .get_mut(usize::from(self.count))
            .ok_or_else(too_many)? = [x, y];
        self.count += 1;
        Ok(self)
    }
}

impl TryFrom<Vec<Square>> for Waypoints {
    type Error = String;

    fn try_from(squares: Vec<Square>) -> Result<Self, String> {
        squares.into_iter().try_fold(Self::default(), Self::with)
    }
}

impl From<Waypoints> for Vec<Square> {
    fn from(waypoints: Waypoints) -> Self {
        waypoints.iter().collect()
    }
}
