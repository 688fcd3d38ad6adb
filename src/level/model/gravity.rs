//! Defines gravity zones, and works out the gravity on each square.

use serde::{Deserialize, Serialize};

use crate::grid::{Area, Map, Square};
use crate::rules::Decimal;
use crate::rules::field::Kind;

pub const MAX_MILLI_G: i32 = 10_000;
pub const GRAVITY: Kind = Kind::Decimal(0, MAX_MILLI_G);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub name: String,
    pub area: Area,
    pub g: Decimal,
}

impl Zone {
    pub const MOST_G: Decimal = Decimal::thousandths(MAX_MILLI_G);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GravityField {
    width: i32,
    squares: Vec<Decimal>,
}

impl GravityField {
    /// Where zones overlap, the later one applies.
    pub fn new(map: &Map, elsewhere: Decimal, zones: &[(Area, Decimal)]) -> Self {
        let mut squares = vec![elsewhere; map.square_count()];
        for &(area, g) in zones {
            for square in area.within(map.area()).squares() {
                squares[map.index(square)] = g;
            }
        }
        Self {
            width: map.width(),
            squares,
        }
    }

    /// The square must be on the map.
    pub fn at(&self, square: Square) -> Decimal {
        self.squares[(square.y * self.width + square.x) as usize]
    }
}
