//! Compares two variants of a level that were played on the same seeds.

use super::Experiment;
use super::findings::Findings;
use super::results::{Comparison, WinRateChange};
use super::statistics::Confidence;

impl Comparison {
    pub(super) fn new(
        experiment: &Experiment,
        differences: &[String],
        findings: &Findings,
    ) -> Self {
        let variants = experiment.variants();
        let [base, changed] =
            [0, 1].map(|place| experiment.summary(variants[place], &findings.tallies[place]));
        let level = &variants[0].level;
        let shift = |side| {
            let estimate = findings.shift(1, side, Confidence::SINGLE)?;
            Some(WinRateChange {
                name: level.side(side).name.clone(),
                difference: estimate.value,
                interval: estimate.interval,
                significant: estimate.excludes_zero(),
            })
        };
        Self {
            games: findings.games(),
            sides: level.side_ids().filter_map(shift).collect(),
            differences: differences.into(),
            base,
            changed,
        }
    }
}
