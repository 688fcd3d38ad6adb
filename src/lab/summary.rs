//! Summarises the results of one version, in the form that `--json` prints and that pages read.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::participation::Participation;
use super::statistics::Estimate;
use super::tally::Tally;
use crate::battle::words::{self, Record};
use crate::battle::{DamageSource, DeedKind, Outcome};
use crate::level::{CombatantId, Level, SideId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub games: u64,
    pub actions: u64,
    pub draws: u64,
    pub mean_rounds: f64,
    pub digest: String,
    pub sides: Vec<SideResult>,
    /// The endings are listed most common first.
    pub endings: Vec<EndingResult>,
    /// Counts the battles that ended in each round.
    pub rounds: Vec<RoundCount>,
    /// Says how often the side that acted first won, among the battles that were not drawn.
    pub first_mover: Rate,
    pub pushes: u64,
    pub gun_attacks: u64,
    pub gun_hits: u64,
    pub first_round_gunfights: u64,
    /// This is `None` in results that were stored by an earlier release.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub participation: Option<Participation>,
    pub combatants: Vec<CombatantResult>,
    pub put_out: Vec<PutOut>,
    pub weapons: Vec<WeaponResult>,
    pub falls: Vec<Count>,
    pub deeds: Vec<Count>,
    /// Only the house rules that are switched on are listed.
    pub house_rules: Vec<RuleResult>,
    pub notable: Vec<Replay>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rate {
    pub wins: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
}

impl Rate {
    pub fn new(wins: u64, games: u64) -> Self {
        let Estimate { value, interval } = Estimate::rate(wins, games);
        Self {
            wins,
            win_rate: value,
            interval,
        }
    }

    pub fn estimate(self) -> Estimate {
        Estimate {
            value: self.win_rate,
            interval: self.interval,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideResult {
    pub name: String,
    #[serde(flatten)]
    pub rate: Rate,
    /// Counts the side's combatants that had not fallen by the end, summed over all battles.
    pub survivors: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndingResult {
    /// Names the winning side, or is `None` for a draw.
    pub side: Option<String>,
    pub how: String,
    pub count: u64,
    pub mean_rounds: f64,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundCount {
    pub round: i32,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CombatantResult {
    pub name: String,
    pub side: String,
    #[serde(flatten)]
    pub record: Record,
    pub falls: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PutOut {
    pub who: String,
    /// Names the attacker, or is `None` if nobody is credited.
    pub by: Option<String>,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeaponResult {
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub kind: String,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleResult {
    pub id: String,
    pub name: String,
    /// Counts the times that the rule fired or changed a number.
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub kind: String,
    pub seed: u64,
    pub command: String,
}

impl Summary {
    /// Summarises a tally. `replay` returns the command line that plays a seed again.
    pub fn new(level: &Level, tally: &Tally, replay: impl Fn(u64) -> String) -> Self {
        let side = |side: SideId| SideResult {
            name: level.side(side).name.clone(),
            rate: Rate::new(tally.wins[side.index()], tally.games),
            survivors: level
                .members(side)
                .map(|who| tally.games.saturating_sub(tally.falls_of(who)))
                .sum(),
        };
        let combatant = |who: CombatantId| CombatantResult {
            name: level.name_of(who).into(),
            side: level.side(level.combatant(who).side).name.clone(),
            record: tally.by_combatant[who.index()],
            falls: tally.falls_of(who),
        };
        let put_out = tally.takedowns.iter().map(|(takedown, &count)| PutOut {
            who: level.name_of(takedown.who).into(),
            by: takedown.by.map(|by| level.name_of(by).into()),
            count,
        });
        let by_spec = level.weapons.iter().zip(&tally.by_weapon);
        let weapons = by_spec
            .filter(|(_, record)| **record != Record::default())
            .map(|(weapon, &record)| WeaponResult {
                id: weapon.id.clone(),
                name: weapon.name.clone(),
                record,
            });
        let falls = DamageSource::ALL.iter().map(|&fall| Count {
            kind: fall.label().into(),
            count: tally.falls[fall as usize],
        });
        let deeds = DeedKind::ALL.iter().map(|&deed| Count {
            kind: deed.label().into(),
            count: tally.deeds.iter().map(|side| side[deed as usize]).sum(),
        });
        let house_rules = level
            .house_rules
            .enabled_rules()
            .map(|(id, rule)| RuleResult {
                id: rule.id.clone(),
                name: rule.name.clone(),
                count: tally.firings[id.index()],
            });
        let seeds = [
            ("typical", tally.typical_seed()),
            ("closest", tally.closest.map(|notable| notable.seed)),
            ("shortest", tally.shortest.map(|notable| notable.seed)),
        ];
        let notable = seeds.into_iter().filter_map(|(kind, seed)| {
            Some(Replay {
                kind: kind.into(),
                seed: seed?,
                command: replay(seed?),
            })
        });
        Self {
            games: tally.games,
            actions: tally.actions,
            draws: tally.draws,
            mean_rounds: tally.rounds as f64 / tally.games.max(1) as f64,
            digest: format!("{:016x}", tally.digest),
            sides: level.side_ids().map(side).collect(),
            endings: endings(level, tally),
            rounds: rounds(tally),
            first_mover: Rate::new(tally.first_mover_wins, tally.games - tally.draws),
            pushes: tally.pushes,
            gun_attacks: tally.gun_attacks,
            gun_hits: tally.gun_hits,
            first_round_gunfights: tally.first_round_gunfights,
            participation: Some(tally.participation),
            combatants: level.combatant_ids().map(combatant).collect(),
            put_out: put_out.collect(),
            weapons: weapons.collect(),
            falls: falls.collect(),
            deeds: deeds.collect(),
            house_rules: house_rules.collect(),
            notable: notable.collect(),
        }
    }

    /// Divides a total by the number of battles.
    pub fn per_battle(&self, total: u64) -> f64 {
        total as f64 / self.games.max(1) as f64
    }

    pub fn rate_of(&self, side: SideId) -> Estimate {
        self.sides[side.index()].rate.estimate()
    }
}

fn endings(level: &Level, tally: &Tally) -> Vec<EndingResult> {
    let all: Vec<_> = tally.endings.iter().collect();
    let mut endings: Vec<_> = all
        .chunk_by(|a, b| a.0.outcome == b.0.outcome)
        .map(|by_round| {
            let outcome = by_round[0].0.outcome;
            let count: u64 = by_round.iter().map(|(_, alike)| alike.count).sum();
            let rounds = by_round
                .iter()
                .map(|(ending, alike)| ending.round as u64 * alike.count);
            EndingResult {
                side: outcome.winner().map(|side| level.side(side).name.clone()),
                how: how(outcome),
                count,
                mean_rounds: rounds.sum::<u64>() as f64 / count as f64,
                text: words::outcome(level, outcome),
            }
        })
        .collect();
    endings.sort_by_key(|ending| Reverse(ending.count));
    endings
}

/// Returns the word that the `over` event uses for this outcome in JSON.
fn how(outcome: Outcome) -> String {
    let event = json!(outcome);
    let word = event.get("how").unwrap_or(&event["result"]);
    word.as_str().unwrap_or_default().into()
}

fn rounds(tally: &Tally) -> Vec<RoundCount> {
    let mut counts = BTreeMap::new();
    for (ending, alike) in &tally.endings {
        *counts.entry(ending.round).or_default() += alike.count;
    }
    counts
        .into_iter()
        .map(|(round, count)| RoundCount { round, count })
        .collect()
}
