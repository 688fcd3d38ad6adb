//! Draws a page's charts.

use egui_plot::{Bar, BarChart, Corner, HLine, Legend, Line, Plot, Points, Polygon, VLine};

use crate::game::egui::{Align2, Color32, Rect, Sense, Stroke, Ui, pos2, vec2};
use crate::game::theme::{self, ACCENT, DIM, Faded, SPACE, TEXT, rgb};
use crate::game::widgets::note;
use crate::game::workbench::plot::fixed;
use crate::lab::page::{BarSeries, Chart, Grid, IntervalRow, LineSeries, grid_colour, shortened};

const ROW_HEIGHT: f32 = 20.0;
const AXIS_HEIGHT: f32 = 44.0;
const FAINT: f32 = 0.45;

pub fn show(ui: &mut Ui, chart: &Chart) {
    match chart {
        Chart::Intervals { axis, rows, mark } => intervals(ui, axis, rows, *mark),
        Chart::Rounds(series) => rounds(ui, series),
        Chart::Lines { axis, series, mark } => lines(ui, axis, series, *mark),
        Chart::Grid(it) => grid(ui, it),
    }
}

/// Returns the width of the widest label, with a gap after it.
fn room_for(ui: &Ui, labels: impl Iterator<Item = String>) -> f32 {
    let width = |label| {
        ui.painter()
            .layout_no_wrap(label, theme::font(12.5), TEXT)
            .size()
            .x
    };
    labels.map(width).fold(0.0, f32::max) + 10.0
}

fn write(ui: &Ui, [x, y]: [f32; 2], anchor: Align2, text: impl ToString, colour: Color32) {
    ui.painter()
        .text(pos2(x, y), anchor, text, theme::font(12.5), colour);
}

fn intervals(ui: &mut Ui, axis: &str, rows: &[IntervalRow], mark: f64) {
    let height = |place: usize| -(place as f64);
    let plot = fixed(Plot::new("intervals"))
        .height(ROW_HEIGHT * rows.len() as f32 + AXIS_HEIGHT)
        .x_axis_label(axis)
        .show_axes([true, false])
        .show_grid([true, false])
        .show_y(false)
        .include_x(mark - 5.0)
        .include_x(mark + 5.0)
        .include_y(0.5)
        .include_y(0.5 + height(rows.len()));
    let room = room_for(ui, rows.iter().map(|row| shortened(&row.label)));
    let drawn = ui.horizontal(|ui| {
        ui.add_space(room);
        plot.show(ui, |plot| {
            plot.vline(VLine::new("", mark).color(DIM).width(1.0));
            for (place, row) in rows.iter().enumerate() {
                let colour =
                    theme::side_colour(row.side).faded(if row.is_faint { FAINT } else { 1.0 });
                let ends = row.estimate.interval.map(|end| [end, height(place)]);
                plot.line(Line::new("", ends.to_vec()).color(colour).width(3.0));
                plot.points(
                    Points::new("", [row.estimate.value, height(place)])
                        .color(colour)
                        .radius(4.5),
                );
            }
        })
    });
    let transform = drawn.inner.transform;
    for (place, row) in rows.iter().enumerate() {
        let at = [
            transform.frame().left() - 8.0,
            transform.position_from_point_y(height(place)),
        ];
        write(ui, at, Align2::RIGHT_CENTER, shortened(&row.label), TEXT);
    }
}

fn rounds(ui: &mut Ui, all: &[BarSeries]) {
    let mut plot = fixed(Plot::new("rounds"))
        .height(150.0)
        .x_axis_label("The round that a battle ends in")
        .y_axis_label("Battles (%)");
    if all.len() > 1 {
        plot = plot.legend(Legend::default());
    }
    let width = 0.8 / all.len() as f64;
    plot.include_x(0.0).show(ui, |plot| {
        for (place, series) in all.iter().enumerate() {
            let colour = if series.is_faint { DIM } else { ACCENT };
            let bar = |&[round, share]: &[f64; 2]| {
                Bar::new(round - 0.4 + width * (place as f64 + 0.5), share)
                    .width(width)
                    .fill(colour)
            };
            plot.bar_chart(
                BarChart::new(series.name, series.shares.iter().map(bar).collect()).color(colour),
            );
        }
    });
}

fn lines(ui: &mut Ui, axis: &str, all: &[LineSeries], mark: f64) {
    let plot = fixed(Plot::new("lines"))
        .height(260.0)
        .x_axis_label(axis)
        .y_axis_label("Win rate (%), 95% interval")
        .include_y(mark - 5.0)
        .include_y(mark + 5.0);
    let plot = if all.len() > 1 {
        plot.legend(Legend::default().position(Corner::LeftTop))
    } else {
        plot
    };
    plot.show(ui, |plot| {
        plot.hline(HLine::new("", mark).color(DIM).width(1.0));
        for LineSeries { name, side, points } in all {
            let colour = theme::side_colour(*side);
            // A polygon must be convex, so the band is drawn one span at a time.
            for span in points.windows(2) {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
                    .map(|(point, end)| [span[point].0, span[point].1.interval[end]]);
                let band = Polygon::new("", corners.to_vec()).fill_color(colour.faded(0.2));
                plot.polygon(
                    band.stroke(Stroke::new(0.0, Color32::TRANSPARENT))
                        .allow_hover(false),
                );
            }
            let line: Vec<_> = points
                .iter()
                .map(|(value, rate)| [*value, rate.value])
                .collect();
            plot.points(Points::new("", line.clone()).color(colour).radius(3.0));
            plot.line(Line::new(name, line).color(colour).width(2.0));
        }
    });
}

fn grid(ui: &mut Ui, grid: &Grid) {
    /// A narrower cell has no room for its number.
    const LEAST_WIDTH: f32 = 22.0;
    ui.label(&grid.title);
    note(
        ui,
        format!("Across: {}. Down: {}.", grid.column_axis, grid.row_axis),
    );
    let room = room_for(ui, grid.rows.iter().map(|label| shortened(label)));
    let cell = vec2(
        ((ui.available_width() - room) / grid.columns.len() as f32).min(110.0),
        (300.0 / grid.rows.len() as f32).clamp(16.0, 30.0),
    );
    let size = vec2(
        room + cell.x * grid.columns.len() as f32,
        cell.y * grid.rows.len() as f32 + ROW_HEIGHT,
    );
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    let place = |row: usize, column: usize| {
        Rect::from_min_size(
            area.min
                + vec2(
                    room + cell.x * column as f32,
                    ROW_HEIGHT + cell.y * row as f32,
                ),
            cell,
        )
    };
    for (row, column, rate) in grid.placed() {
        let rect = place(row, column);
        ui.painter()
            .rect_filled(rect.shrink(0.5), 0.0, rgb(grid_colour(rate)));
        if cell.x >= LEAST_WIDTH {
            write(
                ui,
                rect.center().into(),
                Align2::CENTER_CENTER,
                format!("{rate:.0}"),
                SPACE,
            );
        }
    }
    for (row, label) in grid.rows.iter().enumerate() {
        write(
            ui,
            [area.left() + room - 8.0, place(row, 0).center().y],
            Align2::RIGHT_CENTER,
            shortened(label),
            DIM,
        );
    }
    let every =
        (room_for(ui, grid.columns.iter().map(|label| shortened(label))) / cell.x).ceil() as usize;
    for (column, label) in grid.columns.iter().enumerate().step_by(every.max(1)) {
        write(
            ui,
            [place(0, column).center().x, area.top()],
            Align2::CENTER_TOP,
            shortened(label),
            DIM,
        );
    }
    ui.horizontal(|ui| scale(ui, |share| grid_colour(100.0 * share), "0%", "100%"));
}

/// Draws a strip of the colours from 0 to 1, between its two labels.
pub fn scale(ui: &mut Ui, colour: impl Fn(f64) -> [u8; 3], least: &str, most: &str) {
    const STEPS: u8 = 32;
    const STEP_WIDTH: f32 = 4.0;
    note(ui, least);
    let (strip, _) =
        ui.allocate_exact_size(vec2(STEP_WIDTH * f32::from(STEPS), 12.0), Sense::hover());
    for step in 0..STEPS {
        let corner = strip.min + vec2(STEP_WIDTH * f32::from(step), 0.0);
        let part = Rect::from_min_size(corner, vec2(STEP_WIDTH, strip.height()));
        ui.painter().rect_filled(
            part,
            0.0,
            rgb(colour(f64::from(step) / f64::from(STEPS - 1))),
        );
    }
    note(ui, most);
}
