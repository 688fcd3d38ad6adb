//! One result, and whether it is still about the level that is being edited.

use std::sync::Arc;

use super::variant_names::EDITED;
use crate::lab::page::Page;
use crate::lab::{Answer, Experiment, Results};
use crate::level::Override;

pub struct Entry {
    pub experiment: Arc<Experiment>,
    pub results: Results,
    pub page: Page,
    /// The fingerprint of each of the experiment's variants.
    levels: Vec<u64>,
    /// The fingerprint of the subject with a tuning's answer applied.
    tuned: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResultStatus {
    Current,
    /// The level is now the one that this tuning asked for.
    Applied,
    /// The experiment was run on the edited level, which has changed since.
    OutOfDate,
    /// The experiment was run on kept variants, and none of them is the level as it is now.
    OfAnother,
}

impl ResultStatus {
    pub fn mark(self) -> Option<&'static str> {
        match self {
            Self::Current => None,
            Self::Applied => Some("applied"),
            Self::OutOfDate => Some("out of date"),
            Self::OfAnother => Some("another version"),
        }
    }
}

impl Entry {
    pub fn new(experiment: Arc<Experiment>, results: Results) -> Self {
        let mut entry = Self {
            page: Page::new(&experiment, &results),
            levels: experiment
                .variants()
                .iter()
                .map(|variant| variant.level.fingerprint())
                .collect(),
            tuned: None,
            experiment,
            results,
        };
        let tuned = entry
            .answer()
            .and_then(|changes| entry.experiment.subject.with(changes).ok());
        entry.tuned = tuned.map(|variant| variant.level.fingerprint());
        entry
    }

    /// Replaces the results with ones that cover more of the same run's battles.
    pub fn update(&mut self, results: Results) {
        self.page = Page::new(&self.experiment, &results);
        self.results = results;
    }

    /// Returns what a tuning found.
    pub fn answer(&self) -> Option<&[Override]> {
        match &self.results.answer {
            Answer::Tuning(tuning) if tuning.found => Some(&tuning.closest),
            _ => None,
        }
    }

    /// Says how the result relates to the edited level. `edited` is that level's fingerprint, or `None` while it has
    /// problems.
    pub fn status(&self, edited: Option<u64>) -> ResultStatus {
        let is_edited = |level: &u64| Some(*level) == edited;
        let mut variants = self.experiment.variants().into_iter().zip(&self.levels);
        if self.tuned.as_ref().is_some_and(is_edited) {
            ResultStatus::Applied
        } else if variants.any(|(variant, level)| variant.name == EDITED && !is_edited(level)) {
            ResultStatus::OutOfDate
        } else if self.levels.iter().any(is_edited) {
            ResultStatus::Current
        } else {
            ResultStatus::OfAnother
        }
    }
}
