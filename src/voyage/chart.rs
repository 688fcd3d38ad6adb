//! Lays out the chart of ships that a voyage may board.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::script::{Risk, Script};
use crate::generate::{Mission, ship_name};
use crate::level::{Squad, Theme};
use crate::rules::DiceRoller;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub seed: u64,
    pub name: String,
    pub theme: Theme,
    pub mission: Mission,
    /// The enemy squad is stored at its usual points, and is scaled when the crew boards.
    pub rivals: Squad,
    pub risk: Risk,
    /// The ship's reward has this id in the script.
    pub reward: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The ships are indexed by leg, then by lane. Each leg has one ship of each risk.
    pub legs: Vec<[Stop; Chart::LANES]>,
}

impl Chart {
    pub const LANES: usize = 3;
    pub const MIDDLE_LANE: usize = 1;

    pub fn new(dice: &mut DiceRoller, script: &Script, crew: &str) -> Self {
        let styles: Vec<_> = Squad::ready_made()
            .iter()
            .filter(|squad| squad.name != crew)
            .collect();
        // The rewards of each risk are shuffled once, so that none repeats until all have appeared.
        let rewards = Risk::ALL.iter().map(|&risk| {
            let alike = script
                .rewards
                .iter()
                .filter(|(_, reward)| reward.risk == risk);
            dice.shuffled(alike.map(|(id, _)| id))
        });
        let rewards: Vec<_> = rewards.collect();
        let mut names = BTreeSet::new();
        let leg = |leg: usize| {
            let risks = dice.shuffled(Risk::ALL.iter().copied());
            let missions = dice.shuffled(Mission::ALL.iter().copied());
            let themes = dice.shuffled(Theme::ALL.iter().copied());
            let rivals = dice.shuffled(styles.iter().copied());
            std::array::from_fn(|lane| {
                let rewards = &rewards[risks[lane] as usize];
                Stop {
                    seed: dice.seed(),
                    name: std::iter::repeat_with(|| ship_name(dice, themes[lane]))
                        .find(|name| names.insert(name.clone()))
                        .unwrap_or_default(),
                    theme: themes[lane],
                    mission: missions[lane],
                    rivals: rivals[lane].clone(),
                    risk: risks[lane],
                    reward: rewards[leg % rewards.len()].clone(),
                }
            })
        };
        Self {
            legs: (0..script.legs.len()).map(leg).collect(),
        }
    }

    /// Returns the lanes of `leg` that can be reached from `lane` of the previous leg.
    pub fn lanes_from(&self, lane: usize, leg: usize) -> RangeInclusive<usize> {
        if leg >= self.legs.len() {
            return Self::MIDDLE_LANE..=Self::MIDDLE_LANE;
        }
        lane.saturating_sub(1)..=(lane + 1).min(Self::LANES - 1)
    }
}
