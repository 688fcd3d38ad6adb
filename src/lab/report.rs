//! A study's results, in the shape that `--json` prints and that tables and plots read.

use serde::Serialize;

use super::statistics::Estimate;
use super::tally::{DEEDS, Findings, Tally};
use crate::battle::Fall;
use crate::battle::words::Record;
use crate::level::Level;

#[derive(Serialize)]
pub struct Summary {
    pub games: u64,
    pub actions: u64,
    pub draws: u64,
    pub mean_rounds: f64,
    pub digest: String,
    pub sides: Vec<SideResult>,
    /// How often the side that took the first action won, among decided battles.
    pub first_mover: Rate,
    pub pushes: u64,
    pub gun_attacks: u64,
    pub gun_hits: u64,
    pub first_round_gunfights: u64,
    pub combatants: Vec<CombatantResult>,
    pub weapons: Vec<WeaponResult>,
    pub falls: Vec<Count>,
    pub deeds: Vec<Count>,
    /// Those that are in force.
    pub house_rules: Vec<RuleResult>,
    pub notable: Vec<Replay>,
}

#[derive(Serialize)]
pub struct RuleResult {
    pub id: String,
    pub name: String,
    /// How often it fired, or changed a number.
    pub count: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Rate {
    pub wins: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
}

impl Rate {
    fn new(wins: u64, games: u64) -> Self {
        let Estimate { value, interval } = Estimate::rate(wins, games);
        Self {
            wins,
            win_rate: value,
            interval,
        }
    }
}

#[derive(Serialize)]
pub struct SideResult {
    pub name: String,
    #[serde(flatten)]
    pub rate: Rate,
}

#[derive(Serialize)]
pub struct CombatantResult {
    pub name: String,
    pub side: String,
    #[serde(flatten)]
    pub record: Record,
    pub falls: u64,
}

#[derive(Serialize)]
pub struct WeaponResult {
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Serialize)]
pub struct Count {
    pub kind: &'static str,
    pub count: u64,
}

#[derive(Serialize)]
pub struct Replay {
    pub kind: &'static str,
    pub seed: u64,
    /// Filled in by whoever knows how the level was named.
    pub command: String,
}

impl Summary {
    /// The measures of momentum and gunfire, in a sentence.
    pub fn liveliness(&self) -> String {
        let share = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
        format!(
            "A battle has {:.1} pushes. {:.1}% of gun attacks hit, and {:.1}% of battles have one in round 1.",
            share(self.pushes, self.games),
            100.0 * share(self.gun_hits, self.gun_attacks),
            100.0 * share(self.first_round_gunfights, self.games),
        )
    }
    pub fn new(level: &Level, tally: &Tally) -> Self {
        let sides = level.sides.iter().zip(&tally.wins);
        let combatants = level
            .combatants
            .iter()
            .zip(&tally.by_combatant)
            .zip(&tally.falls_by_combatant);
        let used = level
            .arms
            .iter()
            .zip(&tally.by_arm)
            .filter(|(_, record)| **record != Record::default());
        let seeds = [
            ("typical", tally.typical_seed()),
            ("closest", tally.closest.map(|notable| notable.seed)),
            ("shortest", tally.shortest.map(|notable| notable.seed)),
        ];
        Self {
            games: tally.games,
            actions: tally.actions,
            draws: tally.draws,
            mean_rounds: tally.rounds as f64 / tally.games.max(1) as f64,
            digest: format!("{:016x}", tally.digest),
            sides: sides
                .map(|(side, &wins)| SideResult {
                    name: side.name.clone(),
                    rate: Rate::new(wins, tally.games),
                })
                .collect(),
            first_mover: Rate::new(tally.first_mover_wins, tally.games - tally.draws),
            pushes: tally.pushes,
            gun_attacks: tally.gun_attacks,
            gun_hits: tally.gun_hits,
            first_round_gunfights: tally.first_round_gunfights,
            combatants: combatants
                .map(|((c, &record), &falls)| CombatantResult {
                    name: c.name.clone(),
                    side: level.side(c.side).name.clone(),
                    record,
                    falls,
                })
                .collect(),
            weapons: used
                .map(|(arm, &record)| WeaponResult {
                    id: arm.id.clone(),
                    name: arm.name.clone(),
                    record,
                })
                .collect(),
            falls: Fall::ALL
                .iter()
                .zip(tally.falls)
                .map(|(fall, count)| Count {
                    kind: fall.label(),
                    count,
                })
                .collect(),
            deeds: DEEDS
                .into_iter()
                .zip(tally.deeds)
                .map(|(kind, count)| Count { kind, count })
                .collect(),
            house_rules: level
                .house_rules
                .in_force()
                .map(|(id, rule)| RuleResult {
                    id: rule.id.clone(),
                    name: rule.name.clone(),
                    count: tally.firings[id.index()],
                })
                .collect(),
            notable: seeds
                .into_iter()
                .filter_map(|(kind, seed)| {
                    Some(Replay {
                        kind,
                        seed: seed?,
                        command: String::new(),
                    })
                })
                .collect(),
        }
    }
}

/// How one side's win rate differs between two versions of a level.
#[derive(Serialize)]
pub struct Shift {
    pub name: String,
    pub difference: f64,
    pub interval: [f64; 2],
    pub significant: bool,
}

impl Shift {
    /// For each side that the second version shares with the first.
    pub fn between(level: &Level, findings: &Findings) -> Vec<Self> {
        let sides = level
            .sides
            .iter()
            .zip(findings.gained[1].iter().zip(&findings.lost[1]));
        let shift = |(side, (&gained, &lost)): (&crate::level::Side, _)| {
            let estimate = Estimate::paired_difference(gained, lost, findings.games());
            Self {
                name: side.name.clone(),
                difference: estimate.value,
                interval: estimate.interval,
                significant: estimate.excludes_zero(),
            }
        };
        sides.map(shift).collect()
    }

    pub fn verdict(&self) -> String {
        let [low, high] = self.interval.map(|end| 100.0 * end);
        let points = 100.0 * self.difference;
        let meaning = match (self.significant, points > 0.0) {
            (false, _) => "this cannot be told from chance",
            (true, true) => "it wins more often",
            (true, false) => "it wins less often",
        };
        format!(
            "{}: {points:+.1} points (95%: {low:+.1} to {high:+.1}); {meaning}.",
            self.name
        )
    }
}
