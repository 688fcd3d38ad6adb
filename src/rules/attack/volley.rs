//! A volley is an attack with everything worked out but the dice. Both the real roll and the odds
//! start from one.

use super::hit::{AttackAdjuster, Hits, Quality};
use super::roll::{AttackDice, needed};
use crate::rules::armour::DamageSpec;
use crate::rules::{DiceRoller, Faces, Modifiers, Rules, autofire, flechettes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    pub modifiers: Modifiers,
    pub dice: AttackDice,
    /// A hit on this roll or less is a critical.
    pub luck: i32,
    pub delivery: HitModel,
    pub harm: DamageSpec,
}

/// Decides how an attack roll turns into hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitModel {
    /// The attack uses bullets, a slug or a blow. It has one round unless it is a burst.
    Rounds { rounds: i32, recoil: i32 },
    /// The attack is one shell, which rolls the flechette dice plus `plus` instead of a d100.
    Shell { plus: i32, flechettes: i32 },
    /// The attack rolls a d100. The flechette dice plus `plus` then give the number of hits, up to
    /// `flechettes`.
    Cloud { plus: i32, flechettes: i32 },
    /// The attack rolls a d100 for a single flechette.
    Flechette,
}

impl HitModel {
    pub const SINGLE: Self = Self::Rounds {
        rounds: 1,
        recoil: 0,
    };
}

/// Holds the result of rolling a volley's dice.
#[derive(Default)]
pub struct Rolled {
    /// This is the d100 roll, or the total of a shell's dice.
    pub roll: i32,
    /// Holds the faces of the leftover die or of the flechette dice.
    pub dice: Faces,
    /// Counts the hits that came from the leftover die.
    pub leftover: i32,
    pub hits: Hits,
}

impl Volley {
    /// Returns the needed number, or `None` if the attack does not roll a d100.
    pub fn needed(&self, rules: &Rules) -> Option<i32> {
        (!matches!(self.delivery, HitModel::Shell { .. }))
            .then(|| needed(rules, self.modifiers.total()))
    }

    /// Returns the chance of at least one hit.
    pub fn chance(&self, rules: &Rules) -> f64 {
        match self.delivery {
            HitModel::Shell { plus, flechettes } => (rules.totals_of(rules.flechette_dice))
                .filter(|&(total, _)| flechettes::from_shell(rules, total + plus, flechettes) > 0)
                .fold(0.0, |sum, (_, chance)| sum + chance),
            _ => self
                .dice
                .chance(rules, needed(rules, self.modifiers.total())),
        }
    }

    /// Returns the number of hits after adjustment, given the number that the dice gave. Added hits
    /// are plain, and the last hits are dropped first.
    pub fn adjusted_hits(
        &self,
        hits: usize,
        first: Quality,
        adjust: &impl AttackAdjuster,
    ) -> usize {
        let fired = match self.delivery {
            HitModel::Rounds { rounds, .. } => rounds,
            HitModel::Shell { flechettes, .. } | HitModel::Cloud { flechettes, .. } => flechettes,
            HitModel::Flechette => 1,
        };
        if hits == 0 {
            0
        } else {
            adjust.hits(hits as i32, fired, first).clamp(0, fired) as usize
        }
    }

    pub fn roll(
        &self,
        rules: &Rules,
        roller: &mut DiceRoller,
        adjust: &impl AttackAdjuster,
    ) -> Rolled {
        let mut rolled = self.roll_dice(rules, roller);
        let first = rolled.hits.first().copied().unwrap_or(Quality::PLAIN);
        let count = self.adjusted_hits(rolled.hits.len(), first, adjust);
        let dropped = rolled.hits.len().saturating_sub(count);
        rolled.leftover = (rolled.leftover - dropped as i32).max(0);
        rolled.hits.resize(count, Quality::PLAIN);
        rolled
    }

    fn roll_dice(&self, rules: &Rules, roller: &mut DiceRoller) -> Rolled {
        let plain = |count: i32| Hits::from_elem(Quality::PLAIN, count as usize);
        if let HitModel::Shell { plus, flechettes } = self.delivery {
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
            roll: self.dice.roll(roller),
            ..Rolled::default()
        };
        if !self.dice.is_hit(rules, needed, rolled.roll) {
            return rolled;
        }
        match self.delivery {
            HitModel::Rounds { rounds, recoil } => {
                rolled.hits.extend(autofire::burst_hits(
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
            HitModel::Cloud { plus, flechettes } => {
                let (total, dice) = roller.roll(rules.flechette_dice);
                rolled.dice = dice;
                rolled.hits = plain(flechettes::from_burst(rules, total + plus, flechettes));
            }
            HitModel::Flechette | HitModel::Shell { .. } => rolled.hits = plain(1),
        }
        rolled
    }
}
