//! Builds the page of a sweep.

use super::chart::in_percent;
use super::format::{amount_with_interval, mean_of, rate, value_cell};
use super::sim::even_share;
use super::{Chart, Grid, IntervalRow, LineSeries, Page};
use crate::battle::words::capitalised;
use crate::battle::words::team;
use crate::lab::VariedField;
use crate::lab::measure::Measure;
use crate::lab::results::{Cell, Sweep};
use crate::lab::statistics::Estimate;
use crate::lab::sweep;
use crate::lab::vary::json_value;
use crate::level::{Level, SideId};
use crate::table::number;

/// Returns a side's win rate in one cell, or `None` if the cell's values removed that side from the level.
fn rate_in(cell: &Cell, side: SideId) -> Option<Estimate> {
    Some(cell.summary.sides.get(side.index())?.rate.estimate())
}

fn label(cell: &Cell) -> String {
    let values: Vec<_> = cell
        .values
        .iter()
        .map(|value| value_cell(value).into_text())
        .collect();
    values.join(" and ")
}

fn doubt(least: Estimate, most: Estimate) -> &'static str {
    if least.overlaps(most) {
        " Those intervals overlap, so the difference may be chance."
    } else {
        ""
    }
}

impl Page {
    pub(super) fn sweep(&mut self, level: &Level, fields: &[VariedField], sweep: &Sweep) {
        let teams = level.captains();
        for side in level.reported_teams() {
            self.extremes(level, side, sweep);
        }
        match &sweep::axes(fields).unwrap_or_default()[..] {
            [rows, columns] => {
                let labels = |axis: &[_]| {
                    axis.iter()
                        .map(|change| value_cell(&json_value(change)).into_text())
                        .collect()
                };
                for side in level.reported_teams() {
                    let rates = sweep
                        .results
                        .iter()
                        .map(|cell| rate_in(cell, side).map_or(0.0, |rate| 100.0 * rate.value));
                    self.chart(Chart::Grid(Grid {
                        title: format!("Win rate of {} (%)", team(level, side)),
                        row_axis: fields[0].path.clone(),
                        column_axis: fields[1].path.clone(),
                        rows: labels(rows),
                        columns: labels(columns),
                        cells: rates.collect(),
                    }));
                }
            }
            _ => self.by_value(level, &teams, sweep),
        }

        let contenders: Vec<_> = level.contenders().iter().collect();
        let paths = sweep.paths.iter().map(String::as_str);
        let names = contenders
            .iter()
            .map(|&side| level.side(side).name.as_str());
        let headings: Vec<_> = paths
            .chain(names)
            .chain(["Draws", "Average rounds"])
            .collect();
        let rows = sweep.results.iter().map(|cell| {
            let rates = contenders
                .iter()
                .map(|&side| number(rate_in(cell, side).map_or("-".into(), rate)));
            let ends = [
                number(cell.summary.draws),
                number(format!("{:.2}", cell.summary.mean_rounds)),
            ];
            cell.values
                .iter()
                .map(value_cell)
                .chain(rates)
                .chain(ends)
                .collect()
        });
        self.note("Each win rate has its 95% interval in brackets. When many values are tried, luck tends to make the highest and lowest look a little more extreme than they are.");
        self.table(&headings, rows);
    }

    pub(super) fn measure_by_value(&mut self, measure: &Measure, sweep: &Sweep) {
        let measured = || {
            sweep
                .results
                .iter()
                .filter_map(|cell| Some((cell, cell.measure?)))
        };
        let by_mean =
            |a: &(&Cell, Estimate), b: &(&Cell, Estimate)| a.1.value.total_cmp(&b.1.value);
        let Some((least, most)) = measured().min_by(by_mean).zip(measured().max_by(by_mean)) else {
            return;
        };
        let (title, is_share) = (
            capitalised(mean_of(&measure.label, measure.is_share)),
            measure.is_share,
        );
        let [least_mean, most_mean] =
            [least.1, most.1].map(|mean| amount_with_interval(mean, is_share));
        self.finding(format!(
            "{title} is lowest with {}, at {least_mean}, and highest with {}, at {most_mean}.{}",
            label(least.0),
            label(most.0),
            doubt(least.1, most.1)
        ));
        let row = |(cell, mean)| IntervalRow {
            label: label(cell),
            side: SideId::default(),
            estimate: if is_share { in_percent(mean) } else { mean },
            is_faint: false,
        };
        self.chart(Chart::Intervals {
            axis: format!("{title}, with its 95% interval"),
            rows: measured().map(row).collect(),
            mark: 0.0,
        });
        let headings: Vec<_> = sweep
            .paths
            .iter()
            .chain([&measure.name])
            .map(String::as_str)
            .collect();
        let rows = measured().map(|(cell, mean)| {
            cell.values
                .iter()
                .map(value_cell)
                .chain([number(amount_with_interval(mean, is_share))])
                .collect()
        });
        self.table(&headings, rows);
        self.heading("Win rates");
    }

    fn extremes(&mut self, level: &Level, side: SideId, sweep: &Sweep) {
        let rated = || {
            sweep
                .results
                .iter()
                .filter_map(|cell| Some((cell, rate_in(cell, side)?)))
        };
        let by_rate =
            |a: &(&Cell, Estimate), b: &(&Cell, Estimate)| a.1.value.total_cmp(&b.1.value);
        let Some((least, most)) = rated().min_by(by_rate).zip(rated().max_by(by_rate)) else {
            return;
        };
        let doubt = doubt(least.1, most.1);
        self.finding(format!(
            "The win rate of {} is lowest with {}, at {}, and highest with {}, at {}.{doubt}",
            team(level, side),
            label(least.0),
            rate(least.1),
            label(most.0),
            rate(most.1)
        ));
    }

    fn by_value(&mut self, level: &Level, teams: &[SideId], sweep: &Sweep) {
        let number = |cell: &Cell| cell.values.first()?.as_f64();
        let rated = |side| {
            sweep
                .results
                .iter()
                .filter_map(move |cell| Some((cell, in_percent(rate_in(cell, side)?))))
        };
        if sweep.results.iter().all(|cell| number(cell).is_some()) {
            let series = teams.iter().map(|&side| {
                let mut points: Vec<_> = rated(side)
                    .filter_map(|(cell, rate)| Some((number(cell)?, rate)))
                    .collect();
                points.sort_by(|a, b| a.0.total_cmp(&b.0));
                LineSeries {
                    name: team(level, side),
                    side,
                    points,
                }
            });
            return self.chart(Chart::Lines {
                axis: sweep.paths.concat(),
                series: series.collect(),
                mark: even_share(level),
            });
        }
        let rows = teams.iter().flat_map(|&side| {
            rated(side).map(move |(cell, estimate)| IntervalRow {
                label: format!("{}, {}", team(level, side), label(cell)),
                side,
                estimate,
                is_faint: false,
            })
        });
        self.chart(Chart::Intervals {
            axis: "Win rate (%), with its 95% interval".into(),
            rows: rows.collect(),
            mark: even_share(level),
        });
    }
}
