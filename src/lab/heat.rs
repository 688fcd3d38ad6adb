//! Heat maps count where on the map things happen to each side.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::counters::add_and_reset;
use crate::level::{Level, SideId};

/// Selects what a heat map counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Heat {
    Stood,
    Fired,
    Fell,
}

impl Heat {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// Returns the words that complete a caption such as "where they fall".
    pub fn verb(self) -> &'static str {
        match self {
            Self::Stood => "stand",
            Self::Fired => "attack from",
            Self::Fell => "fall",
        }
    }
}

/// Records one event for a heat map. `square` is an index into the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatSample {
    pub kind: Heat,
    pub side: SideId,
    pub square: u32,
}

/// Holds the running totals of the heat maps, indexed by side, then kind, then square.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatCounts {
    squares: usize,
    counts: Vec<u64>,
}

impl HeatCounts {
    pub fn new(level: &Level) -> Self {
        let squares = level.map.square_count();
        Self {
            squares,
            counts: vec![0; level.sides.len() * Heat::ALL.len() * squares],
        }
    }

    pub fn add(&mut self, heat_samples: &[HeatSample]) {
        for mark in heat_samples {
            let layer = mark.side.index() * Heat::ALL.len() + mark.kind as usize;
            self.counts[layer * self.squares + mark.square as usize] += 1;
        }
    }

    pub fn merge_from(&mut self, other: &mut Self) {
        add_and_reset(&mut self.counts, &mut other.counts);
    }

    pub fn maps(&self, games: u64) -> HeatMaps {
        let layer = |(place, counts): (usize, &[u64])| {
            let squares = counts.iter().copied().enumerate();
            Layer {
                side: SideId((place / Heat::ALL.len()) as u8),
                kind: Heat::ALL[place % Heat::ALL.len()],
                counts: squares.filter(|&(_, count)| count > 0).collect(),
            }
        };
        HeatMaps {
            games,
            layers: self
                .counts
                .chunks(self.squares)
                .enumerate()
                .map(layer)
                .collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Layer {
    side: SideId,
    kind: Heat,
    /// Holds the index and count of each square whose count is above zero.
    counts: Vec<(usize, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatMaps {
    games: u64,
    layers: Vec<Layer>,
}

impl HeatMaps {
    /// Maps each square's index to its number of events per 100 battles, for one side or for all sides.
    pub fn rates(&self, kind: Heat, side: Option<SideId>) -> BTreeMap<usize, f64> {
        let is_wanted =
            |layer: &&Layer| layer.kind == kind && side.is_none_or(|side| side == layer.side);
        let mut rates = BTreeMap::new();
        for &(square, count) in self
            .layers
            .iter()
            .filter(is_wanted)
            .flat_map(|layer| &layer.counts)
        {
            *rates.entry(square).or_default() += 100.0 * count as f64 / self.games.max(1) as f64;
        }
        rates
    }
}

/// Returns the RGB colour of a square that has this fraction of the highest count. Small fractions
/// are exaggerated to keep them visible.
pub fn heat_colour(share: f64) -> [u8; 3] {
    const COOL: [u8; 3] = [58, 26, 84];
    const WARM: [u8; 3] = [235, 96, 48];
    const HOT: [u8; 3] = [255, 245, 170];
    blend([COOL, WARM, HOT], share.sqrt())
}

/// Interpolates along a gradient of three colours, where `place` runs from 0 to 1.
pub fn blend([low, middle, high]: [[u8; 3]; 3], place: f64) -> [u8; 3] {
    let (from, to, along) = if place < 0.5 {
        (low, middle, 2.0 * place)
    } else {
        (middle, high, 2.0 * place - 1.0)
    };
    [0, 1, 2].map(|channel| {
        (f64::from(from[channel]) * (1.0 - along) + f64::from(to[channel]) * along).round() as u8
    })
}
