//! The firing range's plot of free dice expressions.

use std::sync::Arc;

use egui_plot::{Legend, Line, Plot, Points};
use serde::{Deserialize, Serialize};

use super::level_version::LevelVersion;
use crate::game::egui::{TextEdit, Ui};
use crate::game::theme::{self, BAD};
use crate::game::widgets::note;
use crate::game::worker::Worker;
use crate::jobs::Job;
use crate::level::formula::dice_expression::{Totals, totals_of};
use crate::level::{Level, SideId};

const MOST_EXPRESSIONS: usize = 4;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlotDice {
    /// There is one expression on each line.
    pub text: String,
    pub level: LevelVersion,
}

#[derive(Serialize, Deserialize)]
pub struct DiceCurve {
    name: String,
    /// The chance of exactly each total, and of at least each, in per cent.
    plots: [Vec<[f64; 2]>; 2],
}

impl DiceCurve {
    fn new(
        expression: &str,
        Totals {
            chances,
            is_sampled,
        }: Totals,
    ) -> Self {
        let mean: f64 = chances
            .iter()
            .map(|(&total, chance)| f64::from(total) * chance)
            .sum();
        let exactly: Vec<_> = chances
            .iter()
            .map(|(&total, chance)| [total.into(), 100.0 * chance])
            .collect();
        let at_least = exactly
            .iter()
            .scan(100.0, |left: &mut f64, &[total, chance]| {
                Some([total, std::mem::replace(left, (*left - chance).max(0.0))])
            });
        let about = if is_sampled { "about " } else { "" };
        Self {
            name: format!("{expression}: mean {about}{mean:.2}"),
            plots: [exactly.clone(), at_least.collect()],
        }
    }
}

impl Job for PlotDice {
    type Output = Vec<Result<DiceCurve, String>>;

    fn run(self) -> Self::Output {
        let curve = |expression| match totals_of(&self.level.0, expression) {
            Ok(totals) => Ok(DiceCurve::new(expression, totals)),
            Err(cause) => Err(format!("{expression}: {cause}")),
        };
        let expressions = self
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        expressions.take(MOST_EXPRESSIONS).map(curve).collect()
    }
}

pub struct DicePlot {
    text: String,
    worker: Worker<PlotDice, <PlotDice as Job>::Output>,
}

impl Default for DicePlot {
    fn default() -> Self {
        Self {
            text: "3d6\n4d6kh3".into(),
            worker: Worker::default(),
        }
    }
}

impl DicePlot {
    pub fn show(&mut self, ui: &mut Ui, level: &Arc<Level>) {
        let label = note(
            ui,
            format!(
                "Write up to {MOST_EXPRESSIONS} expressions, one on each line, such as 1d6! + 2 or max(1d20, 1d20)."
            ),
        );
        let field = TextEdit::multiline(&mut self.text)
            .desired_rows(2)
            .char_limit(2000)
            .desired_width(f32::INFINITY);
        ui.add(field).labelled_by(label.id);
        let question = PlotDice {
            text: self.text.clone(),
            level: LevelVersion(level.clone()),
        };
        self.worker.ask(ui.ctx(), &question, || question.clone());
        let Some(curves) = self.worker.latest() else {
            return;
        };
        for cause in curves.iter().filter_map(|curve| curve.as_ref().err()) {
            ui.colored_label(BAD, cause);
        }
        let height = (ui.available_height() / 2.0 - 6.0).max(40.0);
        for (place, axis) in ["Chance of exactly this (%)", "Chance of at least this (%)"]
            .into_iter()
            .enumerate()
        {
            let plot = Plot::new(axis)
                .height(height)
                .x_axis_label("Total")
                .y_axis_label(axis)
                .include_y(0.0);
            super::plot::fixed(plot.legend(Legend::default())).show(ui, |plot| {
                for (side, curve) in (0..).map(SideId).zip(curves.iter().flatten()) {
                    let (points, colour) = (&curve.plots[place], theme::side_colour(side));
                    plot.line(
                        Line::new(&curve.name, points.clone())
                            .color(colour)
                            .width(2.2),
                    );
                    plot.points(
                        Points::new(&curve.name, points.clone())
                            .color(colour)
                            .radius(3.0),
                    );
                }
            });
        }
    }
}
