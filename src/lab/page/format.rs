//! Formats the figures and phrases that several kinds of page use.

use serde_json::Value;

use crate::battle::words::team;
use crate::lab::statistics::Estimate;
use crate::lab::summary::{Replay, Summary};
use crate::level::Level;
use crate::table::{self, Cell, Table};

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

pub fn commonest_ending(summary: &Summary) -> Option<String> {
    let ending = summary.endings.first()?;
    Some(format!(
        "The most common ending, in {} of battles: {}.",
        percent(summary.per_battle(ending.count)),
        ending.text
    ))
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Formats a rate and its interval, as in "50.4% (49.4 to 51.4)".
pub fn rate(estimate: Estimate) -> String {
    let [low, high] = estimate.interval.map(|end| 100.0 * end);
    format!("{} ({low:.1} to {high:.1})", percent(estimate.value))
}

/// Formats a difference and its interval in percentage points, as in "+3.2 (+1.0 to +5.4)".
pub fn points(estimate: Estimate) -> String {
    let [low, high] = estimate.interval.map(|end| 100.0 * end);
    format!("{:+.1} ({low:+.1} to {high:+.1})", 100.0 * estimate.value)
}

/// Names a measure's mean, as in "the share of battles that are drawn" or "the mean number of rounds".
pub fn mean_of(label: &str, is_share: bool) -> String {
    format!(
        "the {} of {label}",
        if is_share { "share" } else { "mean number" }
    )
}

/// Formats a measure's mean.
pub fn amount(value: f64, is_share: bool) -> String {
    if is_share {
        percent(value)
    } else {
        format!("{value:.2}")
    }
}

/// Formats a measure's mean and its interval.
pub fn amount_with_interval(estimate: Estimate, is_share: bool) -> String {
    let [low, high] = estimate.interval;
    if is_share {
        rate(estimate)
    } else {
        format!("{:.2} ({low:.2} to {high:.2})", estimate.value)
    }
}

/// Makes a table cell of a field's value, without JSON's quotation marks.
pub fn value_cell(value: &Value) -> Cell {
    match value {
        Value::Number(number) => table::number(number),
        Value::String(text) => table::text(text),
        other => table::text(other),
    }
}

pub fn favoured(level: &Level, favourite: Option<&str>) -> String {
    match favourite.and_then(|name| level.find_side(name).ok()) {
        Some(side) => format!("favours {}", team(level, side)),
        None => "has no clear favourite".into(),
    }
}
