//! Gravity zones, and the gravity that they leave on each square.

use crate::grid::{Area, Map, Square};
use crate::rules::Decimal;

#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub name: String,
    pub area: Area,
    pub g: Decimal,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GravityField {
    width: i32,
    squares: Vec<Decimal>,
}

impl GravityField {
    /// A later zone wins.
    pub fn new<'a>(map: &Map, elsewhere: Decimal, zones: impl IntoIterator<Item = &'a Zone>) -> Self {
        let mut squares = vec![elsewhere; map.square_count()];
        for zone in zones {
            zone.area.squares().filter(|&s| map.contains(s)).for_each(|s| squares[map.index(s)] = zone.g);
        }
        Self { width: map.width(), squares }
    }

    /// The square must be on the map.
    pub fn at(&self, square: Square) -> Decimal {
        self.squares[(square.y * self.width + square.x) as usize]
    }
}
