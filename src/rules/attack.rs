//! An attack with everything worked out but the dice. The roll and the odds both start from one.

use smallvec::SmallVec;

use super::armour::Harm;
use super::{Dice, Faces, Modifiers, Roller, Rules, autofire, flechettes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    pub modifiers: Modifiers,
    pub luck: i32,
    pub delivery: Delivery,
    pub harm: Harm,
}

/// How an attack roll turns into hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    /// Bullets, a slug or a blow; one round unless it is a burst.
    Rounds { rounds: i32, recoil: i32 },
    /// One shell, on the flechette dice plus `plus` rather than a d100.
    Shell { plus: i32, flechettes: i32 },
    /// A d100 attack, then the flechette dice plus `plus` count the hits, up to `flechettes`.
    Cloud { plus: i32, flechettes: i32 },
    /// A d100 attack by a single flechette.
    Flechette,
}

impl Delivery {
    pub const SINGLE: Self = Self::Rounds {
        rounds: 1,
        recoil: 0,
    };
}

/// How well one projectile hit. Flechettes and fragments have no degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quality {
    pub degrees: Option<i32>,
    pub critical: bool,
}

impl Quality {
    pub const PLAIN: Self = Self {
        degrees: None,
        critical: false,
    };
}

pub type Hits = SmallVec<[Quality; 12]>;

/// Lets a battle's mechanics change what one attack's dice come to.
pub trait Adjust: Copy {
    /// How many hit, of an attack that has hit. `first` is how well.
    fn hits(&self, hits: i32, _fired: i32, _first: Quality) -> i32 {
        hits
    }

    /// One hit's damage, after its bonus and before armour.
    fn damage(&self, damage: i32, _quality: Quality) -> i32 {
        damage
    }

    /// Whether a hit's damage can depend on how many there are.
    fn counts_hits(&self) -> bool {
        false
    }

    /// For the damage of an attack that has this many hits.
    fn with_hits(self, _hits: usize) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
pub struct Unadjusted;

impl Adjust for Unadjusted {}

/// What the dice made of a volley.
#[derive(Default)]
pub struct Rolled {
    /// The d100, or a shell's total.
    pub roll: i32,
    /// The leftover die or the flechette dice.
    pub dice: Faces,
    /// How many hits came from the leftover die.
    pub leftover: i32,
    pub hits: Hits,
}

pub fn needed(rules: &Rules, total: i32) -> i32 {
    total.max(rules.least_needed)
}

pub fn is_hit(rules: &Rules, needed: i32, roll: i32) -> bool {
    roll <= needed && roll < rules.always_misses
}

/// The chance that [`is_hit`] holds.
pub fn chance(rules: &Rules, needed: i32) -> f64 {
    if rules.fixed_dice {
        return f64::from(is_hit(rules, needed, Dice::middle_face(100)));
    }
    f64::from(needed.min(rules.always_misses - 1).clamp(0, 100)) / 100.0
}

pub fn degrees(rules: &Rules, needed: i32, roll: i32) -> i32 {
    1 + (needed - roll) / rules.degree_width
}

impl Volley {
    /// `None` where the roll is not a d100.
    pub fn needed(&self, rules: &Rules) -> Option<i32> {
        (!matches!(self.delivery, Delivery::Shell { .. }))
            .then(|| needed(rules, self.modifiers.total()))
    }

    /// The chance of at least one hit.
    pub fn chance(&self, rules: &Rules) -> f64 {
        match self.delivery {
            Delivery::Shell { plus, flechettes } => (rules.totals_of(rules.flechette_dice))
                .filter(|&(total, _)| flechettes::from_shell(rules, total + plus, flechettes) > 0)
                .fold(0.0, |sum, (_, chance)| sum + chance),
            _ => chance(rules, needed(rules, self.modifiers.total())),
        }
    }

    /// How many hits the attack is left with when its dice give this many. Added ones are plain, and the
    /// last are dropped first.
    pub fn adjusted_hits(&self, hits: usize, first: Quality, adjust: &impl Adjust) -> usize {
        let fired = match self.delivery {
            Delivery::Rounds { rounds, .. } => rounds,
            Delivery::Shell { flechettes, .. } | Delivery::Cloud { flechettes, .. } => flechettes,
            Delivery::Flechette => 1,
        };
        if hits == 0 {
            0
        } else {
            adjust.hits(hits as i32, fired, first).clamp(0, fired) as usize
        }
    }

    pub fn roll(&self, rules: &Rules, roller: &mut Roller, adjust: &impl Adjust) -> Rolled {
        let mut rolled = self.roll_dice(rules, roller);
        let first = rolled.hits.first().copied().unwrap_or(Quality::PLAIN);
        let count = self.adjusted_hits(rolled.hits.len(), first, adjust);
        let dropped = rolled.hits.len().saturating_sub(count);
        rolled.leftover = (rolled.leftover - dropped as i32).max(0);
        rolled.hits.resize(count, Quality::PLAIN);
        rolled
    }

    fn roll_dice(&self, rules: &Rules, roller: &mut Roller) -> Rolled {
        let plain = |count: i32| Hits::from_elem(Quality::PLAIN, count as usize);
        if let Delivery::Shell { plus, flechettes } = self.delivery {
            let (total, dice) = roller.roll(rules.flechette_dice);
            let hits = plain(flechettes::from_shell(rules, total + plus, flechettes));
            return Rolled {
                roll: total + plus,
                dice,
                leftover: 0,
                hits,
            };
        }
        let needed = needed(rules, self.modifiers.total());
        let mut rolled = Rolled {
            roll: roller.d100(),
            ..Rolled::default()
        };
        if !is_hit(rules, needed, rolled.roll) {
            return rolled;
        }
        match self.delivery {
            Delivery::Rounds { rounds, recoil } => {
                rolled.hits.extend(autofire::walked_hits(
                    rules,
                    needed,
                    rolled.roll,
                    self.luck,
                    rounds,
                    recoil,
                ));
                let faces = autofire::leftover_faces(rules, rounds, rolled.hits.len());
                if faces > 1 {
                    rolled.leftover = roller.die(faces) - 1;
                    rolled.dice.push(rolled.leftover as u8 + 1);
                    rolled
                        .hits
                        .extend((0..rolled.leftover).map(|_| autofire::LEFTOVER));
                }
            }
            Delivery::Cloud { plus, flechettes } => {
                let (total, dice) = roller.roll(rules.flechette_dice);
                rolled.dice = dice;
                rolled.hits = plain(flechettes::from_burst(rules, total + plus, flechettes));
            }
            Delivery::Flechette | Delivery::Shell { .. } => rolled.hits = plain(1),
        }
        rolled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needed_thirty_and_a_roll_of_ten_is_three_degrees() {
        assert_eq!(degrees(&Rules::default(), 30, 10), 3);
    }

    #[test]
    fn five_always_hits_and_a_hundred_always_misses() {
        let rules = Rules::default();
        assert!(is_hit(&rules, needed(&rules, -40), 5));
        assert!(!is_hit(&rules, needed(&rules, -40), 6));
        assert!(!is_hit(&rules, 140, 100));
        assert_eq!(chance(&rules, 140), 0.99);
    }
}
