//! Defines an experiment, which is a question for the lab with everything needed to answer it. The
//! window and the command line both build these.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::measure::Measure;
use super::summary::Summary;
use super::tally::Tally;
use super::{LevelSetup, Players, Study, Variant, VariedField};
use crate::level::Problems;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Experiment {
    pub subject: Variant,
    pub question: ExperimentKind,
    pub batch: Batch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExperimentKind {
    Simulate,
    /// Asks how the subject's results differ from those of `base`.
    Compare {
        base: Variant,
    },
    Sweep {
        fields: Vec<VariedField>,
    },
    Explain {
        expert_games: u64,
    },
    Tune(TuningTarget),
}

/// Asks for values of `fields` at which `side` has the win rate `target`, or at which the batch's measure has that mean.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TuningTarget {
    pub fields: Vec<VariedField>,
    /// This is empty if the batch names a measure.
    pub side: String,
    pub target: f64,
    /// The answer is checked with at most this many battles by `expert`.
    #[serde(default)]
    pub expert_games: u64,
}

impl ExperimentKind {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Simulate => "simulation",
            Self::Compare { .. } => "comparison",
            Self::Sweep { .. } => "sweep",
            Self::Explain { .. } => "explanation",
            Self::Tune(_) => "tuning",
        }
    }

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
    /// A comparison, a sweep or a tuning is about this figure, if one is named, and otherwise about win rates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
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

/// Says why an experiment cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum ExperimentError {
    #[error(transparent)]
    Level(#[from] Problems),
    #[error("{0}")]
    BadRequest(String),
}

impl Experiment {
    /// Lists the experiment's variants, with the subject last.
    pub fn variants(&self) -> Vec<&Variant> {
        match &self.question {
            ExperimentKind::Compare { base } => vec![base, &self.subject],
            ExperimentKind::Simulate
            | ExperimentKind::Sweep { .. }
            | ExperimentKind::Explain { .. }
            | ExperimentKind::Tune(_) => vec![&self.subject],
        }
    }

    /// Finds the figure that the batch names, if it names one.
    pub(super) fn measure(&self) -> Result<Option<Measure>, ExperimentError> {
        let levels: Vec<_> = self
            .variants()
            .iter()
            .map(|variant| &*variant.level)
            .collect();
        let found = self
            .batch
            .measure
            .as_ref()
            .map(|name| Measure::find(name, &levels));
        found.transpose().map_err(ExperimentError::BadRequest)
    }

    /// Pairs a variant with this experiment's players.
    pub fn version(&self, variant: &Variant) -> LevelSetup {
        let mut levels = self.variants().into_iter().map(|other| &other.level);
        let other = levels.find(|other| other.sides != variant.level.sides);
        LevelSetup {
            level: variant.level.clone(),
            seats: self
                .batch
                .players
                .seats_in(&variant.level, other.unwrap_or(&variant.level)),
            abstention: None,
        }
    }

    pub(super) fn study(&self, versions: Vec<LevelSetup>) -> Study {
        Study {
            versions,
            effort: self.batch.players.effort,
            first_seed: self.batch.first_seed,
            games: self.batch.games,
            threads: self.batch.threads,
            keeps_heat: false,
            measures: self.batch.measure.iter().cloned().collect(),
        }
    }

    pub(super) fn summary(&self, variant: &Variant, tally: &Tally) -> Summary {
        Summary::new(&variant.level, tally, |seed| {
            self.replay_command(variant, seed)
        })
    }
}
