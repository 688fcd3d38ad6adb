//! Runs an experiment by passing its question to the code that answers that kind of question.

use serde_json::{Value, json};

use super::executor::{Executor, OnThreads, run_to_end};
use super::experiment::{Experiment, ExperimentError, ExperimentKind};
use super::findings::Findings;
use super::measure::Measure;
use super::results::{Answer, Comparison, Results};
use super::{Progress, Study, Variant, compare, explain, sweep, tune};

impl Experiment {
    /// Returns the levels that the experiment is certain to play. Any mistake in the question is reported here.
    pub fn levels(&self) -> Result<Vec<Variant>, ExperimentError> {
        self.measure()?;
        match &self.question {
            ExperimentKind::Sweep { fields } => {
                let cells = run_to_end(sweep::cells(&self.subject, fields, &OnThreads))?;
                Ok(cells.into_iter().map(|(_, variant)| variant).collect())
            }
            ExperimentKind::Tune(aim) => tune::extremes(self, aim),
            ExperimentKind::Simulate
            | ExperimentKind::Compare { .. }
            | ExperimentKind::Explain { .. } => Ok(self.variants().into_iter().cloned().collect()),
        }
    }

    pub fn run(&self, progress: &Progress) -> Result<Results, ExperimentError> {
        run_to_end(self.run_on(&OnThreads, progress))
    }

    pub async fn run_on(
        &self,
        executor: &impl Executor,
        progress: &Progress,
    ) -> Result<Results, ExperimentError> {
        let mut results = match &self.question {
            ExperimentKind::Simulate => {
                self.play(&[], executor, progress, |findings| {
                    Answer::Summary(Box::new(self.summary(&self.subject, &findings.tallies[0])))
                })
                .await
            }
            ExperimentKind::Compare { base } => {
                let differences = base.level.differences(&self.subject.level);
                let measures = compare::measures(self)?;
                self.play(&measures, executor, progress, |findings| {
                    Answer::Comparison(Box::new(Comparison::new(
                        self,
                        &differences,
                        &measures,
                        findings,
                    )))
                })
                .await
            }
            ExperimentKind::Sweep { fields } => Results::unfinished(Answer::Sweep(
                sweep::run(self, fields, executor, progress).await?,
            )),
            ExperimentKind::Explain { expert_games } => {
                let explanation = explain::run(self, *expert_games, executor, progress).await;
                Results::unfinished(Answer::Explanation(Box::new(explanation)))
            }
            ExperimentKind::Tune(aim) => Results::unfinished(Answer::Tuning(Box::new(
                tune::run(self, aim, executor, progress).await?,
            ))),
        };
        results.is_complete = !progress.is_stopped();
        Ok(progress.with_warnings(results))
    }

    /// Plays the experiment's variants without changing them.
    async fn play(
        &self,
        measures: &[Measure],
        executor: &impl Executor,
        progress: &Progress,
        answer: impl Fn(&Findings) -> Answer + Sync,
    ) -> Results {
        let versions = self
            .variants()
            .into_iter()
            .map(|variant| self.version(variant));
        let study = Study {
            keeps_heat: true,
            measures: measures
                .iter()
                .map(|measure| measure.name.clone())
                .collect(),
            ..self.study(versions.collect())
        };
        let results = |findings: &Findings| Results {
            heat: findings
                .heat
                .iter()
                .map(|heat| heat.maps(findings.games()))
                .collect(),
            ..Results::unfinished(answer(findings))
        };
        progress.begin("Playing", study.games * study.versions.len() as u64);
        let publish = |findings: &Findings| progress.publish(results(findings));
        results(&executor.play(&study, progress, publish).await)
    }

    /// Returns the results in the form that `--json` prints.
    pub fn json(&self, results: &Results) -> Value {
        let mut answer = match &results.answer {
            Answer::Summary(summary) => json!(summary),
            Answer::Comparison(comparison) => json!(comparison),
            Answer::Sweep(sweep) => json!(sweep),
            Answer::Explanation(explanation) => json!(explanation),
            Answer::Tuning(tuning) => json!(tuning),
        };
        let sides = self
            .subject
            .level
            .sides
            .iter()
            .map(|side| side.name.clone());
        let seats = self.version(&self.subject).seats;
        let players: serde_json::Map<_, _> =
            sides.zip(seats.iter().map(|seat| json!(seat))).collect();
        answer["finished"] = json!(results.is_complete);
        answer["runaways"] = json!(results.runaways);
        answer["unused_rules"] = json!(results.unused_rules);
        answer["run"] = json!({
            "variants": self.variants().iter().map(|variant| &variant.name).collect::<Vec<_>>(),
            "players": players,
            "effort": self.batch.players.effort,
            "seed": self.batch.first_seed,
        });
        answer
    }
}
