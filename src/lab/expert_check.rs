//! Plays a level with `expert` on every side, a few battles at a time, until the result is plain.

use super::executor::Executor;
use super::findings::Findings;
use super::statistics::Confidence;
use super::{Experiment, Progress, Study, Variant};
use crate::battle::Seat;
use crate::level::{Behaviour, Level};

/// The result is first looked at after this many battles, and again each time that their number has doubled.
const FIRST_LOOK: u64 = 25;

/// Returns the default limit on the battles of a check. It is small, because one battle by `expert` takes as long as
/// thousands of others.
pub fn default_expert_games(games: u64) -> u64 {
    (games / 5).min(400)
}

/// Returns the experiment with `expert` on every side.
pub fn with_experts(experiment: &Experiment, level: &Level) -> Experiment {
    let mut experiment = experiment.clone();
    for side in level.contenders().iter() {
        experiment
            .batch
            .players
            .seats
            .insert(level.side(side).name.clone(), Seat::Expert);
    }
    experiment
}

/// Names the combatants that `expert` leaves to `tactical`.
pub fn not_played(level: &Level) -> Vec<String> {
    let left_out = level
        .combatants
        .iter()
        .filter(|it| it.profile.behaviour != Behaviour::Fight && !level.is_neutral(it.side));
    left_out.map(|it| it.name.clone()).collect()
}

pub struct ExpertRun<'a> {
    /// Every side must be played by `expert`.
    pub experiment: &'a Experiment,
    pub variant: &'a Variant,
    pub stage: &'static str,
    pub first_seed: u64,
    pub most_games: u64,
}

impl ExpertRun<'_> {
    /// Plays until `is_plain` holds or the limit is reached, and returns the findings with the confidence to read them at.
    /// Each look is a chance to be misled, so the early looks share a 5% chance of error between them.
    pub async fn play(
        &self,
        executor: &impl Executor,
        progress: &Progress,
        is_plain: impl Fn(&Findings, Confidence) -> bool,
    ) -> (Findings, Confidence) {
        let study = self
            .experiment
            .study(vec![self.experiment.version(self.variant)]);
        let early: Vec<_> = std::iter::successors(Some(FIRST_LOOK), |games| Some(2 * games))
            .take_while(|&games| games < self.most_games)
            .collect();
        let strict = Confidence::among(early.len());
        let mut findings = study.empty_findings();
        progress.begin(self.stage, self.most_games);
        for games in early.into_iter().chain([self.most_games]) {
            let first_seed = self.first_seed.wrapping_add(findings.games());
            let more = Study {
                first_seed,
                games: games - findings.games(),
                ..study.clone()
            };
            findings.merge_from(&mut executor.play(&more, progress, |_| {}).await);
            if progress.is_stopped() || games < self.most_games && is_plain(&findings, strict) {
                return (findings, strict);
            }
        }
        (findings, Confidence::SINGLE)
    }
}
