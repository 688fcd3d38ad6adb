//! Computes 95% confidence intervals for rates, means and paired differences.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};
use statrs::function::beta::inv_beta_reg;
use statrs::function::erf::erfc_inv;

const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    pub fn rate(count: u64, out_of: u64) -> Self {
        Confidence::SINGLE.rate(count, out_of)
    }

    /// Gives a rate Clopper and Pearson's interval, which is never too narrow however few the trials. It is widened to be one
    /// of several `comparisons`, as [`Confidence::among`] does. There must be at least one trial.
    pub fn exact_rate(value: f64, trials: u64, comparisons: usize) -> Self {
        let tail = 0.025 / comparisons.max(1) as f64;
        let lowest = |share: f64| {
            let (hits, misses) = (share * trials as f64, (1.0 - share) * trials as f64);
            if share > 0.0 {
                inv_beta_reg(hits, misses + 1.0, tail)
            } else {
                0.0
            }
        };
        Self {
            value,
            interval: [lowest(value), 1.0 - lowest(1.0 - value)],
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            value: 0.0 - self.value,
            interval: [0.0 - self.interval[1], 0.0 - self.interval[0]],
        }
    }

    pub fn width(self) -> f64 {
        self.interval[1] - self.interval[0]
    }

    /// Returns whether the interval comes within `margin` of a value.
    pub fn allows(self, value: f64, margin: f64) -> bool {
        (self.interval[0] - margin..=self.interval[1] + margin).contains(&value)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.interval[0] <= other.interval[1] && other.interval[0] <= self.interval[1]
    }

    /// Returns whether a difference is too large to be explained by chance.
    pub fn excludes_zero(self) -> bool {
        self.interval[0] > 0.0 || self.interval[1] < 0.0
    }
}

/// The totals of a whole number that each battle has. They are exact, so the order of the battles does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub games: u64,
    pub sum: i64,
    pub squares: u64,
}

impl Sample {
    pub fn of_one(value: i64) -> Self {
        Self {
            games: 1,
            sum: value,
            squares: value.unsigned_abs().saturating_pow(2),
        }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.games.max(1) as f64
    }

    /// Returns the standard deviation. It is computed as if there had been two more battles, 1 above and 1 below the mean, so
    /// that a few battles that are alike never look certain.
    pub fn deviation(self) -> f64 {
        let spread = (self.squares as f64 - self.sum as f64 * self.mean()).max(0.0);
        ((spread + 2.0) / (self.games as f64 + 1.0)).sqrt()
    }

    /// Estimates the mean of a number that is never negative. `is_share` says that every value is 0 or 1.
    pub fn estimate(self, is_share: bool, confidence: Confidence) -> Estimate {
        if is_share {
            return confidence.rate(self.sum as u64, self.games);
        }
        let Estimate {
            value,
            interval: [low, high],
        } = self.signed_estimate(confidence);
        Estimate {
            value,
            interval: [low.max(0.0), high],
        }
    }

    pub fn signed_estimate(self, confidence: Confidence) -> Estimate {
        let half = confidence.0 * self.deviation() / (self.games.max(1) as f64).sqrt();
        Estimate {
            value: self.mean(),
            interval: [self.mean() - half, self.mean() + half],
        }
    }
}

impl std::ops::Add for Sample {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            sum: self.sum + other.sum,
            squares: self.squares.saturating_add(other.squares),
        }
    }
}

/// Says how many standard errors an interval extends to each side.
#[derive(Clone, Copy)]
pub struct Confidence(f64);

impl Confidence {
    /// A single interval on its own has 95% confidence.
    pub const SINGLE: Self = Self(Z);

    /// Widens each of several intervals so that all of them hold together 95 times in 100. This is
    /// the Bonferroni correction.
    pub fn among(comparisons: usize) -> Self {
        Self(SQRT_2 * erfc_inv(0.05 / comparisons.max(1) as f64))
    }

    /// Estimates a rate with Wilson's interval, which stays accurate near 0 and 1.
    pub fn rate(self, count: u64, out_of: u64) -> Estimate {
        if out_of == 0 {
            return Estimate {
                value: 0.0,
                interval: [0.0, 1.0],
            };
        }
        let z = self.0;
        let n = out_of as f64;
        let value = count as f64 / out_of as f64;
        let centre = (value + z * z / (2.0 * n)) / (1.0 + z * z / n);
        let half =
            z * (value * (1.0 - value) / n + z * z / (4.0 * n * n)).sqrt() / (1.0 + z * z / n);
        Estimate {
            value,
            interval: [
                (centre - half).clamp(0.0, value),
                (centre + half).clamp(value, 1.0),
            ],
        }
    }

    /// Estimates the change in a rate over paired trials, from the numbers of pairs that changed
    /// each way. It uses Bonett and Price's interval, which adds one change each way so that a few
    /// battles never look certain.
    pub fn paired_difference(self, gained: u64, lost: u64, pairs: u64) -> Estimate {
        let n = pairs as f64 + 2.0;
        let up = (gained + 1) as f64 / n;
        let down = (lost + 1) as f64 / n;
        let half = self.0 * ((up + down - (up - down) * (up - down)) / n).sqrt();
        Estimate {
            value: (gained as f64 - lost as f64) / pairs.max(1) as f64,
            interval: [(up - down - half).max(-1.0), (up - down + half).min(1.0)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_ten_thousand_is_known_to_one_point() {
        let rounded = Estimate::rate(5003, 10_000)
            .interval
            .map(|end| (end * 1e4).round());
        assert_eq!(rounded, [4905.0, 5101.0]);
    }

    /// The interval for 5 of 10 is the published one. For none of 4, the top is 1 − 0.025^(1/4).
    #[test]
    fn an_exact_interval_allows_an_even_chance_after_four_losses() {
        let rounded = |value, trials| {
            Estimate::exact_rate(value, trials, 1)
                .interval
                .map(|end| (end * 1e3).round())
        };
        assert_eq!(
            [rounded(0.5, 10), rounded(0.0, 4)],
            [[187.0, 813.0], [0.0, 602.0]]
        );
    }

    #[test]
    fn no_wins_in_ten_still_leaves_doubt() {
        let [low, high] = Estimate::rate(0, 10).interval;
        assert_eq!((low, (high * 1e3).round()), (0.0, 278.0));
    }

    #[test]
    fn a_difference_counts_only_when_enough_battles_change() {
        assert!(
            !Confidence::SINGLE
                .paired_difference(0, 0, 1000)
                .excludes_zero()
        );
        assert!(
            !Confidence::SINGLE
                .paired_difference(2, 0, 2)
                .excludes_zero()
        );
        assert!(
            !Confidence::SINGLE
                .paired_difference(110, 100, 1000)
                .excludes_zero()
        );
        assert!(
            Confidence::SINGLE
                .paired_difference(40, 5, 1000)
                .excludes_zero()
        );
    }

    #[test]
    fn more_comparisons_widen_each_interval_by_the_normal_table() {
        let reach = |comparisons| (Confidence::among(comparisons).0 * 1e3).round();
        assert_eq!([1, 5, 50].map(reach), [1960.0, 2576.0, 3291.0]);
    }
}
