//! Keeps running totals over battles. Their size does not grow with the number of battles played.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::as_pairs;
use super::counters::add_and_reset;
use super::heat::HeatSample;
use super::participation::Participation;
use crate::battle::words::Record;
use crate::battle::{DamageSource, DeedKind, Outcome};
use crate::level::{CombatantId, Level, RuleId, SideId};

/// Identifies a battle that is worth watching. The smallest `measure` is kept, and ties go to the lowest seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NotableBattle {
    pub measure: u64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub round: i32,
}

/// Counts the battles that ended in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndingCount {
    pub count: u64,
    pub lowest_seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Takedown {
    pub who: CombatantId,
    pub by: Option<CombatantId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub actions: u64,
    pub rounds: u64,
    pub draws: u64,
    /// Counts the wins of each side. Every side of a team is credited with the team's wins.
    pub wins: Vec<u64>,
    /// Counts the times that each house rule fired or changed a number.
    pub firings: Vec<u64>,
    /// Counts the battles in which house rules were cut off. `runaway_rules` holds the rules that it happened in.
    pub runaways: u64,
    pub runaway_rules: BTreeSet<RuleId>,
    /// Counts the battles won by the side that acted first.
    pub first_mover_wins: u64,
    pub pushes: u64,
    /// Counts shots and bursts, including those that were evaded.
    pub gun_attacks: u64,
    /// Counts the gun attacks that scored at least one hit.
    pub gun_hits: u64,
    /// Counts the battles that had a gun attack in their first round.
    pub first_round_gunfights: u64,
    pub participation: Participation,
    pub by_combatant: Vec<Record>,
    pub by_weapon: Vec<Record>,
    pub falls: [u64; DamageSource::ALL.len()],
    /// Counts deeds by side, then by kind of deed.
    pub deeds: Vec<[u64; DeedKind::ALL.len()]>,
    /// This battle was won by the smallest margin of hit points.
    pub closest: Option<NotableBattle>,
    /// This battle took the fewest actions.
    pub shortest: Option<NotableBattle>,
    #[serde(with = "as_pairs")]
    pub endings: BTreeMap<Ending, EndingCount>,
    #[serde(with = "as_pairs")]
    pub takedowns: BTreeMap<Takedown, u64>,
    pub digest: u64,
    // The tally of a single battle keeps these two as lists, which is quicker than counting them.
    pub listed_takedowns: Vec<Takedown>,
    pub heat_samples: Vec<HeatSample>,
}

impl Tally {
    pub fn new(level: &Level) -> Self {
        Self {
            wins: vec![0; level.sides.len()],
            firings: vec![0; level.house_rules.all.len()],
            by_combatant: vec![Record::default(); level.combatants.len()],
            by_weapon: vec![Record::default(); level.weapons.len()],
            deeds: vec![Default::default(); level.sides.len()],
            ..Self::default()
        }
    }

    pub fn falls_of(&self, who: CombatantId) -> u64 {
        let least = Takedown { who, by: None };
        let own = self
            .takedowns
            .range(least..)
            .take_while(|(takedown, _)| takedown.who == who);
        own.map(|(_, count)| count).sum()
    }

    /// Returns the seed of a battle with the most common combination of winner and length.
    pub fn typical_seed(&self) -> Option<u64> {
        let mut by_winner = BTreeMap::<(Option<SideId>, i32), EndingCount>::new();
        for (ending, &alike) in &self.endings {
            join(
                &mut by_winner,
                (ending.outcome.winner(), ending.round),
                alike,
            );
        }
        let commonest = by_winner
            .values()
            .min_by_key(|alike| (Reverse(alike.count), alike.lowest_seed));
        commonest.map(|alike| alike.lowest_seed)
    }

    /// Adds the totals of `other` to these, and leaves `other` empty.
    pub fn merge_from(&mut self, other: &mut Self) {
        for (ours, theirs) in [
            (&mut self.games, &mut other.games),
            (&mut self.actions, &mut other.actions),
            (&mut self.draws, &mut other.draws),
            (&mut self.rounds, &mut other.rounds),
            (&mut self.runaways, &mut other.runaways),
            (&mut self.pushes, &mut other.pushes),
            (&mut self.gun_attacks, &mut other.gun_attacks),
            (&mut self.gun_hits, &mut other.gun_hits),
            (
                &mut self.first_round_gunfights,
                &mut other.first_round_gunfights,
            ),
            (&mut self.first_mover_wins, &mut other.first_mover_wins),
        ] {
            *ours += std::mem::take(theirs);
        }
        self.participation += std::mem::take(&mut other.participation);
        add_and_reset(&mut self.wins, &mut other.wins);
        add_and_reset(&mut self.firings, &mut other.firings);
        add_and_reset(&mut self.by_combatant, &mut other.by_combatant);
        add_and_reset(&mut self.by_weapon, &mut other.by_weapon);
        add_and_reset(&mut self.falls, &mut other.falls);
        add_and_reset(
            self.deeds.as_flattened_mut(),
            other.deeds.as_flattened_mut(),
        );
        self.runaway_rules.append(&mut other.runaway_rules);
        other.heat_samples.clear();
        self.closest = self.closest.into_iter().chain(other.closest.take()).min();
        self.shortest = self.shortest.into_iter().chain(other.shortest.take()).min();
        for (ending, alike) in std::mem::take(&mut other.endings) {
            join(&mut self.endings, ending, alike);
        }
        let listed = other
            .listed_takedowns
            .drain(..)
            .map(|takedown| (takedown, 1));
        for (takedown, count) in listed.chain(std::mem::take(&mut other.takedowns)) {
            *self.takedowns.entry(takedown).or_default() += count;
        }
        self.digest = self.digest.wrapping_add(std::mem::take(&mut other.digest));
    }
}

fn join<K: Ord>(all: &mut BTreeMap<K, EndingCount>, key: K, more: EndingCount) {
    let known = all.entry(key).or_insert(EndingCount { count: 0, ..more });
    known.count += more.count;
    known.lowest_seed = known.lowest_seed.min(more.lowest_seed);
}
