//! Defines an experiment, which is a question for the lab with everything needed to answer it. The
//! window and the command line both build these.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::compare::Comparison;
use super::explain::{self, Explanation};
use super::findings::Findings;
use super::runaways::Runaways;
use super::summary::Summary;
use super::sweep::{self, Sweep};
use super::tally::Tally;
use super::tune::{self, Aim, Tuning};
use super::{HeatMaps, Players, Progress, Study, Variant, Vary, Version};
use crate::level::Problems;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Experiment {
    pub subject: Variant,
    pub question: Question,
    pub batch: Batch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Simulate,
    /// Asks how the subject's results differ from those of `base`.
    Compare {
        base: Variant,
    },
    Sweep {
        fields: Vec<Vary>,
    },
    Explain {
        expert_games: u64,
    },
    Tune(Aim),
}

impl Question {
    pub fn command(&self) -> &'static str {
        match self {
            Self::Simulate => "sim",
            Self::Compare { .. } => "compare",
            Self::Sweep { .. } => "sweep",
            Self::Explain { .. } => "explain",
            Self::Tune(_) => "tune",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    pub players: Players,
    pub first_seed: u64,
    /// This many battles are played on each version of the level.
    pub games: u64,
    /// The number of threads does not affect the results.
    #[serde(skip)]
    pub threads: Option<NonZeroUsize>,
}

impl Batch {
    /// Returns the first of the seeds that confirm a finding. They follow directly after the seeds that found it.
    pub fn fresh_seed(&self) -> u64 {
        self.first_seed.wrapping_add(self.games)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub answer: Answer,
    /// A simulation or a comparison has heat maps for each of its variants, with the subject last.
    pub heat: Vec<HeatMaps>,
    /// This is false while the experiment is running, and stays false if it was stopped.
    pub is_complete: bool,
    #[serde(default)]
    pub runaways: Runaways,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Summary(Box<Summary>),
    Comparison(Box<Comparison>),
    Sweep(Sweep),
    Explanation(Box<Explanation>),
    Tuning(Box<Tuning>),
}

impl Answer {
    /// Returns false if the experiment was stopped before it had any results.
    pub fn has_battles(&self) -> bool {
        match self {
            Self::Sweep(sweep) => sweep.results.iter().any(|cell| cell.summary.games > 0),
            Self::Tuning(tuning) => !tuning.tried.is_empty(),
            _ => self.games() > 0,
        }
    }

    /// Returns the number of battles, for each version of the level, that the main result is based on.
    pub fn games(&self) -> u64 {
        match self {
            Self::Summary(summary) => summary.games,
            Self::Comparison(comparison) => comparison.games,
            Self::Sweep(sweep) => sweep.results.last().map_or(0, |cell| cell.summary.games),
            Self::Explanation(explanation) => explanation.games,
            Self::Tuning(tuning) => tuning.games,
        }
    }
}

impl Results {
    pub(super) fn unfinished(answer: Answer) -> Self {
        Self {
            answer,
            heat: Vec::new(),
            is_complete: false,
            runaways: Runaways::default(),
        }
    }
}

/// Says why an experiment cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Level(#[from] Problems),
    #[error("{0}")]
    Question(String),
}

impl Experiment {
    /// Lists the experiment's variants, with the subject last.
    pub fn variants(&self) -> Vec<&Variant> {
        match &self.question {
            Question::Compare { base } => vec![base, &self.subject],
            _ => vec![&self.subject],
        }
    }

    /// Returns the levels that the experiment is certain to play. Any mistake in the question is reported here.
    pub fn levels(&self) -> Result<Vec<Variant>, Fault> {
        match &self.question {
            Question::Sweep { fields } => {
                let cells = sweep::cells(&self.subject, fields)?;
                Ok(cells.into_iter().map(|(_, variant)| variant).collect())
            }
            Question::Tune(aim) => tune::extremes(&self.subject, aim),
            _ => Ok(self.variants().into_iter().cloned().collect()),
        }
    }

    pub fn run(&self, progress: &Progress) -> Result<Results, Fault> {
        let mut results = match &self.question {
            Question::Simulate => self.play(progress, |findings| {
                Answer::Summary(Box::new(self.summary(&self.subject, &findings.tallies[0])))
            }),
            Question::Compare { base } => {
                let differences = base.level.differences(&self.subject.level);
                self.play(progress, |findings| {
                    Answer::Comparison(Box::new(Comparison::new(self, &differences, findings)))
                })
            }
            Question::Sweep { fields } => {
                Results::unfinished(Answer::Sweep(sweep::run(self, fields, progress)?))
            }
            Question::Explain { expert_games } => {
                let explanation = explain::run(self, *expert_games, progress);
                Results::unfinished(Answer::Explanation(Box::new(explanation)))
            }
            Question::Tune(aim) => {
                Results::unfinished(Answer::Tuning(Box::new(tune::run(self, aim, progress)?)))
            }
        };
        results.is_complete = !progress.is_stopped();
        results.runaways = progress.runaways();
        Ok(results)
    }

    /// Plays the experiment's variants without changing them.
    fn play(&self, progress: &Progress, answer: impl Fn(&Findings) -> Answer + Sync) -> Results {
        let versions = self
            .variants()
            .into_iter()
            .map(|variant| self.version(variant));
        let study = Study {
            keeps_heat: true,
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
        results(&study.run_watched(progress, |findings| progress.publish(results(findings))))
    }

    /// Pairs a variant with this experiment's players.
    pub fn version(&self, variant: &Variant) -> Version {
        let mut levels = self.variants().into_iter().map(|other| &other.level);
        let other = levels.find(|other| other.sides != variant.level.sides);
        Version {
            level: variant.level.clone(),
            seats: self
                .batch
                .players
                .seats_in(&variant.level, other.unwrap_or(&variant.level)),
            abstention: None,
        }
    }

    pub(super) fn study(&self, versions: Vec<Version>) -> Study {
        Study {
            versions,
            effort: self.batch.players.effort,
            first_seed: self.batch.first_seed,
            games: self.batch.games,
            threads: self.batch.threads,
            keeps_heat: false,
        }
    }

    pub(super) fn summary(&self, variant: &Variant, tally: &Tally) -> Summary {
        Summary::new(&variant.level, tally, |seed| {
            self.replay_command(variant, seed)
        })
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
        answer["run"] = json!({
            "variants": self.variants().iter().map(|variant| &variant.name).collect::<Vec<_>>(),
            "players": players,
            "effort": self.batch.players.effort,
            "seed": self.batch.first_seed,
        });
        answer
    }
}
