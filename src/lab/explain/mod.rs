//! Explains a level's results by removing each of its parts in turn and measuring the change in win rate.
//!
//! With dozens of comparisons, some would look significant by chance. Every interval is therefore
//! widened to allow for the number of comparisons. One that still excludes zero counts as a finding
//! only if it does so again on fresh seeds.

mod removals;
mod verdict;

use self::removals::Removal;
use super::executor::Executor;
use super::results::{Explanation, RemovalKind, Untested, Worth};
use super::statistics::{Confidence, Estimate};
use super::{Answer, Experiment, LevelSetup, Progress, Results, Study};
use crate::level::Node;

pub const DEFAULT_GAMES: u64 = 2000;
/// This many removals are played together with the unchanged level. More would crowd each other out
/// of the processor's caches.
const REMOVALS_PER_STUDY: usize = 12;

struct RemovalStudy<'a, E> {
    experiment: &'a Experiment,
    base: LevelSetup,
    /// This is the level's document with every field written out.
    document: Node,
    executor: &'a E,
    progress: &'a Progress,
}

impl<E: Executor> RemovalStudy<'_, E> {
    /// Measures the worth of each removed part in turn. If the run is stopped, only the finished
    /// measurements are returned.
    async fn measure(
        &self,
        stage: &'static str,
        removals: &[&Removal],
        first_seed: u64,
    ) -> Vec<Estimate> {
        let games = self.experiment.batch.games;
        let versions = removals.len() + removals.len().div_ceil(REMOVALS_PER_STUDY);
        self.progress.begin(stage, games * versions as u64);
        let confidence = Confidence::among(removals.len());
        let mut worths = Vec::new();
        for removals in removals.chunks(REMOVALS_PER_STUDY) {
            let mut versions = vec![self.base.clone()];
            for removal in removals {
                let without = removal.apply_to(&self.base, &self.document);
                versions.push(without.expect("it has been tried"));
                self.executor.pause().await;
            }
            let study = Study {
                first_seed,
                ..self.experiment.study(versions)
            };
            let findings = self.executor.play(&study, self.progress, |_| {}).await;
            if findings.games() < games {
                break;
            }
            for (version, removal) in (1..).zip(removals) {
                let shift = findings.shift(version, removal.side, confidence);
                worths.push(shift.expect("no side is taken away").reversed());
            }
        }
        worths
    }

    async fn worths(&self, removals: &[&Removal]) -> Vec<Worth> {
        let batch = &self.experiment.batch;
        let first = self
            .measure("Taking each thing away", removals, batch.first_seed)
            .await;
        let likely = removals
            .iter()
            .zip(&first)
            .filter(|(_, worth)| worth.excludes_zero());
        let likely: Vec<_> = likely.map(|(&removal, _)| removal).collect();
        let mut fresh = self
            .measure("Confirming on fresh seeds", &likely, batch.fresh_seed())
            .await
            .into_iter();
        let worth = |(removal, first): (&&Removal, Estimate)| {
            let confirmation = first.excludes_zero().then(|| fresh.next()).flatten();
            Worth {
                kind: removal.kind,
                name: removal.name.clone(),
                side: self.base.level.side(removal.side).name.clone(),
                worth: first.value,
                interval: first.interval,
                confirmation,
                finding: confirmation
                    .is_some_and(|again| again.excludes_zero() && again.value * first.value > 0.0),
            }
        };
        removals.iter().zip(first).map(worth).collect()
    }
}

pub(super) async fn run(
    experiment: &Experiment,
    expert_games: u64,
    executor: &impl Executor,
    progress: &Progress,
) -> Explanation {
    let level = &experiment.subject.level;
    let removal_study = RemovalStudy {
        experiment,
        base: experiment.version(&experiment.subject),
        document: level.spelt_out(),
        executor,
        progress,
    };
    progress.begin("Playing the level as it is", experiment.batch.games);
    let study = experiment.study(vec![removal_study.base.clone()]);
    let tally = executor.tally(&study, progress).await;

    let all = removals::list(&removal_study.base, &tally);
    let mut possible = Vec::new();
    let mut untested = Vec::new();
    for removal in all.iter().take_while(|_| !progress.is_stopped()) {
        match removal.apply_to(&removal_study.base, &removal_study.document) {
            Ok(_) => possible.push(removal),
            Err(why) => untested.push(Untested {
                kind: removal.kind,
                name: removal.name.clone(),
                why,
            }),
        }
        executor.pause().await;
    }
    untested.dedup();
    let is_skill = |worth: &Worth| worth.kind == RemovalKind::Skill;
    let (skill, mut worths): (Vec<_>, Vec<_>) = removal_study
        .worths(&possible)
        .await
        .into_iter()
        .partition(is_skill);
    worths.sort_by(|a, b| b.worth.abs().total_cmp(&a.worth.abs()));
    let mut explanation = Explanation {
        games: tally.games,
        favourite: verdict::favourite(level, &tally, Confidence::SINGLE)
            .map(|side| level.side(side).name.clone()),
        comparisons: possible.len(),
        worths,
        skill,
        untested,
        stronger: None,
        base: experiment.summary(&experiment.subject, &tally),
    };
    if expert_games > 0 && !progress.is_stopped() {
        progress.publish_findings(Results::unfinished(Answer::Explanation(Box::new(
            explanation.clone(),
        ))));
        explanation.stronger =
            verdict::under_expert(experiment, &tally, expert_games, executor, progress).await;
    }
    explanation
}
