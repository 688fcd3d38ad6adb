//! Collects a study's results: a tally for each version, and counts of the seeds whose winner differs between versions.

use serde::{Deserialize, Serialize};

use super::heat::HeatCounts;
use super::measure::Measure;
use super::statistics::{Confidence, Estimate, Sample};
use super::tally::Tally;
use crate::level::{Level, SideId};

/// Finds the side of `other` that matches a side of `level`. That is the side with the same name,
/// or else a renamed side at the same index.
pub fn counterpart(level: &Level, side: SideId, other: &Level) -> Option<SideId> {
    let in_its_place = other.sides.get(side.index());
    let renamed = in_its_place.filter(|it| level.find_side(&it.name).is_err());
    other
        .find_side(&level.side(side).name)
        .ok()
        .or(renamed.map(|_| side))
}

/// Counts the seeds on which one side's result differs between the first version and another version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedResults {
    counterpart: SideId,
    /// Counts the seeds that the side wins only in the other version.
    pub gained: u64,
    /// Counts the seeds that the side wins only in the first version.
    pub lost: u64,
}

/// The totals of one measure in one version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// This is `None` if the version lacks what is measured, which then counts as 0.
    measure: Option<Measure>,
    pub values: Sample,
    /// This totals each battle's value less that of the first version, on the same seed.
    pub differences: Sample,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub tallies: Vec<Tally>,
    /// This is indexed by version, then by side of the first version. An entry is `None` if that
    /// version has no matching side.
    pub changed_results: Vec<Vec<Option<ChangedResults>>>,
    /// Each version has its heat counts here, if the study keeps heat maps.
    pub heat: Vec<HeatCounts>,
    /// This is indexed by version, then by the study's measure.
    pub measured: Vec<Vec<Measured>>,
}

impl Findings {
    /// Makes empty findings for the level of each version. The first level is the one that the others are compared with.
    pub fn new(levels: &[&Level], keeps_heat: bool, measures: &[String]) -> Self {
        let first = levels[0];
        let levels = || levels.iter().copied();
        let changed_results = |level: &Level| {
            let unchanged = |counterpart| ChangedResults {
                counterpart,
                gained: 0,
                lost: 0,
            };
            let sides = first.side_ids();
            sides
                .map(|side| counterpart(first, side, level).map(unchanged))
                .collect()
        };
        let measured = |level: &Level| {
            let all = if measures.is_empty() {
                Vec::new()
            } else {
                Measure::all(level)
            };
            let empty = |name: &String| Measured {
                measure: all.iter().find(|measure| measure.name == *name).cloned(),
                values: Sample::default(),
                differences: Sample::default(),
            };
            measures.iter().map(empty).collect()
        };
        Self {
            measured: levels().map(measured).collect(),
            tallies: levels().map(Tally::new).collect(),
            changed_results: levels().map(changed_results).collect(),
            heat: levels()
                .filter(|_| keeps_heat)
                .map(HeatCounts::new)
                .collect(),
        }
    }

    pub fn games(&self) -> u64 {
        self.tallies[0].games
    }

    /// Estimates how much more often a side wins in the given version than in the first.
    pub fn shift(&self, version: usize, side: SideId, confidence: Confidence) -> Option<Estimate> {
        let changed_results = self.changed_results[version][side.index()].as_ref()?;
        Some(confidence.paired_difference(
            changed_results.gained,
            changed_results.lost,
            self.games(),
        ))
    }

    /// Adds one seed's battle on every version, and leaves the given tallies empty.
    pub fn add_game(&mut self, game: &mut [Tally]) {
        for (tally, changed_results) in game.iter().zip(&mut self.changed_results) {
            for (before, changed_results) in game[0].wins.iter().zip(changed_results) {
                if let Some(changed_results) = changed_results {
                    let now = &tally.wins[changed_results.counterpart.index()];
                    changed_results.gained += u64::from(now > before);
                    changed_results.lost += u64::from(now < before);
                }
            }
        }
        for place in 0..self.measured[0].len() {
            let mut first = None;
            for (measured, tally) in self.measured.iter_mut().zip(&*game) {
                let it = &mut measured[place];
                let value = it.measure.as_ref().map_or(0, |measure| measure.of(tally)) as i64;
                it.values = it.values + Sample::of_one(value);
                it.differences =
                    it.differences + Sample::of_one(value - *first.get_or_insert(value));
            }
        }
        for (heat, tally) in self.heat.iter_mut().zip(&*game) {
            heat.add(&tally.heat_samples);
        }
        for (total, tally) in self.tallies.iter_mut().zip(game) {
            total.merge_from(tally);
        }
    }

    /// Adds the totals of `other` to these, and leaves `other` empty.
    pub fn merge_from(&mut self, other: &mut Self) {
        for (ours, theirs) in self.tallies.iter_mut().zip(&mut other.tallies) {
            ours.merge_from(theirs);
        }
        for (ours, theirs) in self.heat.iter_mut().zip(&mut other.heat) {
            ours.merge_from(theirs);
        }
        for (ours, theirs) in self
            .measured
            .iter_mut()
            .flatten()
            .zip(other.measured.iter_mut().flatten())
        {
            ours.values = ours.values + std::mem::take(&mut theirs.values);
            ours.differences = ours.differences + std::mem::take(&mut theirs.differences);
        }
        let theirs = other.changed_results.iter_mut().flatten().flatten();
        for (ours, theirs) in self
            .changed_results
            .iter_mut()
            .flatten()
            .flatten()
            .zip(theirs)
        {
            ours.gained += std::mem::take(&mut theirs.gained);
            ours.lost += std::mem::take(&mut theirs.lost);
        }
    }
}
