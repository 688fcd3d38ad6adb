//! `driftfire squads` plays squads against one another, and `driftfire prices` lists or fits the prices of their parts.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde_json::json;

use super::failure::Failure;
use crate::lab::statistics::Estimate;
use crate::level::squad::{ARMOURY, Item, PRICES};
use crate::level::{Squad, printable};
use crate::table::{Table, number, text};
use crate::tournament::{Arena, RoundRobin, fit, search};

/// This many battles take about an hour to play.
const MAX_GAMES: u64 = 2_000_000;

#[derive(Args)]
pub struct Squads {
    /// Paths, or names of ready-made squads; a single squad plays against all the ready-made ones [default: the ready-made squads]
    #[arg(value_hint = ValueHint::FilePath, num_args = ..=32)]
    squads: Vec<PathBuf>,
    /// Battles for each pair, rounded up to a multiple of 4
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// Picks the ships and the dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    #[arg(long)]
    csv: bool,
}

#[derive(Args)]
pub struct Prices {
    /// Fit new prices to this many battles, and print them as assets/prices.ron has them
    #[arg(long, value_name = "GAMES", conflicts_with = "search", value_parser = clap::value_parser!(u64).range(1000..=MAX_GAMES))]
    fit: Option<u64>,
    /// Squads that the fit should try variations of, besides the ready-made ones
    #[arg(requires = "fit", value_hint = ValueHint::FilePath)]
    squads: Vec<PathBuf>,
    /// Breed squads for this many generations, and print the best against the ready-made ones
    #[arg(long, value_name = "GENERATIONS", value_parser = clap::value_parser!(u32).range(1..=1000))]
    search: Option<u32>,
    /// Picks the ships, the squads and the dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn open_all(paths: &[PathBuf]) -> Result<Vec<Squad>, Failure> {
    paths.iter().map(|path| Ok(Squad::open(path)?)).collect()
}

pub fn percent(rate: f64) -> String {
    format!("{:.1}", 100.0 * rate)
}

pub fn interval(
    Estimate {
        interval: [low, high],
        ..
    }: Estimate,
) -> String {
    format!("{} to {}", percent(low), percent(high))
}

impl Squads {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut squads = open_all(&self.squads)?;
        if squads.len() < 2 {
            let others = Squad::ready_made()
                .iter()
                .filter(|&squad| squads.first() != Some(squad));
            squads = squads.iter().chain(others).cloned().collect();
        }
        let results = RoundRobin::play(&Arena::new(self.seed), &squads, self.games);
        if self.json {
            return Ok(writeln!(out, "{}", as_json(&squads, &results))?);
        }
        let table = as_table(&squads, &results);
        if self.csv {
            return Ok(table.csv(out)?);
        }
        let games = results.0[0][1].games();
        writeln!(
            out,
            "{} for each pair, on generated ships. Each numbered column has the wins (%) against the squad with that number.",
            crate::wording::count(games as i64, "battle")
        )?;
        Ok(table.print(out)?)
    }
}

fn as_json(squads: &[Squad], results: &RoundRobin) -> serde_json::Value {
    let squad = |(place, squad): (usize, &Squad)| {
        let total = results.total(place);
        json!({
            "name": squad.name,
            "points": squad.points(),
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "win_rate": total.rate(),
            "wins_against": results.0[place].iter().map(|score| score.wins).collect::<Vec<_>>(),
        })
    };
    json!({"squads": squads.iter().enumerate().map(squad).collect::<Vec<_>>()})
}

fn as_table(squads: &[Squad], results: &RoundRobin) -> Table {
    let row = |(place, squad): (usize, &Squad)| {
        let rate = results.total(place).rate();
        let own = [
            number(place + 1),
            text(&squad.name),
            number(squad.points()),
            number(percent(rate.value)),
            number(interval(rate)),
        ];
        let against = results.0[place].iter().map(|score| match score.games() {
            0 => number(""),
            _ => number(format!("{:.0}", 100.0 * score.rate().value)),
        });
        own.into_iter().chain(against).collect()
    };
    let mut table = Table::new(
        &["No.", "Squad", "Points", "Wins (%)", "95% interval"],
        squads.iter().enumerate().map(row),
    );
    table
        .headings
        .extend((1..=squads.len()).map(|place| place.to_string()));
    table
}

impl Prices {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        match (self.fit, self.search) {
            (Some(games), _) => self.fit(games, out),
            (_, Some(generations)) => Ok(self.search(generations, out)?),
            _ => Ok(list(out)?),
        }
    }

    fn fit(&self, games: u64, out: &mut impl Write) -> Result<(), Failure> {
        let models = [Squad::ready_made(), &open_all(&self.squads)?].concat();
        let fitted = fit::fit(&Arena::new(self.seed), self.seed, games, &models, &PRICES);
        writeln!(
            out,
            "// Written by `driftfire prices --fit {games}`. A squad's odds double with {:.0} more points.",
            fitted.points_to_double_the_odds
        )?;
        Ok(writeln!(
            out,
            "{}",
            ron::ser::to_string_pretty(&fitted.prices, Default::default())?
        )?)
    }

    fn search(&self, generations: u32, out: &mut impl Write) -> io::Result<()> {
        let arena = Arena::new(self.seed);
        for found in search::search(&arena, self.seed, generations, Squad::ready_made(), &PRICES) {
            let rate = found.score.rate();
            writeln!(
                out,
                "// {} points. It wins {}% ({}) of {} battles against the ready-made squads.\n{}",
                found.squad.points(),
                percent(rate.value),
                interval(rate),
                found.score.games(),
                found.squad.to_node().to_ron()
            )?;
        }
        Ok(())
    }
}

fn list(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "A member's price is the sum of its role, training, gear and perks. A second weapon costs a quarter of its price."
    )?;
    let roles = ARMOURY.roles.iter().map(|role| {
        vec![
            text(&role.id),
            number(role.profile.hp),
            number(PRICES.of_body(&role.profile)),
            text(&role.about),
        ]
    });
    Table::new(&["Role", "Hit points", "Points", "About"], roles).print(out)?;
    let row = |item: Item| {
        let perk = matches!(item, Item::Perk(_))
            .then(|| ARMOURY.perk(item.id()?))
            .flatten();
        let about = perk.map_or(item.name(), |perk| perk.about().into());
        vec![
            text(item.id().unwrap_or_default()),
            number(PRICES.of(&item)),
            text(about),
        ]
    };
    Table::new(&["Id", "Points", "Item"], Item::all().into_iter().map(row)).print(out)
}

pub fn roster(label: &str, squad: &Squad, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{label}: {}, {} points, no problems",
        printable(&squad.name),
        squad.points()
    )?;
    let rows = squad.members.iter().map(|member| {
        vec![
            text(&member.name),
            text(member.role().name()),
            number(PRICES.of_member(member)),
            text(member.kit_in_words()),
        ]
    });
    Table::new(&["Name", "Role", "Points", "Kit"], rows).print(out)?;
    writeln!(out)
}
