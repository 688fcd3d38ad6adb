//! Parses and prints dice text such as `2d8+1`.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    pub count: i32,
    pub faces: i32,
    pub plus: i32,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DiceError {
    #[error("this is not dice text; write it like \"2d8\", \"1d6+2\" or \"5\"")]
    Malformed,
    #[error("the limit is 1 to {} dice", Dice::MAX_COUNT)]
    Count,
    #[error("the limit is 1 to {} faces on a die", Dice::MAX_FACES)]
    Faces,
    #[error("the limit is {} added to or taken from dice", Dice::MAX_PLUS)]
    Plus,
}

impl Dice {
    pub const MAX_COUNT: i32 = 20;
    pub const MAX_FACES: i32 = 100;
    pub const MAX_PLUS: i32 = 1000;

    pub const fn new(count: i32, faces: i32) -> Self {
        Self {
            count,
            faces,
            plus: 0,
        }
    }

    pub const fn flat(plus: i32) -> Self {
        Self {
            count: 0,
            faces: 1,
            plus,
        }
    }

    /// Returns the middle face of a die, rounded up, which is 4 on a d6.
    pub const fn middle_face(faces: i32) -> i32 {
        faces / 2 + 1
    }

    pub fn rounded_mean(self) -> i32 {
        (self.count * (self.faces + 1) + 1) / 2 + self.plus
    }

    /// Returns each possible total with its chance, lowest first.
    pub fn totals(self) -> impl Iterator<Item = (i32, f64)> {
        let faces = self.faces as usize;
        let mut chances = vec![1.0];
        for _ in 0..self.count {
            let mut next = vec![0.0; chances.len() + faces - 1];
            for (total, chance) in chances.iter().enumerate() {
                for slot in next[total..total + faces].iter_mut() {
                    *slot += chance / faces as f64;
                }
            }
            chances = next;
        }
        (self.count + self.plus..).zip(chances)
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        // A number with too many digits is reported as over the limit, and not as malformed.
        let number = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => {
                Err(DiceError::Malformed)
            }
            digits => Ok(digits.parse().unwrap_or(i32::MAX)),
        };
        let dice = match text.split_once(['d', 'D']) {
            None => Self::flat(number(text)?),
            Some((count, rest)) => {
                let count = if count.trim().is_empty() {
                    1
                } else {
                    number(count)?
                };
                let (faces, plus) = rest.split_once(['+', '-']).unwrap_or((rest, "0"));
                let sign = if rest.contains('-') { -1 } else { 1 };
                let dice = Self {
                    count,
                    faces: number(faces)?,
                    plus: sign * number(plus)?,
                };
                if !(1..=Self::MAX_COUNT).contains(&count) {
                    return Err(DiceError::Count);
                }
                dice
            }
        };
        if !(1..=Self::MAX_FACES).contains(&dice.faces) {
            return Err(DiceError::Faces);
        }
        if dice.plus.abs() > Self::MAX_PLUS {
            return Err(DiceError::Plus);
        }
        Ok(dice)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.count, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (count, 0) => write!(f, "{count}d{}", self.faces),
            (count, plus) => write!(f, "{count}d{}{plus:+}", self.faces),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_text_reads_as_people_type_it() {
        for (typed, tidy) in [
            ("2d8", "2d8"),
            (" 1D6 + 2 ", "1d6+2"),
            ("d10", "1d10"),
            ("5", "5"),
            ("2d4-1", "2d4-1"),
        ] {
            assert_eq!(typed.parse::<Dice>().unwrap().to_string(), tidy);
        }
    }

    #[test]
    fn bad_dice_text_names_its_fault() {
        use DiceError::*;
        let cases = [
            ("21d6", Count),
            ("0d6", Count),
            ("1d101", Faces),
            ("1d0", Faces),
            ("99999999999", Plus),
        ];
        for (text, fault) in
            cases
                .into_iter()
                .chain([("", Malformed), ("2d", Malformed), ("1 2", Malformed)])
        {
            assert_eq!(text.parse::<Dice>(), Err(fault), "{text}");
        }
    }

    #[test]
    fn two_dice_make_a_triangle() {
        let totals: Vec<_> = Dice::new(2, 2).totals().collect();
        assert_eq!(totals, [(2, 0.25), (3, 0.5), (4, 0.25)]);
    }
}
