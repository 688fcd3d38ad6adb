//! The lab's pictures: win rates as they settle, heat maps, and the weapons' records.

use egui_plot::{Legend, Line, LineStyle, Plot, Points, Polygon};

use super::lab::Kind;
use super::lab_run::Run;

use crate::game::egui::{Color32, Grid, Stroke, Ui};
use crate::game::theme::{self, EDGE, Faded};
use crate::game::widgets::{note, section};
use crate::lab::report::{Rate, Summary};

/// The win rates at one moment of a run, by version of the level and then by side.
pub struct Sample {
    pub games: u64,
    rates: Vec<Vec<Rate>>,
}

impl Sample {
    pub fn of(summaries: &[Summary]) -> Self {
        let rates = summaries
            .iter()
            .map(|summary| summary.sides.iter().map(|side| side.rate).collect())
            .collect();
        Self {
            games: summaries.first().map_or(0, |summary| summary.games),
            rates,
        }
    }
}

/// A plot that always fits its data, since the data keeps moving.
pub fn fixed(plot: Plot<'_>) -> Plot<'_> {
    plot.allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(EDGE)
        .grid_spacing(8.0..=120.0)
        .y_axis_min_width(36.0)
}

pub fn win_rates(ui: &mut Ui, run: Option<&Run>) {
    let x = run
        .filter(|run| run.kind == Kind::Sweep)
        .map_or("Battles played", |run| &run.swept.path);
    let plot = Plot::new("win rates")
        .x_axis_label(x)
        .y_axis_label("Win rate (%), 95% interval")
        .legend(
            Legend::default()
                .position(egui_plot::Corner::LeftTop)
                .background_alpha(1.0),
        );
    fixed(plot)
        .include_y(45.0)
        .include_y(55.0)
        .show(ui, |plot| {
            let Some((run, level)) = run.and_then(|run| Some((run, run.study.levels.last()?)))
            else {
                return;
            };
            for side in level.side_ids() {
                let name = &level.side(side).name;
                let colour = theme::side_colour(side);
                let over_time = |version: usize| {
                    let point = |sample: &Sample| {
                        Some((
                            sample.games as f64,
                            *sample.rates.get(version)?.get(side.index())?,
                        ))
                    };
                    run.samples.iter().filter_map(point).collect::<Vec<_>>()
                };
                let by_value = || {
                    run.swept
                        .values
                        .iter()
                        .zip(&run.summaries)
                        .filter_map(|(&x, summary)| {
                            Some((x, summary.sides.get(side.index())?.rate))
                        })
                        .collect()
                };
                let series = match run.kind {
                    Kind::Sim => vec![(name.clone(), over_time(0), false)],
                    Kind::Compare => {
                        vec![
                            (format!("{name}, before"), over_time(0), true),
                            (name.clone(), over_time(1), false),
                        ]
                    }
                    Kind::Sweep => vec![(name.clone(), by_value(), false)],
                };
                for (name, points, faint) in series {
                    // A polygon must be convex, so the band is laid one span at a time.
                    for span in points.windows(2) {
                        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(point, end)| {
                            [span[point].0, 100.0 * span[point].1.interval[end]]
                        });
                        let fill = colour.faded(if faint { 0.08 } else { 0.2 });
                        plot.polygon(
                            Polygon::new("", corners.to_vec())
                                .fill_color(fill)
                                .stroke(Stroke::new(0.0, Color32::TRANSPARENT))
                                .allow_hover(false),
                        );
                    }
                    let line: Vec<_> = points
                        .iter()
                        .map(|(x, rate)| [*x, 100.0 * rate.win_rate])
                        .collect();
                    plot.points(
                        Points::new("", line.last().copied().into_iter().collect::<Vec<_>>())
                            .color(colour)
                            .radius(3.0),
                    );
                    plot.line(
                        Line::new(name, line)
                            .color(colour)
                            .width(2.0)
                            .style(if faint {
                                LineStyle::dashed_dense()
                            } else {
                                LineStyle::Solid
                            }),
                    );
                }
            }
        });
}

/// Each weapon's means for one battle, beside its damage `before` a change if there was one.
pub fn records(ui: &mut Ui, summary: &Summary, before: Option<&Summary>) {
    let mean = |count: u64| format!("{:.1}", count as f64 / summary.games.max(1) as f64);
    section(ui, "In one battle");
    Grid::new("weapons")
        .striped(true)
        .spacing([9.0, 3.0])
        .min_col_width(24.0)
        .max_col_width(100.0)
        .show(ui, |ui| {
            for heading in ["", "Attacks", "Damage", "Kills"] {
                note(ui, heading);
            }
            ui.end_row();
            for weapon in summary
                .weapons
                .iter()
                .filter(|weapon| 20 * weapon.record.attacks >= summary.games)
            {
                let was = before
                    .and_then(|before| before.weapons.iter().find(|other| other.id == weapon.id));
                let change = |was: u64| {
                    (weapon.record.damage as f64 - was as f64) / summary.games.max(1) as f64
                };
                let damage = mean(weapon.record.damage)
                    + &was.map_or(String::new(), |was| {
                        format!(" ({:+.1})", change(was.record.damage))
                    });
                for cell in [
                    weapon.name.clone(),
                    mean(weapon.record.attacks),
                    damage,
                    mean(weapon.record.kills),
                ] {
                    ui.label(crate::game::egui::RichText::new(cell).size(12.5));
                }
                ui.end_row();
            }
        });
}
