//! Builds the page of a tuning run.

use super::chart::in_percent;
use super::format::{percent, rate, value_cell};
use super::{Chart, LineSeries, Page};
use crate::battle::words::count;
use crate::lab::results::{Tried, Tuning};
use crate::lab::tune::TOLERANCE;
use crate::level::Level;
use crate::table::number;

impl Page {
    pub(super) fn tuning(&mut self, level: &Level, tuning: &Tuning, is_complete: bool) {
        let Tuning { side, tried, .. } = tuning;
        let target = percent(tuning.target);
        let changes: Vec<_> = tuning.closest.iter().map(ToString::to_string).collect();
        let outcome = format!(
            "{}, the win rate of {side} is {} over {}",
            changes.join(" and "),
            rate(tuning.rate.estimate()),
            count(tuning.games as i64, "fresh battle")
        );
        if tuning.found {
            self.finding(format!("With {outcome}. The target is {target}."));
            if tuning.rate.estimate().width() > 2.0 * TOLERANCE {
                self.finding(
                    "With so few battles, this answer is uncertain. Ask for more before you rely on it.",
                );
            }
        } else if tuning.ruled_out {
            self.finding(format!(
                "No value will do: none that was tried brings {side} within {:.0} percentage points of {target}.",
                100.0 * TOLERANCE
            ));
            self.finding(format!("The closest result was this: with {outcome}."));
            self.note(advice(tuning));
        } else if is_complete {
            self.finding(format!(
                "There were too few battles to tell. No value was confirmed, but one may still bring {side} to {target}. Ask for more battles."
            ));
            self.finding(format!("The closest result was this: with {outcome}."));
        } else {
            self.finding("The search was stopped before an answer was confirmed.");
        }

        let point = |tried: &Tried| {
            Some((
                tried.values.first()?.as_f64()?,
                in_percent(tried.rate.estimate()),
            ))
        };
        let points: Option<Vec<_>> = tried.iter().map(point).collect();
        if let (Some(mut points), [path]) = (
            points.filter(|points| !points.is_empty()),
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
            let figures = [number(tried.games), number(rate(tried.rate.estimate()))];
            tried.values.iter().map(value_cell).chain(figures).collect()
        });
        self.table(
            &paths
                .chain(["Battles", "Win rate (95% interval)"])
                .collect::<Vec<_>>(),
            rows,
        );
    }
}

fn advice(tuning: &Tuning) -> &'static str {
    let is_above = |tried: &Tried| tried.rate.win_rate > tuning.target;
    if tuning.tried.iter().all(is_above) {
        "It wins too often at every value. Try a wider range, or another field."
    } else if tuning.tried.iter().any(is_above) {
        "Its win rate jumps past the target. Try smaller steps, or vary a second field as well."
    } else {
        "It wins too seldom at every value. Try a wider range, or another field."
    }
}
