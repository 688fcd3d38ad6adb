//! What a study has found: a tally for each version, and how the same seeds went from one to another.

use super::heat::HeatCounts;
use super::runner::Study;
use super::statistics::{Confidence, Estimate};
use super::tally::Tally;
use crate::level::{Level, SideId};

/// The side of `other` that stands for one of `level`: its namesake, or else a renamed one in the same place.
pub fn counterpart(level: &Level, side: SideId, other: &Level) -> Option<SideId> {
    let in_its_place = other.sides.get(side.index());
    let renamed = in_its_place.filter(|it| level.find_side(&it.name).is_err());
    other
        .find_side(&level.side(side).name)
        .ok()
        .or(renamed.map(|_| side))
}

/// How a side of the first version fares in another.
#[derive(Clone, Debug, PartialEq)]
pub struct Turns {
    counterpart: SideId,
    /// The seeds that it wins only there.
    pub gained: u64,
    /// Those that it wins only in the first version.
    pub lost: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub tallies: Vec<Tally>,
    /// By version, then by side of the first version. `None` where that has no counterpart.
    pub turns: Vec<Vec<Option<Turns>>>,
    /// By version, if the study keeps any.
    pub heat: Vec<HeatCounts>,
}

impl Findings {
    pub fn new(study: &Study) -> Self {
        let levels = || study.versions.iter().map(|version| &*version.level);
        let first = &study.versions[0].level;
        let turns = |level: &Level| {
            let unturned = |counterpart| Turns {
                counterpart,
                gained: 0,
                lost: 0,
            };
            let sides = first.side_ids();
            sides
                .map(|side| counterpart(first, side, level).map(unturned))
                .collect()
        };
        Self {
            tallies: levels().map(Tally::new).collect(),
            turns: levels().map(turns).collect(),
            heat: levels()
                .filter(|_| study.keeps_heat)
                .map(HeatCounts::new)
                .collect(),
        }
    }

    pub fn games(&self) -> u64 {
        self.tallies[0].games
    }

    /// How much more often a side of the first version wins in another.
    pub fn shift(&self, version: usize, side: SideId, confidence: Confidence) -> Option<Estimate> {
        let turns = self.turns[version][side.index()].as_ref()?;
        Some(confidence.paired_difference(turns.gained, turns.lost, self.games()))
    }

    /// Takes in one seed's battle on every version, and leaves those tallies empty.
    pub fn add_game(&mut self, game: &mut [Tally]) {
        for (tally, turns) in game.iter().zip(&mut self.turns) {
            for (before, turns) in game[0].wins.iter().zip(turns) {
                if let Some(turns) = turns {
                    let now = &tally.wins[turns.counterpart.index()];
                    turns.gained += u64::from(now > before);
                    turns.lost += u64::from(now < before);
                }
            }
        }
        for (heat, tally) in self.heat.iter_mut().zip(&*game) {
            heat.add(&tally.marks);
        }
        for (total, tally) in self.tallies.iter_mut().zip(game) {
            total.absorb(tally);
        }
    }

    /// Leaves `other` empty.
    pub fn absorb(&mut self, other: &mut Self) {
        for (ours, theirs) in self.tallies.iter_mut().zip(&mut other.tallies) {
            ours.absorb(theirs);
        }
        for (ours, theirs) in self.heat.iter_mut().zip(&mut other.heat) {
            ours.absorb(theirs);
        }
        let theirs = other.turns.iter_mut().flatten().flatten();
        for (ours, theirs) in self.turns.iter_mut().flatten().flatten().zip(theirs) {
            ours.gained += std::mem::take(&mut theirs.gained);
            ours.lost += std::mem::take(&mut theirs.lost);
        }
    }
}
