//! A sweep plays the same seeds at each value of one field, or in each cell of a grid of two fields.

use super::executor::Executor;
use super::findings::Findings;
use super::results::{Cell, Sweep};
use super::statistics::Confidence;
use super::vary::{combinations, json_value};
use super::{Answer, Experiment, ExperimentError, Progress, Results, Study, Variant, VariedField};
use crate::level::Override;
use crate::rules::Decimal;

pub const MAX_FIELDS: usize = 2;
pub const MAX_VALUES: u64 = 101;
pub const MAX_CELLS: u64 = 441;

/// Returns the default step, which is 1 if both ends are whole numbers and a tenth of the range otherwise.
fn usual_step(from: Decimal, to: Decimal) -> Decimal {
    if from.as_whole().and(to.as_whole()).is_some() {
        Decimal::whole(1)
    } else {
        Decimal(from.0.abs_diff(to.0).div_ceil(10).max(1) as i64)
    }
}

/// Returns a list for each field, holding the change that sets each of its values.
pub fn axes(fields: &[VariedField]) -> Result<Vec<Vec<Override>>, String> {
    if !(1..=MAX_FIELDS).contains(&fields.len()) {
        return Err("a sweep varies one field, or two for a grid".into());
    }
    VariedField::check_distinct(fields)?;
    let axis = |field: &VariedField| {
        let sequence = field.sequence(usual_step)?;
        if sequence.value_count > MAX_VALUES {
            return Err(format!(
                "that is more than the limit of {MAX_VALUES} values; take a larger step"
            ));
        }
        Ok((0..sequence.value_count)
            .map(|index| sequence.change(index))
            .collect())
    };
    let axes: Vec<Vec<_>> = fields.iter().map(axis).collect::<Result<_, _>>()?;
    let cells: usize = axes.iter().map(Vec::len).product();
    if cells as u64 > MAX_CELLS {
        return Err(format!(
            "that is {cells} cells, and the limit is {MAX_CELLS}; take a larger step"
        ));
    }
    Ok(axes)
}

/// Returns the changes of each cell, with the level that they produce.
pub(super) async fn cells(
    subject: &Variant,
    fields: &[VariedField],
    executor: &impl Executor,
) -> Result<Vec<(Vec<Override>, Variant)>, ExperimentError> {
    let mut cells = Vec::new();
    for changes in combinations(&axes(fields).map_err(ExperimentError::BadRequest)?) {
        let variant = subject.with(&changes)?;
        cells.push((changes, variant));
        executor.pause().await;
    }
    Ok(cells)
}

/// Returns the item of a list that has exactly one, and otherwise `None`.
pub(super) fn single_item<T: Clone>(items: &[T]) -> Option<T> {
    items.first().filter(|_| items.len() == 1).cloned()
}

pub(super) async fn run(
    experiment: &Experiment,
    fields: &[VariedField],
    executor: &impl Executor,
    progress: &Progress,
) -> Result<Sweep, ExperimentError> {
    let cells = cells(&experiment.subject, fields, executor).await?;
    let measure = experiment.measure()?;
    let paths: Vec<_> = fields.iter().map(|field| field.path.clone()).collect();
    let mut sweep = Sweep {
        path: single_item(&paths),
        paths,
        results: Vec::new(),
    };
    progress.begin("Playing", experiment.batch.games * cells.len() as u64);
    for cells in cells.chunks(Study::MAX_VERSIONS) {
        let with_these = |findings: &Findings| {
            let mut sweep = sweep.clone();
            for (((changes, variant), tally), measured) in
                cells.iter().zip(&findings.tallies).zip(&findings.measured)
            {
                let values: Vec<_> = changes.iter().map(json_value).collect();
                sweep.results.push(Cell {
                    value: single_item(&values),
                    values,
                    measure: measure
                        .as_ref()
                        .map(|it| measured[0].values.estimate(it.is_share, Confidence::SINGLE)),
                    summary: experiment.summary(variant, tally),
                });
            }
            sweep
        };
        let versions = cells.iter().map(|(_, variant)| experiment.version(variant));
        let study = experiment.study(versions.collect());
        let publish = |findings: &Findings| {
            progress.publish(Results::unfinished(Answer::Sweep(with_these(findings))));
        };
        let findings = executor.play(&study, progress, publish).await;
        if findings.games() > 0 || sweep.results.is_empty() {
            sweep = with_these(&findings);
        }
        if progress.is_stopped() {
            break;
        }
    }
    Ok(sweep)
}
