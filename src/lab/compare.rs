//! Compares two variants of a level that were played on the same seeds.

use serde::{Deserialize, Serialize};

use super::Experiment;
use super::findings::Findings;
use super::statistics::Confidence;
use super::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub games: u64,
    /// There is one entry for each side that both levels have.
    pub sides: Vec<Shift>,
    /// Describes each difference between the two levels in words. The list is empty if they are the same.
    pub differences: Vec<String>,
    pub base: Summary,
    pub changed: Summary,
}

/// Says how one side's win rate differs between the two levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    /// The side is named as it is in the base level.
    pub name: String,
    pub difference: f64,
    pub interval: [f64; 2],
    pub significant: bool,
}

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
            Some(Shift {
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
