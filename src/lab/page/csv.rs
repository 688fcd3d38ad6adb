//! Writes results as one table for a spreadsheet.

use serde_json::Value;

use super::format::value_cell;
use super::stronger;
use crate::lab::findings::counterpart;
use crate::lab::results::{Comparison, Explanation, MeasureChange, Sweep, Tuning, TuningResult};
use crate::lab::statistics::Estimate;
use crate::lab::summary::{Rate, Summary};
use crate::lab::{Answer, Experiment, Results};
use crate::table::{Cell, Table, number, text};

const OF_SUMMARY: [&str; 8] = [
    "side",
    "games",
    "wins",
    "win_rate",
    "low",
    "high",
    "draws",
    "mean_rounds",
];

/// Makes the table for an experiment. An extra column marks a run that was unfinished, that had runaway house rules, or
/// whose answer a stronger player contradicts.
pub fn table(experiment: &Experiment, results: &Results) -> Table {
    let mut table = of_answer(experiment, &results.answer);
    let runaways = results.runaways.battles;
    let marks = [
        (!results.is_complete).then(|| ("finished", text(false))),
        (runaways > 0).then(|| ("runaway_battles", number(runaways))),
        stronger::disagreement(experiment, &results.answer)
            .map(|_| ("holds_with_expert", text(false))),
    ];
    for (heading, mark) in marks.into_iter().flatten() {
        table.headings.push(heading.into());
        table.rows.iter_mut().for_each(|row| row.push(mark.clone()));
    }
    table
}

fn of_answer(experiment: &Experiment, answer: &Answer) -> Table {
    match answer {
        Answer::Summary(summary) => Table::new(&OF_SUMMARY, summary_rows(summary)),
        Answer::Comparison(comparison) => match &comparison.measure {
            Some(change) => of_change(comparison.games, change),
            None => of_comparison(experiment, comparison),
        },
        Answer::Sweep(sweep) => match &experiment.batch.measure {
            Some(measure) => of_measured_sweep(measure, sweep),
            None => of_sweep(sweep),
        },
        Answer::Explanation(explanation) => of_explanation(explanation),
        Answer::Tuning(tuning) => of_tuning(tuning),
    }
}

fn rate_cells(games: u64, rate: Rate) -> [Cell; 5] {
    let [low, high] = rate.interval.map(number);
    [
        number(games),
        number(rate.wins),
        number(rate.win_rate),
        low,
        high,
    ]
}

fn summary_rows(summary: &Summary) -> impl Iterator<Item = Vec<Cell>> {
    summary.sides.iter().map(|side| {
        let mut row = vec![text(&side.name)];
        row.extend(rate_cells(summary.games, side.rate));
        row.extend([number(summary.draws), number(summary.mean_rounds)]);
        row
    })
}

fn of_comparison(experiment: &Experiment, comparison: &Comparison) -> Table {
    let before = &experiment.variants()[0].level;
    let rows = comparison.sides.iter().filter_map(|shift| {
        let side = before.find_side(&shift.name).ok()?;
        let twin = counterpart(before, side, &experiment.subject.level)?;
        Some(vec![
            text(&shift.name),
            number(comparison.games),
            number(comparison.base.rate_of(side).value),
            number(comparison.changed.rate_of(twin).value),
            number(shift.difference),
            number(shift.interval[0]),
            number(shift.interval[1]),
            text(shift.significant),
        ])
    });
    Table::new(
        &[
            "side",
            "games",
            "base",
            "changed",
            "difference",
            "low",
            "high",
            "significant",
        ],
        rows,
    )
}

fn of_change(games: u64, change: &MeasureChange) -> Table {
    let figures = [
        change.base,
        change.changed,
        change.difference,
        change.interval[0],
        change.interval[1],
    ]
    .map(number);
    let row = [text(&change.name), number(games)]
        .into_iter()
        .chain(figures)
        .chain([text(change.significant)]);
    Table::new(
        &[
            "measure",
            "games",
            "base",
            "changed",
            "difference",
            "low",
            "high",
            "significant",
        ],
        [row.collect()],
    )
}

fn mean_cells(measure: &str, games: u64, mean: Estimate) -> [Cell; 5] {
    [
        text(measure),
        number(games),
        number(mean.value),
        number(mean.interval[0]),
        number(mean.interval[1]),
    ]
}

fn of_measured_sweep(measure: &str, sweep: &Sweep) -> Table {
    let cells = sweep.results.iter();
    let rows = cells.filter_map(|cell| {
        Some(after_values(
            &cell.values,
            mean_cells(measure, cell.summary.games, cell.measure?),
        ))
    });
    with_values(
        sweep.paths.len(),
        &["measure", "games", "mean", "low", "high"],
        rows.collect(),
    )
}

/// Makes a table whose first headings are `value`, `value_2` and so on, one for each varied field.
fn with_values(fields: usize, headings: &[&str], rows: Vec<Vec<Cell>>) -> Table {
    let values = (1..=fields).map(|place| {
        if place == 1 {
            "value".into()
        } else {
            format!("value_{place}")
        }
    });
    Table {
        headings: values
            .chain(headings.iter().map(ToString::to_string))
            .collect(),
        rows,
    }
}

fn after_values(values: &[Value], rest: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    values.iter().map(value_cell).chain(rest).collect()
}

fn of_sweep(sweep: &Sweep) -> Table {
    let cells = sweep.results.iter();
    let rows = cells
        .flat_map(|cell| summary_rows(&cell.summary).map(|row| after_values(&cell.values, row)));
    with_values(sweep.paths.len(), &OF_SUMMARY, rows.collect())
}

fn of_explanation(explanation: &Explanation) -> Table {
    let rows = explanation
        .worths
        .iter()
        .chain(&explanation.skill)
        .map(|worth| {
            vec![
                text(worth.kind.label().replace(' ', "_")),
                text(&worth.name),
                text(&worth.side),
                number(explanation.games),
                number(worth.worth),
                number(worth.interval[0]),
                number(worth.interval[1]),
                number(
                    worth
                        .confirmation
                        .map_or(String::new(), |fresh| fresh.value.to_string()),
                ),
                text(worth.finding),
            ]
        });
    Table::new(
        &[
            "kind",
            "name",
            "side",
            "games",
            "worth",
            "low",
            "high",
            "fresh_worth",
            "finding",
        ],
        rows,
    )
}

fn of_tuning(tuning: &Tuning) -> Table {
    let row = |values: &[Value], stage: &str, games, result| {
        let figures: Vec<_> = match result {
            TuningResult::Wins(rate) => [text(&tuning.side)]
                .into_iter()
                .chain(rate_cells(games, rate))
                .collect(),
            TuningResult::Measured { .. } => mean_cells(
                tuning.measure.as_deref().unwrap_or_default(),
                games,
                result.estimate(),
            )
            .into(),
        };
        after_values(values, [text(stage)].into_iter().chain(figures))
    };
    let mut rows: Vec<_> = tuning
        .tried
        .iter()
        .map(|tried| row(&tried.values, "search", tried.games, tried.result))
        .collect();
    if !tuning.closest.is_empty() {
        let values: Vec<_> = tuning
            .closest
            .iter()
            .map(crate::lab::vary::json_value)
            .collect();
        rows.push(row(
            &values,
            if tuning.found { "answer" } else { "closest" },
            tuning.games,
            tuning.result,
        ));
    }
    with_values(
        tuning.paths.len(),
        match tuning.measure {
            None => &["stage", "side", "games", "wins", "win_rate", "low", "high"],
            Some(_) => &["stage", "measure", "games", "mean", "low", "high"],
        },
        rows,
    )
}
