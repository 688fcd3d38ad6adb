//! Dice such as `2d8+1`, `4d6kh3` and `1d6!`: their text, their range and their mean.

use std::fmt;
use std::str::FromStr;

use super::distribution::{self, Distribution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    pub count: i32,
    pub faces: i32,
    pub plus: i32,
    /// Whether a die that shows its top face is rolled again and added.
    pub explodes: bool,
    pub keep: Option<Keep>,
}

/// Only some of the dice count towards the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keep {
    pub kept: u8,
    /// The dice are kept out of each group of this many. There is one group, unless [`Dice::times`] has made more.
    pub out_of: u8,
    pub is_highest: bool,
    /// The mean of one group, in thousandths. It is slow to work out, and the computer reads it often.
    mean: u32,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DiceError {
    #[error(
        "this is not dice text; write it like \"2d8\", \"1d6+2\", \"4d6kh3\", \"1d6!\" or \"5\""
    )]
    Malformed,
    #[error("the limit is 1 to {} dice", Dice::MAX_COUNT)]
    Count,
    #[error("the limit is 1 to {} faces on a die", Dice::MAX_FACES)]
    Faces,
    #[error("the limit is {} added to or taken from dice", Dice::MAX_PLUS)]
    Plus,
    #[error("keep at least one die, and no more than are rolled")]
    Kept,
    #[error(
        "dice that explode or are kept are limited to {} dice, with {} faces between them",
        Dice::MAX_SPECIAL_COUNT,
        Dice::MAX_SPECIAL_FACES
    )]
    TooManySpecial,
}

impl Dice {
    pub const MAX_COUNT: i32 = 20;
    pub const MAX_FACES: i32 = 100;
    pub const MAX_PLUS: i32 = 1000;

    /// These two limits keep the exact odds of exploding and kept dice quick.
    const MAX_SPECIAL_COUNT: i32 = 10;
    const MAX_SPECIAL_FACES: i32 = 400;
    /// An exploding die is rolled again at most this often.
    pub const MAX_EXPLOSIONS: i32 = 5;
    pub const D100: Self = Self::new(1, 100);

    pub const fn new(count: i32, faces: i32) -> Self {
        Self {
            count,
            faces,
            plus: 0,
            explodes: false,
            keep: None,
        }
    }

    pub const fn flat(plus: i32) -> Self {
        Self {
            plus,
            ..Self::new(0, 1)
        }
    }

    /// Returns the middle face of a die, rounded up, which is 4 on a d6.
    pub const fn middle_face(faces: i32) -> i32 {
        faces / 2 + 1
    }

    /// Returns the dice whose total is the sum of this many rolls of these.
    pub fn times(self, rolls: i32) -> Self {
        Self {
            count: self.count * rolls,
            plus: self.plus * rolls,
            ..self
        }
    }

    pub fn exploding(self) -> Self {
        Self {
            explodes: true,
            ..self
        }
    }

    /// Returns how many of the dice count towards the total.
    fn counted(self) -> i32 {
        self.keep.map_or(self.count, |keep| {
            self.count / i32::from(keep.out_of) * i32::from(keep.kept)
        })
    }

    /// Returns how often one die can be rolled again.
    pub(super) fn most_explosions(self) -> i32 {
        i32::from(self.explodes && self.faces > 1) * Self::MAX_EXPLOSIONS
    }

    pub fn lowest(self) -> i32 {
        self.counted() + self.plus
    }

    pub fn highest(self) -> i32 {
        self.counted() * self.faces * (1 + self.most_explosions()) + self.plus
    }

    pub fn mean(self) -> f64 {
        if let Some(keep) = self.keep {
            let groups = self.count / i32::from(keep.out_of);
            return f64::from(groups) * f64::from(keep.mean) / 1000.0 + f64::from(self.plus);
        }
        let chance_of_top = 1.0 / f64::from(self.faces);
        let rolls_of_one_die =
            (0..self.most_explosions()).fold(1.0, |rolls, _| 1.0 + chance_of_top * rolls);
        f64::from(self.count * (self.faces + 1)) / 2.0 * rolls_of_one_die + f64::from(self.plus)
    }

    /// A mean that ends in a half is rounded up.
    pub fn rounded_mean(self) -> i32 {
        (self.mean() + 0.5).floor() as i32
    }

    /// Returns each total from the lowest to the highest, with its chance.
    pub fn totals(self) -> impl Iterator<Item = (i32, f64)> {
        let die = Distribution::of_die(self.faces, self.most_explosions());
        let sum = match self.keep {
            None => die.repeated(self.count),
            Some(Keep {
                kept,
                out_of,
                is_highest,
                ..
            }) => {
                let group = distribution::of_kept(&die, out_of.into(), kept.into(), is_highest);
                group.repeated(self.count / i32::from(out_of))
            }
        };
        (self.lowest()..).zip(sum.chances)
    }

    /// Totals the dice, given a function that rolls one die.
    #[inline]
    pub fn total_of(self, mut roll_die: impl FnMut(i32) -> i32) -> i32 {
        let mut one_die = || {
            let mut face = roll_die(self.faces);
            let mut sum = face;
            for _ in 0..self.most_explosions() {
                if face < self.faces {
                    break;
                }
                face = roll_die(self.faces);
                sum += face;
            }
            sum
        };
        let Some(keep) = self.keep else {
            return (0..self.count).map(|_| one_die()).sum::<i32>() + self.plus;
        };
        let mut all: Vec<_> = (0..self.count).map(|_| one_die()).collect();
        let kept_of = |group: &mut [i32]| {
            group.sort_unstable_by_key(|&die| if keep.is_highest { -die } else { die });
            group[..keep.kept.into()].iter().sum::<i32>()
        };
        all.chunks_mut(keep.out_of.into()).map(kept_of).sum::<i32>() + self.plus
    }
}

/// A number with too many digits is reported as over the limit, and not as malformed.
fn number(digits: &str) -> Result<i32, DiceError> {
    match digits.trim() {
        digits if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => {
            Err(DiceError::Malformed)
        }
        digits => Ok(digits.parse().unwrap_or(i32::MAX)),
    }
}

fn number_or_one(digits: &str) -> Result<i32, DiceError> {
    if digits.trim().is_empty() {
        Ok(1)
    } else {
        number(digits)
    }
}

/// Reads what follows the `k` of `4d6kh3`.
fn keep(text: &str, count: i32) -> Result<Keep, DiceError> {
    let kept = number_or_one(text.strip_prefix(['h', 'l']).ok_or(DiceError::Malformed)?)?;
    if !(1..=count).contains(&kept) {
        return Err(DiceError::Kept);
    }
    Ok(Keep {
        kept: kept as u8,
        out_of: count as u8,
        is_highest: text.starts_with('h'),
        mean: 0,
    })
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = text.to_ascii_lowercase();
        let mut dice = match text.split_once('d') {
            None => Self::flat(number(&text)?),
            Some((count, rest)) => {
                let count = number_or_one(count)?;
                let sign = if rest.contains('-') { -1 } else { 1 };
                let (rest, plus) = rest.split_once(['+', '-']).unwrap_or((rest, "0"));
                let (die, kept) = rest
                    .split_once('k')
                    .map_or((rest, None), |(die, kept)| (die, Some(kept)));
                let exploding_faces = die.trim_end().strip_suffix('!');
                let faces = number(exploding_faces.unwrap_or(die))?;
                let plus = sign * number(plus)?;
                if !(1..=Self::MAX_COUNT).contains(&count) {
                    return Err(DiceError::Count);
                }
                Self {
                    count,
                    faces,
                    plus,
                    explodes: exploding_faces.is_some(),
                    keep: kept.map(|kept| keep(kept, count)).transpose()?,
                }
            }
        };
        if !(1..=Self::MAX_FACES).contains(&dice.faces) {
            return Err(DiceError::Faces);
        }
        if dice.plus.abs() > Self::MAX_PLUS {
            return Err(DiceError::Plus);
        }
        let is_large = dice.count > Self::MAX_SPECIAL_COUNT
            || dice.count * dice.faces > Self::MAX_SPECIAL_FACES;
        if is_large && (dice.explodes || dice.keep.is_some()) {
            return Err(DiceError::TooManySpecial);
        }
        let unraised = Self { plus: 0, ..dice };
        if let Some(keep) = &mut dice.keep {
            let parts = unraised
                .totals()
                .map(|(total, chance)| f64::from(total) * chance);
            keep.mean = (1000.0 * parts.sum::<f64>()).round() as u32;
        }
        Ok(dice)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 0 {
            return write!(f, "{}", self.plus);
        }
        let mark = if self.explodes { "!" } else { "" };
        match self.keep {
            None => write!(f, "{}d{}{mark}", self.count, self.faces)?,
            Some(Keep {
                kept,
                out_of,
                is_highest,
                ..
            }) => {
                let groups = self.count / i32::from(out_of);
                if groups > 1 {
                    write!(f, "{groups} × ")?;
                }
                let end = if is_highest { 'h' } else { 'l' };
                write!(f, "{out_of}d{}{mark}k{end}{kept}", self.faces)?;
            }
        }
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        Ok(())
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
            ("2D100KL", "2d100kl1"),
            ("4d6 kh 3", "4d6kh3"),
            ("d6! + 1", "1d6!+1"),
            ("3d6!kh2-2", "3d6!kh2-2"),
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
            ("2d6kh3", Kept),
            ("2d6kl0", Kept),
            ("2d6k1", Malformed),
            ("11d6!", TooManySpecial),
            ("5d100kh1", TooManySpecial),
        ];
        for (text, fault) in
            cases
                .into_iter()
                .chain([("", Malformed), ("2d", Malformed), ("1 2", Malformed)])
        {
            assert_eq!(text.parse::<Dice>(), Err(fault), "{text}");
        }
    }

    fn chance_of(dice: &str, total: i32) -> f64 {
        let mut totals = dice.parse::<Dice>().unwrap().totals();
        totals.find(|&(other, _)| other == total).unwrap().1
    }

    #[test]
    fn kept_and_exploding_dice_have_their_textbook_odds() {
        for (dice, total, chance) in [
            ("4d6kh3", 18, 21.0 / 1296.0),
            ("4d6kh3", 3, 1.0 / 1296.0),
            ("2d20kh1", 20, 39.0 / 400.0),
            ("2d100kl1", 1, 199.0 / 10_000.0),
            ("1d6!", 6, 0.0),
            ("1d6!", 8, 1.0 / 36.0),
            ("1d6!", 36, 1.0 / 46_656.0),
        ] {
            assert!(
                (chance_of(dice, total) - chance).abs() < 1e-12,
                "{dice}: {total}"
            );
        }
        assert!(("4d6kh3".parse::<Dice>().unwrap().mean() - 15_869.0 / 1296.0).abs() < 1e-3);
    }

    /// Lists every sequence of faces that the dice can show, as an odometer would.
    fn by_brute_force(dice: Dice) -> std::collections::BTreeMap<i32, f64> {
        let mut chances = std::collections::BTreeMap::new();
        let mut faces = Vec::new();
        loop {
            let mut used = 0;
            let total = dice.total_of(|_| {
                used += 1;
                faces.resize(faces.len().max(used), 1);
                faces[used - 1]
            });
            *chances.entry(total).or_default() += f64::from(dice.faces).powi(-(used as i32));
            while faces.pop_if(|face| *face == dice.faces).is_some() {}
            match faces.last_mut() {
                Some(face) => *face += 1,
                None => return chances,
            }
        }
    }

    #[test]
    fn the_odds_and_the_mean_agree_with_every_way_of_rolling() {
        for text in ["3d4-2", "2d3!+1", "4d4kl2", "3d3!kh2", "3d2!kl1", "2d1!"] {
            let once: Dice = text.parse().unwrap();
            for dice in [once, once.times(if once.explodes { 1 } else { 2 })] {
                let counted = by_brute_force(dice);
                for (total, chance) in dice.totals() {
                    assert!(
                        (counted.get(&total).unwrap_or(&0.0) - chance).abs() < 1e-12,
                        "{dice}: {total}"
                    );
                }
                let mean: f64 = counted
                    .iter()
                    .map(|(&total, chance)| f64::from(total) * chance)
                    .sum();
                assert!((dice.mean() - mean).abs() < 2e-3, "{dice}");
                assert_eq!(counted.keys().max(), Some(&dice.highest()), "{dice}");
            }
        }
    }

    #[test]
    fn two_dice_make_a_triangle() {
        let totals: Vec<_> = Dice::new(2, 2).totals().collect();
        assert_eq!(totals, [(2, 0.25), (3, 0.5), (4, 0.25)]);
    }
}
