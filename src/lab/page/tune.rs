//! Builds the page of a tuning run.

use super::chart::in_percent;
use super::format::{amount, amount_with_interval, mean_of, value_cell};
use super::{Chart, LineSeries, Page};
use crate::battle::words::count;
use crate::lab::measure::Measure;
use crate::lab::results::{Tried, Tuning};
use crate::lab::tune::target::Target;
use crate::level::Level;
use crate::table::number;

impl Page {
    pub(super) fn tuning(
        &mut self,
        level: &Level,
        measure: Option<&Measure>,
        tuning: &Tuning,
        is_complete: bool,
    ) {
        let Tuning { side, tried, .. } = tuning;
        let is_share = measure.is_none_or(|measure| measure.is_share);
        let tolerance = Target {
            value: tuning.target,
            is_share,
        }
        .tolerance();
        let target = amount(tuning.target, is_share);
        let figure = measure.map_or(format!("the win rate of {side}"), |it| {
            mean_of(&it.label, is_share)
        });
        let tuned = if measure.is_some() { &figure } else { side };
        let changes: Vec<_> = tuning.closest.iter().map(ToString::to_string).collect();
        let outcome = format!(
            "{}, {figure} is {} over {}",
            changes.join(" and "),
            amount_with_interval(tuning.result.estimate(), is_share),
            count(tuning.games as i64, "fresh battle")
        );
        if tuning.found {
            self.finding(format!("With {outcome}. The target is {target}."));
            if tuning.result.estimate().width() > 2.0 * tolerance {
                self.finding(
                    "With so few battles, this answer is uncertain. Ask for more before you rely on it.",
                );
            }
        } else if tuning.ruled_out {
            let near = if is_share {
                format!("{:.0} percentage points", 100.0 * tolerance)
            } else {
                amount(tolerance, false)
            };
            self.finding(format!(
                "No value will do: none that was tried brings {tuned} within {near} of {target}."
            ));
            self.finding(format!("The closest result was this: with {outcome}."));
            self.note(advice(tuning));
        } else if is_complete {
            self.finding(format!(
                "There were too few battles to tell. No value was confirmed, but one may still bring {tuned} to {target}. Ask for more battles."
            ));
            self.finding(format!("The closest result was this: with {outcome}."));
        } else {
            self.finding("The search was stopped before an answer was confirmed.");
        }

        let point = |tried: &Tried| {
            Some((
                tried.values.first()?.as_f64()?,
                in_percent(tried.result.estimate()),
            ))
        };
        let points: Option<Vec<_>> = tried.iter().map(point).collect();
        if let (Some(mut points), [path]) = (
            points.filter(|points| !points.is_empty() && measure.is_none()),
            &tuning.paths[..],
        ) {
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            self.chart(Chart::Lines {
                axis: path.clone(),
                series: vec![LineSeries {
                    name: side.clone(),
                    side: level.find_side(side).unwrap_or_default(),
                    points,
                }],
                mark: 100.0 * tuning.target,
            });
        }
        self.heading("What was tried");
        let paths = tuning.paths.iter().map(String::as_str);
        let rows = tried.iter().map(|tried| {
            let figures = [
                number(tried.games),
                number(amount_with_interval(tried.result.estimate(), is_share)),
            ];
            tried.values.iter().map(value_cell).chain(figures).collect()
        });
        self.table(
            &paths
                .chain([
                    "Battles",
                    if measure.is_some() {
                        "Result (95% interval)"
                    } else {
                        "Win rate (95% interval)"
                    },
                ])
                .collect::<Vec<_>>(),
            rows,
        );
    }
}

fn advice(tuning: &Tuning) -> &'static str {
    let is_above = |tried: &Tried| tried.result.estimate().value > tuning.target;
    match (
        tuning.tried.iter().all(is_above),
        tuning.tried.iter().any(is_above),
        &tuning.measure,
    ) {
        (true, _, None) => "It wins too often at every value. Try a wider range, or another field.",
        (_, true, None) => {
            "Its win rate jumps past the target. Try smaller steps, or vary a second field as well."
        }
        (.., None) => "It wins too seldom at every value. Try a wider range, or another field.",
        (true, ..) => "It is too high at every value. Try a wider range, or another field.",
        (_, true, _) => {
            "It jumps past the target. Try smaller steps, or vary a second field as well."
        }
        _ => "It is too low at every value. Try a wider range, or another field.",
    }
}
