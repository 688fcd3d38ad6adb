//! Holds the results of an experiment as plain data, which the workbench stores and pages read.

mod comparison;
mod explanation;
mod sweep;
mod tuning;

use serde::{Deserialize, Serialize};

pub use self::comparison::{Comparison, MeasureChange, WinRateChange};
pub use self::explanation::{
    ExpertCheck, ExpertVerdict, Explanation, RemovalKind, Untested, Worth,
};
pub use self::sweep::{Cell, Sweep};
pub use self::tuning::{Tried, Tuning, TuningCheck, TuningResult};
use super::heat::HeatMaps;
use super::runaways::Runaways;
use super::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub answer: Answer,
    /// A simulation or a comparison has heat maps for each of its variants, with the subject last.
    pub heat: Vec<HeatMaps>,
    /// This is false while the experiment is running, and stays false if it was stopped.
    pub is_complete: bool,
    #[serde(default)]
    pub runaways: Runaways,
    /// These are the ids of the house rules, abilities included, that never came into play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unused_rules: Vec<String>,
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
    #[cfg(feature = "game")]
    pub fn has_battles(&self) -> bool {
        match self {
            Self::Sweep(sweep) => sweep.results.iter().any(|cell| cell.summary.games > 0),
            Self::Tuning(tuning) => !tuning.tried.is_empty(),
            Self::Summary(_) | Self::Comparison(_) | Self::Explanation(_) => self.games() > 0,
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
    /// Returns a warning for the user, or `None` if every house rule came into play.
    pub fn unused_rules_warning(&self) -> Option<String> {
        let ids: Vec<_> = self
            .unused_rules
            .iter()
            .map(|id| format!("`{id}`"))
            .collect();
        (!ids.is_empty()).then(|| {
            format!(
                "These house rules never came into play, so the results say nothing about them: {}.",
                ids.join(", ")
            )
        })
    }

    pub(super) fn unfinished(answer: Answer) -> Self {
        Self {
            answer,
            heat: Vec::new(),
            is_complete: false,
            runaways: Runaways::default(),
            unused_rules: Vec::new(),
        }
    }
}
