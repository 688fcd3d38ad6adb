//! `driftfire voyage` measures how often the computer wins a voyage.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueHint};
use rayon::prelude::*;
use serde_json::json;

use super::failure::Failure;
use super::generate::one_of;
use super::squads::{interval, percent};
use crate::battle::words::count;
use crate::battle::{Effort, Seat};
use crate::lab::statistics::Estimate;
use crate::level::Squad;
use crate::level::squad::PRICES;
use crate::table::{Table, number, text};
use crate::voyage::autopilot::Autopilot;
use crate::voyage::{Difficulty, Script, Stage, Voyage};

#[derive(Args)]
pub struct Voyages {
    /// A path, or the name of a built-in voyage
    #[arg(default_value = Script::USUAL, value_hint = ValueHint::FilePath)]
    voyage: PathBuf,
    /// Whole voyages at each difficulty
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// The seed of the first voyage; each later voyage adds 1
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only this difficulty [default: each in turn]
    #[arg(long, value_parser = one_of(Difficulty::ALL, Difficulty::word), ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// The crew: a path, or the name of a ready-made squad [default: each ready-made one in turn]
    #[arg(long, value_name = "SQUAD", value_hint = ValueHint::FilePath)]
    squad: Option<PathBuf>,
    /// The computer player that fights the crew's battles; the window calls recruit Easy, tactical Normal and expert Hard
    #[arg(long, value_name = "KIND", value_parser = one_of(&Seat::COMPUTERS, Seat::name), default_value = "tactical")]
    ai: Seat,
    /// How many times expert (Hard) plays ahead for each decision
    #[arg(long, value_name = "N", default_value_t = Effort::MODEST)]
    effort: Effort,
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    #[arg(long)]
    csv: bool,
}

/// These counts are summed over a number of voyages.
#[derive(Clone, Copy, Default)]
struct Totals {
    games: u64,
    wins: u64,
    finales: u64,
    battles: u64,
    deaths: u64,
}

impl Totals {
    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            finales: self.finales + other.finales,
            battles: self.battles + other.battles,
            deaths: self.deaths + other.deaths,
        }
    }

    fn mean(self, total: u64) -> f64 {
        total as f64 / self.games as f64
    }
}

impl Voyages {
    fn crews(&self, script: &Script) -> Result<Vec<Squad>, Failure> {
        let Some(path) = &self.squad else {
            let scaled = Squad::ready_made()
                .iter()
                .map(|squad| squad.scaled_to(script.label.points, &PRICES));
            return Ok(scaled
                .filter(|squad| Voyage::reason_cannot_start(script, squad, false).is_none())
                .collect());
        };
        let squad = Squad::open(path)?;
        match Voyage::reason_cannot_start(script, &squad, false) {
            Some(reason) => Err(format!("{} cannot sail. {reason}", squad.name).into()),
            None => Ok(vec![squad]),
        }
    }

    fn play(
        &self,
        script: &Arc<Script>,
        crews: &[Squad],
        difficulty: Difficulty,
    ) -> Result<Totals, String> {
        let pilot = Autopilot {
            seat: self.ai,
            effort: self.effort,
        };
        let sail = |game: u64| {
            let crew = &crews[game as usize % crews.len()];
            let mut voyage = Voyage::begin(
                script.clone(),
                crew,
                difficulty,
                false,
                self.seed.wrapping_add(game),
            );
            let battles = pilot.sail(&mut voyage)?;
            Ok(Totals {
                games: 1,
                wins: u64::from(voyage.stage == Stage::Won),
                finales: u64::from(battles as usize > script.legs.len()),
                battles: battles.into(),
                deaths: voyage.dead.len() as u64,
            })
        };
        (0..self.games)
            .into_par_iter()
            .map(sail)
            .try_reduce(Totals::default, |a, b| Ok(a.plus(b)))
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let script = Arc::new(Script::open(&self.voyage)?);
        let crews = self.crews(&script)?;
        let mut results = Vec::new();
        for &difficulty in Difficulty::ALL
            .iter()
            .filter(|&&it| self.difficulty.is_none_or(|wanted| wanted == it))
        {
            results.push((difficulty, self.play(&script, &crews, difficulty)?));
        }
        if self.json {
            let entry = |&(difficulty, totals): &(Difficulty, Totals)| {
                json!({
                    "difficulty": difficulty.word().to_lowercase(),
                    "games": totals.games,
                    "wins": totals.wins,
                    "finales": totals.finales,
                    "battles": totals.battles,
                    "deaths": totals.deaths,
                })
            };
            return Ok(writeln!(
                out,
                "{}",
                json!({"difficulties": results.iter().map(entry).collect::<Vec<_>>()})
            )?);
        }
        let table = as_table(&results);
        if self.csv {
            return Ok(table.csv(out)?);
        }
        let voyages = count(self.games as i64, "voyage");
        writeln!(
            out,
            "{}: {voyages} at each difficulty. The computer player for the crew is {}.",
            script.label.name,
            crate::lab::Players::both_names(self.ai)
        )?;
        Ok(table.print(out)?)
    }
}

fn as_table(results: &[(Difficulty, Totals)]) -> Table {
    let row = |&(difficulty, totals): &(Difficulty, Totals)| {
        let rate = Estimate::rate(totals.wins, totals.games);
        vec![
            text(difficulty.word()),
            number(percent(rate.value)),
            number(interval(rate)),
            number(percent(totals.mean(totals.finales))),
            number(format!("{:.1}", totals.mean(totals.battles))),
            number(format!("{:.1}", totals.mean(totals.deaths))),
        ]
    };
    let headings = [
        "Difficulty",
        "Won (%)",
        "95% interval",
        "Reached the finale (%)",
        "Battles",
        "Deaths",
    ];
    Table::new(&headings, results.iter().map(row))
}

pub fn summary(label: &str, script: &Script, out: &mut impl Write) -> io::Result<()> {
    let parts = [
        (script.legs.len(), "leg"),
        (script.rewards.len(), "reward"),
        (script.events.len(), "event"),
    ];
    let parts = parts.map(|(number, noun)| count(number as i64, noun));
    writeln!(
        out,
        "{label}: {}, {}, no problems\n",
        script.label.name,
        parts.join(", ")
    )
}
