//! The record of a battle: the orders that were given, the full log of events, and each side's own log.

use serde::{Deserialize, Serialize};

use super::battle_event::BattleEvent;
use crate::battle::model::Order;
use crate::level::SideId;
use crate::rules::{DiceKey, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// How many orders had been given, including the one that caused this event.
    pub step: usize,
    pub event: BattleEvent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenOrder {
    pub order: Order,
    /// The dice that were entered by hand for this order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub seed: u64,
    /// A battle that was played on a server has this, and its dice come from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::battle) dice_key: Option<DiceKey>,
    /// The dice entered by hand before the first order.
    pub opening_dice: Vec<u32>,
    pub steps: Vec<GivenOrder>,
    pub(in crate::battle) log: Vec<Entry>,
    /// Under fog, this holds a log for each side. Otherwise it is empty.
    pub(in crate::battle) heard: Vec<Vec<Entry>>,
    /// Quiet rules are logged only in a battle that nobody watches, so that the lab and previews can count them.
    #[serde(skip)]
    pub(in crate::battle) logs_quiet_rules: bool,
}

/// The length of each part of a history at some moment, so that the history can be cut back to that moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    steps: usize,
    logs: Vec<usize>,
}

impl History {
    /// Returns a side's own log. For `None`, or if sides have no logs of their own, it returns the full log.
    pub fn log(&self, side: Option<SideId>) -> &[Entry] {
        side.and_then(|side| self.heard.get(side.index()))
            .unwrap_or(&self.log)
    }

    /// Returns what the battle must be given in order to roll the same dice again.
    pub fn full_seed(&self) -> Seed {
        Seed {
            number: self.seed,
            key: self.dice_key,
        }
    }

    pub(in crate::battle) fn begin(&mut self, seed: Seed, side_logs: usize) {
        self.seed = seed.number;
        self.dice_key = seed.key;
        self.opening_dice.clear();
        self.steps.clear();
        self.log.clear();
        self.heard = vec![Vec::new(); side_logs];
    }

    /// The sides that keep a log of their own.
    pub(in crate::battle) fn listeners(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.heard.len() as u8).map(SideId)
    }

    #[inline(always)]
    pub(in crate::battle) fn record(&mut self, event: BattleEvent) {
        append(&mut self.log, self.steps.len(), event);
    }

    /// Adds an event to one side's log, if sides have logs of their own.
    pub(in crate::battle) fn tell(&mut self, side: SideId, event: BattleEvent) {
        if let Some(log) = self.heard.get_mut(side.index()) {
            append(log, self.steps.len(), event);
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

/// A walk that goes one square at a time is joined up again wherever a log has nothing between its squares. A side
/// therefore cannot tell that the walk paused for a rule that it did not witness.
#[inline(always)]
fn append(log: &mut Vec<Entry>, step: usize, event: BattleEvent) {
    if let BattleEvent::Move(further) = &event
        && let Some(last) = log.last_mut().filter(|last| last.step == step)
        && let BattleEvent::Move(so_far) = &mut last.event
        && so_far.who == further.who
        && so_far.path.last() == Some(&further.from)
    {
        so_far.path = so_far.path.iter().chain(&*further.path).copied().collect();
        so_far.halted = further.halted;
    } else {
        log.push(Entry { step, event });
    }
}
