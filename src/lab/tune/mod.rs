//! Finds the smallest change to some fields that gives a side a target win rate, or a figure a target mean.

mod check;
pub(super) mod search;
pub(super) mod target;

use std::ops::Range;

use self::search::{Axis, Point, Search};
use self::target::Target;
use super::executor::Executor;
pub use super::experiment::TuningTarget;
use super::measure::Measure;
use super::results::{Tried, Tuning, TuningResult};
use super::statistics::Sample;
use super::summary::Rate;
use super::sweep::{MAX_CELLS, single_item};
use super::vary::{ValueSequence, json_value};
use super::{Answer, Experiment, ExperimentError, Progress, Results, Study, Variant, VariedField};
use crate::level::Override;
use crate::rules::Decimal;

pub const MAX_FIELDS: usize = 6;
pub const DEFAULT_GAMES: u64 = 10_000;
/// Confirmation is tried up to this many times. Even the right value fails one time in twenty, so
/// one failure proves nothing.
const MAX_CONFIRMATIONS: usize = 4;
/// A field that takes fractions is searched in at least this many steps.
const MIN_STEPS: u64 = 20;

/// Says why a search ended early.
enum EarlyExit {
    Stopped,
    Failed(ExperimentError),
}

/// Returns the default step, which is 1 for a field of whole numbers and otherwise the roundest
/// step that gives enough values.
fn usual_step(subject: &Variant, path: &str, from: Decimal, to: Decimal) -> Decimal {
    let fraction = Override {
        path: path.into(),
        value: Decimal(from.min(to).0.saturating_add(Decimal::SCALE / 2)).to_string(),
    };
    let has_whole_ends = from.as_whole().and(to.as_whole()).is_some();
    if has_whole_ends && subject.with(&[fraction]).is_err() {
        return Decimal::whole(1);
    }
    let mut steps = [1000, 100, 10].map(Decimal::thousandths).into_iter();
    let is_fine_enough = |step: &Decimal| from.0.abs_diff(to.0) / step.0 as u64 >= MIN_STEPS;
    steps
        .find(is_fine_enough)
        .unwrap_or(Decimal::thousandths(1))
}

impl TuningTarget {
    pub(super) fn sequences(&self, subject: &Variant) -> Result<Vec<ValueSequence<'_>>, String> {
        if !(1..=MAX_FIELDS).contains(&self.fields.len()) {
            return Err(format!("tuning varies from 1 to {MAX_FIELDS} fields"));
        }
        VariedField::check_distinct(&self.fields)?;
        let fields = self.fields.iter();
        fields
            .map(|field| field.sequence(|from, to| usual_step(subject, &field.path, from, to)))
            .collect()
    }

    /// Returns the figure that is tuned, with the target for it.
    fn measure(&self, experiment: &Experiment) -> Result<(Measure, Target), ExperimentError> {
        let level = &experiment.subject.level;
        let refuse = ExperimentError::BadRequest;
        let measure = match experiment.measure()? {
            Some(measure) => measure,
            None if level.is_neutral(level.find_side(&self.side).map_err(refuse)?) => {
                return Err(refuse(format!(
                    "{} is neutral, so it never wins",
                    self.side
                )));
            }
            None => Measure::find(&Measure::name_of_wins(&self.side), &[level]).map_err(refuse)?,
        };
        if measure.is_share && self.target > 1.0 {
            return Err(refuse(
                "a win rate, or any other share, is from 0 to 1, such as 0.5, or is written as 50%"
                    .into(),
            ));
        }
        let target = Target {
            value: self.target,
            is_share: measure.is_share,
        };
        Ok((measure, target))
    }

    fn search(
        &self,
        subject: &Variant,
        sequences: &[ValueSequence],
        target: Target,
        games: u64,
    ) -> Result<Search, ExperimentError> {
        let axis = |sequence: &ValueSequence| Axis {
            value_count: sequence.value_count,
            is_ordered: !sequence.is_list(),
            origin: origin(subject, sequence),
        };
        let search = Search::new(sequences.iter().map(axis).collect(), target, games);
        let spread = search.spread().into_iter();
        if spread.fold(1, |count: u64, indices| {
            count.saturating_mul(indices.len() as u64)
        }) > MAX_CELLS
        {
            return Err(ExperimentError::BadRequest(format!(
                "those lists give more than the limit of {MAX_CELLS} combinations"
            )));
        }
        Ok(search)
    }
}

/// Returns the index of the value that is nearest to the one that the level has now.
fn origin(subject: &Variant, sequence: &ValueSequence) -> Option<u64> {
    let present = sequence.change(0).present_value(&subject.level)?;
    match sequence.is_list() {
        true => (0..sequence.value_count).find(|&index| sequence.change(index).value == present),
        false => sequence.index_near(Decimal::parse(&present)?),
    }
}

fn changes(sequences: &[ValueSequence], point: &[u64]) -> Vec<Override> {
    sequences
        .iter()
        .zip(point)
        .map(|(sequence, &index)| sequence.change(index))
        .collect()
}

/// Returns the level with every field at its first value, and the level with every field at its last.
pub(super) fn extremes(
    experiment: &Experiment,
    aim: &TuningTarget,
) -> Result<Vec<Variant>, ExperimentError> {
    let subject = &experiment.subject;
    let (_, target) = aim.measure(experiment)?;
    let sequences = aim
        .sequences(subject)
        .map_err(ExperimentError::BadRequest)?;
    aim.search(subject, &sequences, target, 1)?;
    let last: Point = sequences
        .iter()
        .map(|sequence| sequence.value_count - 1)
        .collect();
    let ends = [vec![0; sequences.len()], last];
    ends.iter()
        .map(|point| Ok(subject.with(&changes(&sequences, point))?))
        .collect()
}

pub(super) async fn run(
    experiment: &Experiment,
    aim: &TuningTarget,
    executor: &impl Executor,
    progress: &Progress,
) -> Result<Tuning, ExperimentError> {
    let Experiment { subject, batch, .. } = experiment;
    let (measure, target) = aim.measure(experiment)?;
    let sequences = aim
        .sequences(subject)
        .map_err(ExperimentError::BadRequest)?;

    let play = async |point: &Point, first_seed: u64, games: u64| {
        let variant = subject.with(&changes(&sequences, point))?;
        Measure::find(&measure.name, &[&variant.level]).map_err(ExperimentError::BadRequest)?;
        let study = Study {
            first_seed,
            games,
            measures: vec![measure.name.clone()],
            ..experiment.study(vec![experiment.version(&variant)])
        };
        Ok::<_, ExperimentError>(
            executor.play(&study, progress, |_| {}).await.measured[0][0].values,
        )
    };

    let mut search = aim.search(subject, &sequences, target, batch.games)?;
    let mut closest = Vec::new();
    let mut fresh = Sample::default();
    let mut fresh_seed = batch.first_seed;
    // Two thirds of the battles are nearly always enough. If fresh seeds reject that answer, the
    // search continues with all of them.
    let mut found = false;
    for attempt in 0..MAX_CONFIRMATIONS {
        search.max_games = if attempt == 0 {
            (2 * batch.games).div_ceil(3)
        } else {
            batch.games
        };
        progress.begin("Searching", search.most_battles());
        let searched = search
            .run(async |point: &Point, games: Range<u64>| {
                let first_seed = batch.first_seed.wrapping_add(games.start);
                let trial = play(point, first_seed, games.end - games.start)
                    .await
                    .map_err(EarlyExit::Failed)?;
                if progress.is_stopped() {
                    Err(EarlyExit::Stopped)
                } else {
                    Ok(trial)
                }
            })
            .await;
        if let Err(EarlyExit::Failed(fault)) = searched {
            return Err(fault);
        }
        let Some(best) = search.best().cloned() else {
            break;
        };
        fresh_seed = fresh_seed.wrapping_add(batch.games);
        progress.begin("Confirming on fresh seeds", batch.games);
        closest = changes(&sequences, &best);
        fresh = play(&best, fresh_seed, batch.games).await?;
        // A point that has failed before must also pass on all of its fresh seeds taken together.
        let all_fresh = search.confirmations.entry(best).or_default();
        *all_fresh = *all_fresh + fresh;
        found =
            fresh.games == batch.games && target.is_met_by(fresh) && target.is_met_by(*all_fresh);
        if found || search.has_ruled_out_all() || progress.is_stopped() {
            break;
        }
    }

    let result = |sample: Sample| match batch.measure {
        None => TuningResult::Wins(Rate::new(sample.sum as u64, sample.games)),
        Some(_) => TuningResult::Measured {
            mean: sample.mean(),
            interval: target.estimate(sample).interval,
        },
    };
    let values: Vec<_> = closest.iter().map(json_value).collect();
    let tried = search.trials.iter().map(|(point, trial)| Tried {
        values: changes(&sequences, point).iter().map(json_value).collect(),
        games: trial.games,
        result: result(*trial),
    });
    let mut tuning = Tuning {
        measure: batch.measure.clone(),
        stronger: None,
        paths: aim.fields.iter().map(|field| field.path.clone()).collect(),
        side: aim.side.clone(),
        target: aim.target,
        found,
        ruled_out: !found && !progress.is_stopped() && search.has_ruled_out_all(),
        value: single_item(&values).filter(|_| found),
        values: found.then_some(values),
        closest,
        result: result(fresh),
        games: fresh.games,
        fresh_seed,
        tried: tried.collect(),
    };
    if found && aim.expert_games > 0 {
        progress.publish_findings(Results::unfinished(Answer::Tuning(Box::new(
            tuning.clone(),
        ))));
        let mut checked = experiment.clone();
        checked.subject = subject.with(&tuning.closest)?;
        checked.batch.measure = Some(measure.name);
        tuning.stronger =
            check::under_expert(&checked, target, aim.expert_games, executor, progress).await;
    }
    Ok(tuning)
}
