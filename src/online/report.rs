//! Sets what people did with one version of a level beside what the computer does with it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::playtest::TestedBattle;
use crate::battle::words::{self, count};
use crate::battle::{Effort, Seat};
use crate::lab::page::{Block, Page, rate};
use crate::lab::statistics::Estimate;
use crate::lab::{HeatMaps, LevelSetup, Progress, Study, heat_maps};
use crate::level::{Level, SideId};
use crate::table::{Table, number, text};

/// The computer's figure is good to about 3 percentage points, which is far better than any playtest's.
pub const COMPUTER_GAMES: u64 = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VersionReport {
    pub version: usize,
    /// People's results, for each way of sharing out the sides.
    pub people: Vec<LineUpResult>,
    pub computer: LineUpResult,
    pub unfinished: usize,
    /// How many finished battles are left out, because the computer took over from a person.
    pub with_stand_in: usize,
    /// The heat maps of the people's battles, and then of the computer's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heat: Vec<HeatMaps>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineUpResult {
    pub players: Vec<Seat>,
    pub battles: u64,
    /// How many of the battles are not rematches of one another. The intervals are as wide as this many would give.
    pub series: u64,
    pub mean_rounds: f64,
    /// Each side's win rate, in the level's order.
    pub win_rates: Vec<Estimate>,
}

impl LineUpResult {
    /// The same people tend to get the same result again, so a run of rematches counts as one trial, whose result is
    /// the mean of its battles.
    fn of_people(level: &Level, battles: &[&TestedBattle]) -> Self {
        let mut series: BTreeMap<_, Vec<&TestedBattle>> = BTreeMap::new();
        for &battle in battles {
            series.entry(battle.series).or_default().push(battle);
        }
        let mean = |figure: &dyn Fn(&TestedBattle) -> f64| {
            let of_each_series = series.values().map(|battles| {
                battles.iter().map(|battle| figure(battle)).sum::<f64>() / battles.len() as f64
            });
            of_each_series.sum::<f64>() / series.len() as f64
        };
        let win_rate = |side: SideId| {
            let has_won = |it: &TestedBattle| {
                it.ending
                    .as_ref()
                    .is_some_and(|it| it.winners.contains(side))
            };
            Estimate::exact_rate(
                mean(&|battle| has_won(battle).into()),
                series.len() as u64,
                1,
            )
        };
        Self {
            players: battles[0].players.clone(),
            battles: battles.len() as u64,
            series: series.len() as u64,
            mean_rounds: mean(&|battle| battle.round.into()),
            win_rates: level.side_ids().map(win_rate).collect(),
        }
    }

    fn of_computer(
        level: &Arc<Level>,
        games: u64,
        threads: Option<NonZeroUsize>,
    ) -> (Self, HeatMaps) {
        let version = LevelSetup {
            level: level.clone(),
            seats: Vec::new(),
            abstention: None,
        };
        let study = Study {
            versions: vec![version],
            effort: Effort::default(),
            first_seed: 0,
            games,
            threads,
            keeps_heat: true,
            measures: Vec::new(),
        };
        let findings = study.run(&Progress::default());
        let tally = &findings.tallies[0];
        let result = Self {
            players: vec![Seat::Tactical; level.sides.len()],
            battles: games,
            series: games,
            mean_rounds: tally.rounds as f64 / games as f64,
            win_rates: tally
                .wins
                .iter()
                .map(|&wins| Estimate::rate(wins, games))
                .collect(),
        };
        (result, findings.heat[0].maps(games))
    }

    fn name(&self, level: &Level) -> String {
        let seats = level.side_ids().zip(&self.players);
        let seats = seats.filter(|&(side, _)| !level.is_neutral(side));
        let names: Vec<_> = seats
            .map(|(side, seat)| format!("{}: {}", level.side(side).name, seat.name()))
            .collect();
        names.join(", ")
    }
}

impl VersionReport {
    /// `battles` may be of any version, and only those of this one are counted.
    pub fn new(
        version: usize,
        level: &Arc<Level>,
        battles: &[TestedBattle],
        games: u64,
        threads: Option<NonZeroUsize>,
    ) -> Self {
        let own = || battles.iter().filter(|battle| battle.version == version);
        let is_peoples_own =
            |battle: &&TestedBattle| battle.ending.as_ref().is_some_and(|it| !it.had_stand_in);
        let mut counted: Vec<_> = own().filter(is_peoples_own).collect();
        counted.sort_by_cached_key(|battle| {
            Vec::from_iter(battle.players.iter().map(|&seat| seat as u8))
        });
        let line_ups = counted.chunk_by(|a, b| a.players == b.players);
        let replays = counted.iter().filter_map(|battle| battle.replay(level));
        let (computer, computers_heat) = LineUpResult::of_computer(level, games, threads);
        let heat = vec![
            heat_maps(level, replays.map(|save| save.battle)),
            computers_heat,
        ];
        let unfinished = own().filter(|battle| battle.ending.is_none()).count();
        Self {
            version,
            people: line_ups
                .map(|battles| LineUpResult::of_people(level, battles))
                .collect(),
            computer,
            unfinished,
            with_stand_in: own().count() - unfinished - counted.len(),
            heat,
        }
    }

    pub fn page(&self, level: &Level, battles: &[TestedBattle]) -> Page {
        let mut blocks = vec![
            Block::Finding(self.verdict(level)),
            Block::Table(self.table(level)),
        ];
        blocks.extend(self.caveats().map(Block::Note));
        let own = battles
            .iter()
            .filter(|battle| battle.version == self.version);
        let notes = own.flat_map(|battle| {
            battle.notes.iter().map(|note| {
                format!(
                    "Battle {}, order {}, {}: {}",
                    battle.number, note.order, note.side, note.text
                )
            })
        });
        let notes: Vec<_> = notes.collect();
        if !notes.is_empty() {
            blocks.extend([Block::Heading("Notes".into()), Block::List(notes)]);
        }
        Page {
            title: format!("{}, version {}", level.header.name, self.version),
            run: Vec::new(),
            blocks,
        }
    }

    /// Says whether any line-up's results are further from the computer's than chance would explain.
    fn verdict(&self, level: &Level) -> String {
        if self.people.is_empty() {
            return "Nobody has finished a battle of this version yet.".into();
        }
        let teams = level.reported_teams();
        let comparisons = self.people.len() * teams.len();
        let differences = self.people.iter().flat_map(|result| {
            teams.iter().filter_map(move |&side| {
                let [people, computer] =
                    [result, &self.computer].map(|it| it.win_rates[side.index()]);
                let way = if people.value > computer.value {
                    "more"
                } else {
                    "less"
                };
                (!Estimate::exact_rate(people.value, result.series, comparisons)
                    .overlaps(computer))
                .then(|| {
                    format!(
                        "In the row “{}”, {} won {way} often than when the computer plays alone.",
                        result.name(level),
                        words::team(level, side)
                    )
                })
            })
        });
        match differences.collect::<Vec<_>>().join(" ") {
            none if none.is_empty() => {
                "These battles are too few, or too like the computer's, to show that people get other results.".into()
            }
            some => some,
        }
    }

    fn table(&self, level: &Level) -> Table {
        let teams = level.captains();
        let row = |result: &LineUpResult| {
            let rates = teams
                .iter()
                .map(|side| number(rate(result.win_rates[side.index()])));
            let figures = [
                text(result.name(level)),
                number(result.battles),
                number(format!("{:.1}", result.mean_rounds)),
            ];
            figures.into_iter().chain(rates).collect()
        };
        let mut table = Table::new(
            &["Players", "Battles", "Rounds"],
            self.people.iter().chain([&self.computer]).map(row),
        );
        table.headings.extend(
            teams
                .iter()
                .map(|&side| format!("Won by {}", words::team(level, side))),
        );
        table
    }

    fn caveats(&self) -> impl Iterator<Item = String> {
        let intervals = "Each interval holds 95 times in 100. A run of rematches counts as one trial, and a resignation as a \
            loss. One tester who opens the link many times looks like many testers.";
        let unfinished = (self.unfinished > 0).then(|| {
            let battles = count(self.unfinished as i64, "unfinished battle");
            format!("The table leaves out {battles}. People may be likelier to leave a battle that they are losing.")
        });
        let stand_ins = (self.with_stand_in > 0).then(|| {
            let battles = count(self.with_stand_in as i64, "battle");
            format!("The table leaves out {battles} in which the computer took over from a person.")
        });
        [Some(intervals.into()), unfinished, stand_ins]
            .into_iter()
            .flatten()
    }
}
