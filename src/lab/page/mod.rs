//! Presents results as sentences, tables and charts. The terminal, the window and the HTML report
//! all draw the same page, so none of them shows less than another.

mod chart;
mod compare;
pub mod csv;
mod explain;
mod sim;
mod sweep;

mod terminal;
mod tune;

use serde_json::Value;

pub use self::chart::{BarSeries, Chart, Grid, IntervalRow, LineSeries, grid_colour, shortened};
use super::statistics::Estimate;
use super::summary::{Replay, Summary};
use super::{Answer, Experiment, Players, Question, Results};
use crate::battle::Seat;
use crate::battle::words::{count, team};
use crate::level::Level;
use crate::table::{self, Cell, Table};

pub struct Page {
    pub title: String,
    /// These lines describe what was run: the variants, the players and the seeds.
    pub run: Vec<String>,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    /// States one of the main results, which the reader should see first.
    Finding(String),
    Note(String),
    List(Vec<String>),
    Table(Table),
    Chart(Chart),
    /// Lists battles on the subject level that are worth replaying.
    Replays(Vec<Replay>),
}

impl Page {
    pub fn new(experiment: &Experiment, results: &Results) -> Self {
        let mut page = Self {
            title: format!(
                "{}: {}",
                experiment.subject.level.header.name,
                experiment.question.title()
            ),
            run: vec![
                variants(experiment),
                players(experiment),
                seeds(experiment, results),
            ],
            blocks: Vec::new(),
        };
        page.blocks.extend(
            results
                .runaways
                .warning()
                .map(|warning| Block::Finding(format!("Warning: {warning}"))),
        );
        let level = &experiment.subject.level;
        match (&results.answer, &experiment.question) {
            (Answer::Comparison(comparison), Question::Compare { base }) => {
                page.comparison([&base.level, level], comparison);
            }
            (Answer::Sweep(sweep), Question::Sweep { fields }) => page.sweep(level, fields, sweep),
            (Answer::Summary(summary), _) => page.summary(level, summary),
            (Answer::Explanation(explanation), _) => page.explanation(experiment, explanation),
            (Answer::Tuning(tuning), _) => page.tuning(level, tuning, results.is_complete),
            _ => page.note("These results belong to a different question."),
        }
        page
    }

    fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.into()));
    }

    fn finding(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Finding(text.into()));
    }

    fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }

    /// Adds a table to the page, unless the table has no rows.
    fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) {
        let table = Table::new(headings, rows);
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }
}

impl Question {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Simulate => "simulation",
            Self::Compare { .. } => "comparison",
            Self::Sweep { .. } => "sweep",
            Self::Explain { .. } => "explanation",
            Self::Tune(_) => "tuning",
        }
    }
}

fn variants(experiment: &Experiment) -> String {
    let subject = &experiment.subject.name;
    let fields = match &experiment.question {
        Question::Compare { base } => return format!("Before: {}. After: {subject}.", base.name),
        Question::Simulate | Question::Explain { .. } => return format!("Level: {subject}."),
        Question::Sweep { fields } => fields,
        Question::Tune(aim) => &aim.fields,
    };
    let fields: Vec<_> = fields.iter().map(ToString::to_string).collect();
    format!("Level: {subject}, varying {}.", fields.join(" and "))
}

fn players(experiment: &Experiment) -> String {
    let mut players = Vec::new();
    for variant in experiment.variants() {
        let seats = experiment.version(variant).seats;
        for side in variant.level.contenders().iter() {
            let effort = match seats[side.index()] {
                Seat::Expert => format!(" at effort {}", experiment.batch.players.effort),
                _ => String::new(),
            };
            let player = format!(
                "{} is {}{effort}",
                variant.level.side(side).name,
                Players::both_names(seats[side.index()])
            );
            if !players.contains(&player) {
                players.push(player);
            }
        }
    }
    format!("Players: {}.", players.join(", "))
}

fn seeds(experiment: &Experiment, results: &Results) -> String {
    let batch = &experiment.batch;
    let from = |first: u64| {
        format!(
            "{first} to {}",
            first.wrapping_add(batch.games.saturating_sub(1))
        )
    };
    let usual = from(batch.first_seed);
    let fresh = from(match &results.answer {
        Answer::Tuning(tuning) => tuning.fresh_seed,
        _ => batch.fresh_seed(),
    });
    let played = results.answer.games();
    let battles = if played < batch.games {
        format!("only {played} of {}", count(batch.games as i64, "battle"))
    } else {
        count(played as i64, "battle")
    };
    let plan = match experiment.question {
        Question::Simulate => format!("{usual}, {battles}"),
        Question::Compare { .. } | Question::Sweep { .. } => format!("{usual}, {battles} for each"),
        Question::Explain { .. } => format!("{usual}, {battles} for each; {fresh} to confirm"),
        Question::Tune(_) => format!("{usual} to search; {fresh} to confirm, {battles}"),
    };
    let state = if results.is_complete {
        ""
    } else {
        " The run is not finished."
    };
    format!("Seeds: {plan}.{state}")
}

pub fn replay_table(replays: &[Replay]) -> Table {
    let rows = replays
        .iter()
        .map(|replay| vec![table::text(&replay.kind), table::text(&replay.command)]);
    Table::new(&["Worth watching", "Replay"], rows)
}

/// Lists each team's win rate, for use in a sentence.
pub fn win_rates(level: &Level, summary: &Summary) -> String {
    let teams = level.captains().into_iter();
    let rates: Vec<_> = teams
        .map(|side| format!("{} {}", team(level, side), rate(summary.rate_of(side))))
        .collect();
    rates.join("; ")
}

fn commonest_ending(summary: &Summary) -> Option<String> {
    let ending = summary.endings.first()?;
    Some(format!(
        "The most common ending, in {} of battles: {}.",
        percent(summary.each(ending.count)),
        ending.text
    ))
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Formats a rate and its interval, as in "50.4% (49.4 to 51.4)".
pub fn rate(estimate: Estimate) -> String {
    let [low, high] = estimate.interval.map(|end| 100.0 * end);
    format!("{} ({low:.1} to {high:.1})", percent(estimate.value))
}

/// Formats a difference and its interval in percentage points, as in "+3.2 (+1.0 to +5.4)".
fn points(estimate: Estimate) -> String {
    let [low, high] = estimate.interval.map(|end| 100.0 * end);
    format!("{:+.1} ({low:+.1} to {high:+.1})", 100.0 * estimate.value)
}

/// Makes a table cell of a field's value, without JSON's quotation marks.
fn value_cell(value: &Value) -> Cell {
    match value {
        Value::Number(number) => table::number(number),
        Value::String(text) => table::text(text),
        other => table::text(other),
    }
}
