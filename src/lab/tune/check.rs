//! Checks whether a tuned level is still on target when `expert` plays every side.

use super::target::Target;
use crate::lab::executor::Executor;
use crate::lab::expert_check::{self, ExpertRun};
use crate::lab::findings::Findings;
use crate::lab::results::{ExpertVerdict, TuningCheck};
use crate::lab::statistics::{Confidence, Estimate};
use crate::lab::{Experiment, Progress};

/// An answer holds if the result is sure to be within this many tolerances of the target, which is 10 percentage points
/// for a share. It fails if the result is sure to be more than half as far off.
const TOLERANCES: f64 = 5.0;

fn judge(target: Target, mean: Estimate) -> ExpertVerdict {
    let margin = TOLERANCES * target.tolerance();
    if mean
        .interval
        .iter()
        .all(|end| (end - target.value).abs() <= margin)
    {
        ExpertVerdict::Holds
    } else if mean.allows(target.value, margin / 2.0) {
        ExpertVerdict::Unclear
    } else {
        ExpertVerdict::Changes
    }
}

/// The experiment's subject must be the tuned level, and its batch must name the measure. Returns `None` if no battle was
/// finished.
pub async fn under_expert(
    experiment: &Experiment,
    target: Target,
    most_games: u64,
    executor: &impl Executor,
    progress: &Progress,
) -> Option<TuningCheck> {
    let variant = &experiment.subject;
    let run = ExpertRun {
        experiment: &expert_check::with_experts(experiment, &variant.level),
        variant,
        stage: "Playing as Hard (expert)",
        first_seed: experiment.batch.first_seed,
        most_games,
    };
    let mean = |findings: &Findings, confidence: Confidence| {
        findings.measured[0][0]
            .values
            .estimate(target.is_share, confidence)
    };
    let is_plain = |findings: &Findings, confidence| {
        judge(target, mean(findings, confidence)) != ExpertVerdict::Unclear
    };
    let (findings, confidence) = run.play(executor, progress, is_plain).await;
    let mean = mean(&findings, confidence);
    (findings.games() > 0).then(|| TuningCheck {
        verdict: judge(target, mean),
        games: findings.games(),
        mean,
        not_played: expert_check::not_played(&variant.level),
    })
}
