//! Two variants on the same seeds.

use serde::{Deserialize, Serialize};

use super::Experiment;
use super::findings::Findings;
use super::statistics::Confidence;
use super::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub games: u64,
    /// For each side that both have.
    pub sides: Vec<Shift>,
    /// In words. There are none if the two are the same level.
    pub differences: Vec<String>,
    pub base: Summary,
    pub changed: Summary,
}

/// How one side's win rate differs between the two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    /// As the base has it.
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
