//! Compares two variants of a level that were played on the same seeds.

use super::findings::Findings;
use super::measure::Measure;
use super::results::{Comparison, MeasureChange, WinRateChange};
use super::statistics::Confidence;
use super::{Experiment, ExperimentError};

/// Lists the general figures that both levels have, and after them any that was asked for.
pub(super) fn measures(experiment: &Experiment) -> Result<Vec<Measure>, ExperimentError> {
    let [mut shared, changed] =
        [0, 1].map(|place| Measure::all(&experiment.variants()[place].level));
    shared.retain(|measure| {
        measure.is_general && changed.iter().any(|other| other.name == measure.name)
    });
    shared.extend(experiment.measure()?);
    Ok(shared)
}

/// Returns the change in a measure, and its size in standard deviations of a single battle.
fn change(
    findings: &Findings,
    place: usize,
    measure: &Measure,
    confidence: Confidence,
) -> (MeasureChange, f64) {
    let [base, changed] = [0, 1].map(|version| &findings.measured[version][place]);
    let difference = changed.differences.signed_estimate(confidence);
    let change = MeasureChange {
        name: measure.name.clone(),
        label: measure.label.clone(),
        is_share: measure.is_share,
        base: base.values.mean(),
        changed: changed.values.mean(),
        difference: difference.value,
        interval: difference.interval,
        significant: difference.excludes_zero(),
    };
    (
        change,
        difference.value.abs() / base.values.deviation().midpoint(changed.values.deviation()),
    )
}

impl Comparison {
    pub(super) fn new(
        experiment: &Experiment,
        differences: &[String],
        measures: &[Measure],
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
        let (general, asked) =
            measures.split_at(measures.len() - experiment.batch.measure.iter().len());
        let confidence = Confidence::among(general.len());
        let mut moved: Vec<_> = general
            .iter()
            .enumerate()
            .map(|(place, it)| change(findings, place, it, confidence))
            .collect();
        moved.retain(|(change, _)| change.significant);
        moved.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self {
            measure: asked
                .first()
                .map(|it| change(findings, general.len(), it, Confidence::SINGLE).0),
            moved: Some(moved.into_iter().map(|(change, _)| change).collect()),
            games: findings.games(),
            sides: level.side_ids().filter_map(shift).collect(),
            differences: differences.into(),
            base,
            changed,
        }
    }
}
