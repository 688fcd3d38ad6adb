//! Symmetry makes a ship fair. Every team's part is a copy of the first team's part, rotated to face the middle.

use crate::grid::{Area, Offset, Square};

/// An arm of a three-armed ship reaches this many squares to either side of its keel, walls included.
pub const ARM_REACH: i32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum SymmetryKind {
    /// The ship has two ends, half a turn apart.
    Hull,
    /// A square grid cannot be rotated by a third of a turn. The three arms therefore join an
    /// oblong central room, at positions that were chosen by measuring the teams' wins.
    ThreeArms { heart_beam: i32 },
    /// The ship has four arms, a quarter turn apart.
    FourArms,
}

#[derive(Clone, Copy)]
pub struct Symmetry {
    pub centre: Square,
    pub form: SymmetryKind,
}

fn rotated(offset: Offset, quarter_turns: usize) -> Offset {
    (0..quarter_turns).fold(offset, |Offset(dx, dy), _| Offset(-dy, dx))
}

impl Symmetry {
    pub fn has_arms(self) -> bool {
        self.form != SymmetryKind::Hull
    }

    /// Names each part of the ship, clockwise from the stern.
    pub fn names(self) -> &'static [&'static str] {
        match self.form {
            SymmetryKind::Hull => &["Aft", "Fore"],
            SymmetryKind::ThreeArms { .. } => &["Aft", "Port", "Starboard"],
            SymmetryKind::FourArms => &["Aft", "Port", "Fore", "Starboard"],
        }
    }

    pub fn parts(self) -> usize {
        self.names().len()
    }

    /// Maps a square of the first part to the matching square of another part.
    pub fn in_part(self, part: usize, square: Square) -> Square {
        let SymmetryKind::ThreeArms { heart_beam } = self.form else {
            return self.centre + rotated(square - self.centre, 4 * part / self.parts());
        };
        let [first_entrance, entrance] = [0, part].map(|weapon| self.entrance(heart_beam, weapon));
        entrance + rotated(square - first_entrance, [0, 1, 3][part])
    }

    /// Returns the square where the middle of one of three arms meets the central room's wall.
    fn entrance(self, heart_beam: i32, weapon: usize) -> Square {
        let entrances = [
            Offset(-heart_beam - 3, 0),
            Offset(heart_beam - 2, -heart_beam - 1),
            Offset(heart_beam - 2, heart_beam + 1),
        ];
        self.centre + entrances[weapon]
    }

    /// Returns the squares of a wall that evens out a three-armed ship, where two arms face each
    /// other and the third faces neither.
    pub fn balancing_wall(self) -> Vec<Square> {
        let SymmetryKind::ThreeArms { heart_beam } = self.form else {
            return Vec::new();
        };
        let middle = Square::new(self.entrance(heart_beam, 1).x, self.centre.y);
        (0..=3).map(|dx| middle + Offset(dx, 0)).collect()
    }

    pub fn area_in_part(self, part: usize, area: Area) -> Area {
        Area::between(self.in_part(part, area.from), self.in_part(part, area.to))
    }

    /// Returns whether a square belongs to the first team's part. The centre belongs to no part,
    /// and on a three-armed ship neither does most of the central room.
    pub fn is_in_first_part(self, square: Square) -> bool {
        let Offset(dx, dy) = square - self.centre;
        match self.form {
            SymmetryKind::Hull => (dx, dy) < (0, 0),
            SymmetryKind::FourArms => (dx..-dx).contains(&dy),
            SymmetryKind::ThreeArms { heart_beam } => {
                match square.x - self.entrance(heart_beam, 0).x {
                    ..=0 => dy.abs() <= ARM_REACH,
                    // The floor in front of the entrance is included, so that it is equally clear at the other entrances.
                    1 => dy.abs() < ARM_REACH,
                    _ => false,
                }
            }
        }
    }
}
