//! Defines positions on the grid, and the geometry that needs no map.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// Squares are counted from the top left of the map.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

/// An offset is a vector in squares, such as a direction, a push or a drift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offset(pub i32, pub i32);

/// An area is a rectangle of squares that includes both its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Area {
    pub from: Square,
    pub to: Square,
}

impl Square {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> i32 {
        let dx = (self.x - other.x).abs();
        let dy = (self.y - other.y).abs();
        dx.max(dy) + dx.min(dy) / 2
    }

    /// Returns the first step of the line to `other`, or a zero offset if the squares are the same.
    pub fn direction(self, other: Self) -> Offset {
        let Offset(dx, dy) = other - self;
        let steps = dx.abs().max(dy.abs());
        let first = |d: i32| if 2 * d.abs() >= steps { d.signum() } else { 0 };
        Offset(first(dx), first(dy))
    }

    /// Returns the squares of the line along `vector`, leaving out the starting square.
    pub fn line(self, vector: Offset) -> impl Iterator<Item = Self> {
        let steps = vector.steps();
        let nearest = move |n: i32| n.signum() * ((2 * n.abs() + steps) / (2 * steps));
        (1..=steps).map(move |i| self + Offset(nearest(i * vector.0), nearest(i * vector.1)))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Offset::COMPASS.into_iter().map(move |step| self + step)
    }
}

impl Offset {
    pub const ZERO: Self = Self(0, 0);
    /// The directions run clockwise from north, which is the order of the scatter die.
    pub const COMPASS: [Self; 8] = [
        Self(0, -1),
        Self(1, -1),
        Self(1, 0),
        Self(1, 1),
        Self(0, 1),
        Self(-1, 1),
        Self(-1, 0),
        Self(-1, -1),
    ];

    /// Returns whether both components are at most this many squares long.
    pub fn is_within(self, squares: i32) -> bool {
        [self.0, self.1]
            .iter()
            .all(|part| (-squares..=squares).contains(part))
    }

    /// Returns the number of squares in a line along this offset.
    pub fn steps(self) -> i32 {
        self.0.abs().max(self.1.abs())
    }

    pub fn is_diagonal(self) -> bool {
        self.0 != 0 && self.1 != 0
    }
}

impl Area {
    /// Returns the rectangle between any two opposite corners.
    pub fn between(a: Square, b: Square) -> Self {
        Self {
            from: Square::new(a.x.min(b.x), a.y.min(b.y)),
            to: Square::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// Returns the intersection of two areas, which may be empty.
    pub fn within(self, other: Self) -> Self {
        Self {
            from: Square::new(self.from.x.max(other.from.x), self.from.y.max(other.from.y)),
            to: Square::new(self.to.x.min(other.to.x), self.to.y.min(other.to.y)),
        }
    }

    pub fn around(centre: Square, radius: i32) -> Self {
        Self {
            from: centre + Offset(-radius, -radius),
            to: centre + Offset(radius, radius),
        }
    }

    pub fn contains(self, square: Square) -> bool {
        (self.from.x..=self.to.x).contains(&square.x)
            && (self.from.y..=self.to.y).contains(&square.y)
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.from.y..=self.to.y)
            .flat_map(move |y| (self.from.x..=self.to.x).map(move |x| Square::new(x, y)))
    }
}

// Files hold 16-bit coordinates, so that no arithmetic on a square read from one can overflow.
impl From<(i16, i16)> for Square {
    fn from((x, y): (i16, i16)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Square> for (i16, i16) {
    fn from(square: Square) -> Self {
        (square.x as i16, square.y as i16)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Add<Offset> for Square {
    type Output = Self;
    fn add(self, offset: Offset) -> Self {
        Self::new(self.x + offset.0, self.y + offset.1)
    }
}

impl Sub for Square {
    type Output = Offset;
    fn sub(self, other: Self) -> Offset {
        Offset(self.x - other.x, self.y - other.y)
    }
}

impl Add for Offset {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl Neg for Offset {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGIN: Square = Square::new(0, 0);

    #[test]
    fn distance_is_the_long_side_and_half_the_short() {
        for (x, y, squares) in [(1, 1, 1), (2, 2, 3), (5, 0, 5), (-4, 3, 5), (2, 1, 2)] {
            assert_eq!(ORIGIN.distance(Square::new(x, y)), squares);
        }
    }

    #[test]
    fn lines_round_halves_away_from_zero() {
        let line: Vec<_> = ORIGIN.line(Offset(-4, 2)).map(|s| (s.x, s.y)).collect();
        assert_eq!(line, [(-1, 1), (-2, 1), (-3, 2), (-4, 2)]);
    }

    #[test]
    fn a_direction_is_the_first_step_of_the_line() {
        for to in Area::around(ORIGIN, 7).squares() {
            let first = ORIGIN.line(to - ORIGIN).next().unwrap_or(ORIGIN);
            assert_eq!(ORIGIN + ORIGIN.direction(to), first);
        }
    }
}
