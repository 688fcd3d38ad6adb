//! Presents results as sentences, tables and charts. The terminal, the window and the HTML report
//! all draw the same page, so none of them shows less than another.

mod blocks;
mod chart;
mod compare;
pub mod csv;
mod explain;
mod format;
mod sim;
mod stronger;
mod sweep;
mod terminal;
mod tune;

pub use self::blocks::{Block, Page};
pub use self::chart::{BarSeries, Chart, Grid, IntervalRow, LineSeries, grid_colour, shortened};
#[cfg(feature = "game")]
pub use self::format::win_rates;
pub use self::format::{rate, replay_table};
use super::{Answer, Experiment, ExperimentKind, Players, Results};
use crate::battle::Seat;
use crate::battle::words::count;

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
        page.blocks
            .extend(stronger::disagreement(experiment, &results.answer).map(Block::Finding));
        let level = &experiment.subject.level;
        let measure = experiment.measure().ok().flatten();
        match (&results.answer, &experiment.question) {
            (Answer::Comparison(comparison), ExperimentKind::Compare { base }) => {
                page.comparison([&base.level, level], comparison);
            }
            (Answer::Sweep(sweep), ExperimentKind::Sweep { fields }) => {
                if let Some(measure) = &measure {
                    page.measure_by_value(measure, sweep);
                }
                page.sweep(level, fields, sweep)
            }
            (Answer::Summary(summary), _) => page.summary(level, summary),
            (Answer::Explanation(explanation), _) => page.explanation(experiment, explanation),
            (Answer::Tuning(tuning), _) => {
                page.tuning(level, measure.as_ref(), tuning, results.is_complete)
            }
            _ => page.note("These results belong to a different question."),
        }
        if matches!(results.answer, Answer::Explanation(_) | Answer::Tuning(_)) {
            page.stronger(experiment, &results.answer);
        }
        if let Some(warning) = results.unused_rules_warning() {
            let first_heading = page
                .blocks
                .iter()
                .position(|block| !matches!(block, Block::Finding(_) | Block::Note(_)));
            page.blocks.insert(
                first_heading.unwrap_or(page.blocks.len()),
                Block::Note(warning),
            );
        }
        page
    }

    /// Makes the page of an explanation or a tuning whose check by `expert` is still to come.
    pub fn before_check(experiment: &Experiment, results: &Results) -> Self {
        let results = Results {
            is_complete: true,
            ..results.clone()
        };
        let mut page = Self::new(experiment, &results);
        let check = page
            .blocks
            .iter()
            .position(|block| matches!(block, Block::Heading(it) if it == stronger::HEADING));
        page.blocks.truncate(check.unwrap_or(page.blocks.len()));
        page.blocks.insert(
            0,
            Block::Note(
                "These findings are not final. A check with a stronger player follows them.".into(),
            ),
        );
        page
    }

    /// Makes a page with only the check by `expert`.
    pub fn of_check(experiment: &Experiment, results: &Results) -> Self {
        let mut page = Self {
            title: String::new(),
            run: Vec::new(),
            blocks: Vec::new(),
        };
        page.stronger(experiment, &results.answer);
        page
    }
}

fn variants(experiment: &Experiment) -> String {
    let subject = &experiment.subject.name;
    let fields = match &experiment.question {
        ExperimentKind::Compare { base } => {
            return format!("Before: {}. After: {subject}.", base.name);
        }
        ExperimentKind::Simulate | ExperimentKind::Explain { .. } => {
            return format!("Level: {subject}.");
        }
        ExperimentKind::Sweep { fields } => fields,
        ExperimentKind::Tune(aim) => &aim.fields,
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
                "{}{effort} plays {}",
                Players::both_names(seats[side.index()]),
                variant.level.side(side).name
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
        ExperimentKind::Simulate => format!("{usual}, {battles}"),
        ExperimentKind::Compare { .. } | ExperimentKind::Sweep { .. } => {
            format!("{usual}, {battles} for each")
        }
        ExperimentKind::Explain { .. } => {
            format!("{usual}, {battles} for each; {fresh} to confirm")
        }
        ExperimentKind::Tune(_) => format!("{usual} to search; {fresh} to confirm, {battles}"),
    };
    let state = if results.is_complete {
        ""
    } else {
        " The run is not finished."
    };
    format!("Seeds: {plan}.{state}")
}
