//! What makes a ship fair: every team's part of it is a copy of the first team's, turned to face the middle.

use crate::grid::{Area, Offset, Square};

/// How far to either side of its keel an arm of a three-armed ship reaches, with its walls.
pub const ARM_REACH: i32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Two ends, half a turn apart.
    Hull,
    /// A square grid has no third of a turn. So these meet a heart that is longer than it is wide, at places
    /// that were chosen by measuring the teams' wins.
    ThreeArms { heart_beam: i32 },
    /// They are a quarter turn apart.
    FourArms,
}

#[derive(Clone, Copy)]
pub struct Symmetry {
    pub centre: Square,
    pub form: Form,
}

fn turned(offset: Offset, quarter_turns: usize) -> Offset {
    (0..quarter_turns).fold(offset, |Offset(dx, dy), _| Offset(-dy, dx))
}

impl Symmetry {
    pub fn has_arms(self) -> bool {
        self.form != Form::Hull
    }

    /// One for each part, clockwise from the stern.
    pub fn names(self) -> &'static [&'static str] {
        match self.form {
            Form::Hull => &["Aft", "Fore"],
            Form::ThreeArms { .. } => &["Aft", "Port", "Starboard"],
            Form::FourArms => &["Aft", "Port", "Fore", "Starboard"],
        }
    }

    pub fn parts(self) -> usize {
        self.names().len()
    }

    /// The square that another part has in place of one in the first part.
    pub fn in_part(self, part: usize, square: Square) -> Square {
        let Form::ThreeArms { heart_beam } = self.form else {
            return self.centre + turned(square - self.centre, 4 * part / self.parts());
        };
        let [first_mouth, mouth] = [0, part].map(|arm| self.mouth(heart_beam, arm));
        mouth + turned(square - first_mouth, [0, 1, 3][part])
    }

    /// Where the middle of one of three arms meets the heart's wall.
    fn mouth(self, heart_beam: i32, arm: usize) -> Square {
        let mouths = [
            Offset(-heart_beam - 3, 0),
            Offset(heart_beam - 2, -heart_beam - 1),
            Offset(heart_beam - 2, heart_beam + 1),
        ];
        self.centre + mouths[arm]
    }

    /// Two of three arms face each other, and the third faces neither. A wall on these squares evens that out.
    pub fn screen(self) -> Vec<Square> {
        let Form::ThreeArms { heart_beam } = self.form else {
            return Vec::new();
        };
        let middle = Square::new(self.mouth(heart_beam, 1).x, self.centre.y);
        (0..=3).map(|dx| middle + Offset(dx, 0)).collect()
    }

    pub fn area_in_part(self, part: usize, area: Area) -> Area {
        Area::between(self.in_part(part, area.from), self.in_part(part, area.to))
    }

    /// The centre is in no part. With three arms, neither is most of the heart.
    pub fn is_in_first_part(self, square: Square) -> bool {
        let Offset(dx, dy) = square - self.centre;
        match self.form {
            Form::Hull => (dx, dy) < (0, 0),
            Form::FourArms => (dx..-dx).contains(&dy),
            Form::ThreeArms { heart_beam } => match square.x - self.mouth(heart_beam, 0).x {
                ..=0 => dy.abs() <= ARM_REACH,
                // The floor before the mouth, which must be as clear at the others.
                1 => dy.abs() < ARM_REACH,
                _ => false,
            },
        }
    }
}
