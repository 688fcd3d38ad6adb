//! Works out lines of sight and cover.

use super::{Area, Map, Offset, Sightline, Square, Terrain};

/// Holds the sightlines from one square, so that many targets can be checked quickly.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    map: &'a Map,
    from: Square,
    /// These cached lines ignore objects and haze. The row is empty if the map is too large for a
    /// table.
    row: &'a [Sightline],
}

impl<'a> Outlook<'a> {
    /// Returns every line, indexed by its target square. Returns `None` if the map is large, or has
    /// haze or objects.
    pub fn table(self) -> Option<&'a [Sightline]> {
        (self.map.has_only_terrain() && !self.row.is_empty()).then_some(self.row)
    }

    #[inline(always)]
    pub fn towards(self, to: Square) -> Sightline {
        match self.row.get(self.map.index(to)) {
            // Haze and objects can block a line, but never open one.
            Some(&line) if self.map.has_only_terrain() || !line.is_clear() => line,
            Some(_) if self.map.haze.is_none() && !self.map.has_doors => {
                self.map.sightline_with_cover(self.from, to, true)
            }
            _ => self.map.trace_through_haze(self.from, to),
        }
    }
}

impl Map {
    #[inline(always)]
    fn has_only_terrain(&self) -> bool {
        self.haze.is_none() && self.deck.is_none()
    }

    #[inline]
    pub fn outlook(&self, from: Square) -> Outlook<'_> {
        let fill = || {
            self.squares()
                .map(|to| self.deck().trace(from, to))
                .collect()
        };
        let row = self
            .sightlines
            .get(self.index(from))
            .map_or(&[][..], |row| row.get_or_init(fill));
        Outlook {
            map: self,
            from,
            row,
        }
    }

    /// Both squares must be on the map.
    #[inline]
    pub fn sightline(&self, from: Square, to: Square) -> Sightline {
        self.outlook(from).towards(to)
    }

    pub fn in_sight(&self, from: Square, to: Square) -> bool {
        self.contains(to) && self.sightline(from, to).is_clear()
    }

    /// Returns whether a blast at `centre`, which must be on the map, reaches a square. Only walls
    /// stop a blast.
    pub fn is_in_blast(&self, centre: Square, radius: i32, square: Square) -> bool {
        centre.distance(square) <= radius
            && self.contains(square)
            && self.blast_line(centre, square).is_clear()
    }

    /// Returns the line that a blast travels along, which ignores haze.
    pub fn blast_line(&self, centre: Square, to: Square) -> Sightline {
        if self.has_only_terrain() {
            self.sightline(centre, to)
        } else {
            self.trace(centre, to)
        }
    }

    /// Returns whether no wall lies between a square and an object. Haze is ignored, and the object
    /// may itself be a wall.
    pub fn has_clear_line_to_object(&self, from: Square, object: Square) -> bool {
        let is_between = |square| square != object && self.at(square) == Terrain::Wall;
        first_obstacles(from, object, is_between).is_none()
    }

    /// Returns whether walls and panes together block the line to a square. A wall or pane on that
    /// square does not count.
    pub fn is_sealed_off(&self, from: Square, to: Square) -> bool {
        let is_between = |square| square != to && self.at(square).has_corners();
        first_obstacles(from, to, is_between).is_some()
    }

    /// Works like [`Map::in_sight`] for an object, which may itself be a wall.
    pub fn is_object_in_sight(&self, from: Square, object: Square) -> bool {
        self.has_clear_line_to_object(from, object) && self.first_haze(from, object).is_none()
    }

    #[inline(never)]
    fn trace_through_haze(&self, from: Square, to: Square) -> Sightline {
        let line = self.trace(from, to);
        if self.haze.is_some() && line.is_clear() && self.first_haze(from, to).is_some() {
            return Sightline(line.0 & !Sightline::CLEAR);
        }
        line
    }

    pub fn blast_squares(&self, centre: Square, radius: i32) -> impl Iterator<Item = Square> {
        Area::around(centre, radius)
            .squares()
            .filter(move |&square| self.is_in_blast(centre, radius, square))
    }

    /// Returns the hazy square that blocks sight between two squares, unless a wall blocks it
    /// first.
    pub fn first_haze(&self, from: Square, to: Square) -> Option<Square> {
        let is_opaque = |square| self.is_hazy(square) || self.at(square) == Terrain::Wall;
        let obstacles = (from.distance(to) > 1).then(|| first_obstacles(from, to, is_opaque))??;
        obstacles.into_iter().find(|&square| self.is_hazy(square))
    }

    #[inline(never)]
    fn trace(&self, from: Square, to: Square) -> Sightline {
        let wall = first_obstacles(from, to, |square| self.at(square) == Terrain::Wall);
        self.sightline_with_cover(from, to, wall.is_none())
    }

    /// Builds a sightline that is already known to be clear or blocked, adding the cover and
    /// backstops at its ends.
    #[inline(never)]
    fn sightline_with_cover(&self, from: Square, to: Square, is_clear: bool) -> Sightline {
        let onward = from.direction(to);
        let is_solid = |square| self.at(square).is_solid();
        let is_far = from.distance(to) >= 2;
        let bits = [
            is_clear,
            is_far && is_solid(to + -onward),
            is_far && is_solid(from + onward),
            from != to && is_solid(to + onward),
            from != to && is_solid(from + -onward),
        ];
        Sightline(
            bits.into_iter()
                .enumerate()
                .map(|(bit, set)| u8::from(set) << bit)
                .sum(),
        )
    }
}

/// Follows the segment between the centres of two squares, and returns what first blocks it. That
/// is either one square, which is returned twice, or two squares that meet at a corner.
fn first_obstacles(
    from: Square,
    to: Square,
    blocks: impl Fn(Square) -> bool,
) -> Option<[Square; 2]> {
    let Offset(dx, dy) = to - from;
    let across = Offset(dx.signum(), 0);
    let down = Offset(0, dy.signum());
    // This is negative when the segment next leaves its square sideways, and zero when it leaves
    // through a corner.
    let mut error = dy.abs() - dx.abs();
    let mut here = from;
    while here != to && !blocks(here) {
        if error == 0 && blocks(here + across) && blocks(here + down) {
            return Some([here + across, here + down]);
        }
        let before = error;
        if before <= 0 {
            here = here + across;
            error += 2 * dy.abs();
        }
        if before >= 0 {
            here = here + down;
            error -= 2 * dx.abs();
        }
    }
    blocks(here).then_some([here; 2])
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
        assert!(
            (0..16).all(|pair| line(pair / 4, pair % 4).reversed() == line(pair % 4, pair / 4))
        );
    }
}
