//! Who can see whom, and who has cover.

use super::{Map, Offset, Square, Terrain};

/// What the terrain does to a shot from one square at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sightline(u8);

impl Sightline {
    pub fn is_clear(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn target_has_cover(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn shooter_has_cover(self) -> bool {
        self.0 & 4 != 0
    }

    /// Whether a wall or crate stands behind the shooter to brace against.
    pub fn has_backstop(self) -> bool {
        self.0 & 16 != 0
    }

    /// The same line, shot along the other way.
    pub fn reversed(self) -> Self {
        Self(self.0 & 1 | (self.0 & 0b01010) << 1 | (self.0 & 0b10100) >> 1)
    }
}

/// The sightlines from one square, ready for asking about many others.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    map: &'a Map,
    from: Square,
    /// Empty on a map too large to keep a table for.
    row: &'a [Sightline],
}

impl Outlook<'_> {
    #[inline(always)]
    pub fn towards(self, to: Square) -> Sightline {
        self.row.get(self.map.index(to)).copied().unwrap_or_else(|| self.map.trace(self.from, to))
    }
}

impl Map {
    #[inline]
    pub fn outlook(&self, from: Square) -> Outlook<'_> {
        let fill = || self.squares().map(|to| self.trace(from, to)).collect();
        let row = self.sightlines.get(self.index(from)).map_or(&[][..], |row| row.get_or_init(fill));
        Outlook { map: self, from, row }
    }

    /// Both squares must be on the map.
    #[inline]
    pub fn sightline(&self, from: Square, to: Square) -> Sightline {
        self.outlook(from).towards(to)
    }

    pub fn in_sight(&self, from: Square, to: Square) -> bool {
        self.contains(to) && self.sightline(from, to).is_clear()
    }

    #[inline(never)]
    fn trace(&self, from: Square, to: Square) -> Sightline {
        let shields = |a: Square, b: Square| a.distance(b) >= 2 && self.at(a + a.direction(b)).is_solid();
        let backs = |a: Square, b: Square| a != b && self.at(a + -a.direction(b)).is_solid();
        let bits = [
            self.is_open_between(from, to),
            shields(to, from),
            shields(from, to),
            backs(to, from),
            backs(from, to),
        ];
        Sightline(bits.into_iter().enumerate().map(|(bit, set)| u8::from(set) << bit).sum())
    }

    /// Follows the segment between two centres through every square that it enters.
    fn is_open_between(&self, from: Square, to: Square) -> bool {
        let wall = |square| self.at(square) == Terrain::Wall;
        let Offset(dx, dy) = to - from;
        let (across, down) = (Offset(dx.signum(), 0), Offset(0, dy.signum()));
        // Negative while the segment next leaves its square sideways, zero at a corner point.
        let mut lean = dy.abs() - dx.abs();
        let mut here = from;
        while here != to && !wall(here) {
            if lean == 0 && wall(here + across) && wall(here + down) {
                return false;
            }
            let before = lean;
            if before <= 0 {
                here = here + across;
                lean += 2 * dy.abs();
            }
            if before >= 0 {
                here = here + down;
                lean -= 2 * dx.abs();
            }
        }
        !wall(here)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sees(rows: &[&str], to: (i16, i16)) -> bool {
        Map::drawn(rows).in_sight(Square::new(0, 0), to.into())
    }

    #[test]
    fn a_corner_point_blocks_only_with_a_wall_on_both_sides() {
        assert!(sees(&[".#", ".."], (1, 1)));
        assert!(!sees(&[".#", "#."], (1, 1)));
        assert!(sees(&["..#.", "...."], (3, 1)));
        assert!(!sees(&["..#.", ".#.."], (3, 1)));
    }

    #[test]
    fn only_the_inside_of_a_wall_blocks() {
        assert!(!sees(&[".#.", "..."], (2, 1)));
        assert!(sees(&[".+~:."], (4, 0)));
    }

    #[test]
    fn cover_needs_a_solid_square_towards_a_shooter_two_or_more_away() {
        let map = Map::drawn(&["..+."]);
        let line = |from, to| map.sightline(Square::new(from, 0), Square::new(to, 0));
        assert!(line(0, 3).target_has_cover());
        assert!(!line(3, 0).target_has_cover());
        assert!(!line(2, 3).target_has_cover());
        assert!(line(1, 0).has_backstop());
        assert!(!line(1, 3).has_backstop());
        assert!((0..16).all(|pair| line(pair / 4, pair % 4).reversed() == line(pair % 4, pair / 4)));
    }
}
