//! 95% intervals for rates and for paired differences.

const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// A rate with Wilson's interval, which stays honest near 0 and 1.
    pub fn rate(count: u64, out_of: u64) -> Self {
        if out_of == 0 {
            return Self {
                value: 0.0,
                interval: [0.0, 1.0],
            };
        }
        let n = out_of as f64;
        let value = count as f64 / out_of as f64;
        let centre = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let half =
            Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        Self {
            value,
            interval: [
                (centre - half).clamp(0.0, value),
                (centre + half).clamp(value, 1.0),
            ],
        }
    }

    /// The change in a rate over paired trials, from those that changed each way. The interval is
    /// Bonett and Price's: one more of each is assumed, so that a few battles never look certain.
    pub fn paired_difference(gained: u64, lost: u64, pairs: u64) -> Self {
        let n = pairs as f64 + 2.0;
        let up = (gained + 1) as f64 / n;
        let down = (lost + 1) as f64 / n;
        let half = Z * ((up + down - (up - down) * (up - down)) / n).sqrt();
        let value = (gained as f64 - lost as f64) / pairs.max(1) as f64;
        Self {
            value,
            interval: [(up - down - half).max(-1.0), (up - down + half).min(1.0)],
        }
    }

    /// Whether a difference can be told from chance.
    pub fn excludes_zero(self) -> bool {
        self.interval[0] > 0.0 || self.interval[1] < 0.0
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

    #[test]
    fn no_wins_in_ten_still_leaves_doubt() {
        let [low, high] = Estimate::rate(0, 10).interval;
        assert_eq!((low, (high * 1e3).round()), (0.0, 278.0));
    }

    #[test]
    fn a_difference_counts_only_when_enough_battles_change() {
        assert!(!Estimate::paired_difference(0, 0, 1000).excludes_zero());
        assert!(!Estimate::paired_difference(2, 0, 2).excludes_zero());
        assert!(!Estimate::paired_difference(110, 100, 1000).excludes_zero());
        assert!(Estimate::paired_difference(40, 5, 1000).excludes_zero());
    }
}
