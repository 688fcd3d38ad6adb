//! The record of a battle: the orders that made it, and its log as each side heard it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::battle_event::BattleEvent;
use crate::battle::model::Order;
use crate::level::SideId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// How many orders had been given, counting the one that caused it.
    pub step: usize,
    pub event: BattleEvent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenOrder {
    pub order: Order,
    /// The dice that were entered by hand for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u32>,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub seed: u64,
    /// The dice entered by hand before the first order.
    pub opening_dice: Vec<u32>,
    pub steps: Vec<GivenOrder>,
    pub(in crate::battle) log: Vec<Entry>,
    /// Under fog, a log for each side. Otherwise empty.
    pub(in crate::battle) heard: Vec<Vec<Entry>>,
}

/// The length of each part of a history, to cut it back to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    steps: usize,
    logs: Vec<usize>,
}

impl History {
    /// The log as `side` heard it, or the whole of it.
    pub fn log(&self, side: Option<SideId>) -> &[Entry] {
        side.and_then(|side| self.heard.get(side.index()))
            .unwrap_or(&self.log)
    }

    pub(in crate::battle) fn begin(&mut self, seed: u64, side_logs: usize) {
        self.seed = seed;
        self.opening_dice.clear();
        self.steps.clear();
        self.log.clear();
        self.heard = vec![Vec::new(); side_logs];
    }

    /// The sides that keep a log of their own.
    pub(in crate::battle) fn listeners(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.heard.len() as u8).map(SideId)
    }

    #[inline]
    pub(in crate::battle) fn record(&mut self, event: BattleEvent) {
        self.log.push(Entry {
            step: self.steps.len(),
            event,
        });
    }

    /// Adds to one side's log, if sides have their own.
    pub(in crate::battle) fn tell(&mut self, side: SideId, event: BattleEvent) {
        if let Some(log) = self.heard.get_mut(side.index()) {
            log.push(Entry {
                step: self.steps.len(),
                event,
            });
        }
    }

    pub(in crate::battle) fn mark(&self) -> Mark {
        Mark {
            steps: self.steps.len(),
            logs: [&self.log]
                .into_iter()
                .chain(&self.heard)
                .map(Vec::len)
                .collect(),
        }
    }

    pub(in crate::battle) fn cut_to(&mut self, mark: &Mark) {
        self.steps.truncate(mark.steps);
        let logs = [&mut self.log].into_iter().chain(&mut self.heard);
        for (log, &length) in logs.zip(&mark.logs) {
            log.truncate(length);
        }
    }
}
