//! Estimates odds from trials, where working them out exactly would take too long.

use super::armour::{DamageSpec, Protection};
use super::attack::{AttackAdjuster, HitModel, Volley};
use super::odds::Odds;
use super::{DiceRoller, Rules};

/// With this many trials, a chance is within 1 point of the truth more than 99 times in 100.
pub const SAMPLES: u32 = 17_000;

/// An exact calculation may use this many multiplications, which take about a tenth of a second.
const MAX_EXACT_WORK: u64 = 100_000_000;

/// Returns the margin of error, at 99% confidence, of a chance estimated from this many trials.
pub fn margin(samples: u32) -> f64 {
    2.576 * 0.5 / f64::from(samples).sqrt()
}

/// Returns whether the exact odds of this many hits would take too long, when the hits can happen
/// in several `ways`.
pub fn is_too_slow(harm: &DamageSpec, hits: i32, ways: u64, hp: i32) -> bool {
    let totals = (harm.damage.highest() - harm.damage.lowest() + 1) as u64;
    let amounts = (hits as u64 * totals).min(hp as u64);
    ways * hits as u64 * totals * amounts > MAX_EXACT_WORK
}

impl Volley {
    pub fn is_too_slow_to_sum(&self, hp: i32) -> bool {
        /// Rolls that hit with different degrees are summed one by one, and there are about this many.
        const WAYS_OF_A_BURST: u64 = 20;
        let (hits, ways) = match self.delivery {
            HitModel::Flechette => (1, 1),
            HitModel::Shell { flechettes, .. } | HitModel::Cloud { flechettes, .. } => {
                (flechettes, 1)
            }
            HitModel::Rounds { rounds, .. } => (rounds, WAYS_OF_A_BURST),
        };
        is_too_slow(&self.harm, hits, ways, hp)
    }

    /// Estimates the odds by rolling the volley many times against a target with these hit points
    /// and this armour.
    pub fn sample(
        &self,
        rules: &Rules,
        adjust: &impl AttackAdjuster,
        hp: i32,
        armour: Protection,
    ) -> Odds {
        let weight = 1.0 / f64::from(SAMPLES);
        let mut dice = DiceRoller::under(rules, 0);
        let mut odds = Odds {
            hits: self.hit_chances(rules, adjust),
            samples: (!rules.fixed_dice).then_some(SAMPLES),
            ..Odds::default()
        };
        for _ in 0..SAMPLES {
            let hits = self.roll(rules, &mut dice, adjust).hits;
            let adjust = adjust.with_hits(hits.len());
            let mut armour = armour;
            let mut lost = 0;
            for quality in hits {
                let rolled = dice.roll(self.harm.damage).0;
                lost = hp.min(lost + self.harm.damage(rules, rolled, quality, armour, &adjust));
                armour = armour.after_hit(&self.harm);
                if lost == hp {
                    break;
                }
            }
            odds.add_loss(weight, lost as usize);
            odds.kill += weight * f64::from(lost == hp);
        }
        odds
    }
}
