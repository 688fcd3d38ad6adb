//! Draws a page's charts as SVG.

use std::ops::Range;

use maud::Markup;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{ACCENT, Canvas, DIM, DrawResult, EDGE, PANEL, TEXT, font, rgb, svg};
use crate::lab::page::{self, BarSeries, Chart, Grid, IntervalRow, grid_colour, shortened};

const WIDTH: u32 = 820;
const ROW_HEIGHT: u32 = 24;
const AXIS_HEIGHT: u32 = 48;
const LABEL_WIDTH: u32 = 230;
const FAINT: f64 = 0.45;

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub fn draw(chart: &Chart) -> Markup {
    match chart {
        Chart::Intervals { axis, rows, mark } => {
            let height = ROW_HEIGHT * rows.len() as u32 + AXIS_HEIGHT + 20;
            svg((WIDTH, height), |canvas| {
                intervals(canvas, axis, rows, *mark)
            })
        }
        Chart::Rounds(series) => svg((WIDTH, 240), |canvas| rounds(canvas, series)),
        Chart::Lines { axis, series, mark } => {
            svg((WIDTH, 340), |canvas| lines(canvas, axis, series, *mark))
        }
        Chart::Grid(it) => {
            let height = (it.rows.len() as u32 * 36)
                .min(640)
                .max(it.rows.len() as u32 * 16)
                + 140;
            svg((WIDTH, height), |canvas| grid(canvas, it))
        }
    }
}

/// Returns a range that covers all the values, with a small margin at each end.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let [least, most] = values.fold([f64::MAX, f64::MIN], |[least, most], value| {
        [least.min(value), most.max(value)]
    });
    if least >= most {
        return least.min(most).max(0.0) - 1.0..most.max(0.0) + 1.0;
    }
    let room = 0.04 * (most - least);
    least - room..most + room
}

fn tick(value: &f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

fn anchored(colour: &RGBColor, across: HPos) -> TextStyle<'static> {
    font(colour).pos(Pos::new(across, VPos::Center))
}

/// Draws a chart's axes. If the vertical axis has no name, it is hidden and a wide margin is left for row labels.
fn frame<'a, 'b>(
    canvas: &'a Canvas<'b>,
    [x, y]: [Range<f64>; 2],
    across: &str,
    up: Option<&str>,
) -> Result<Plot<'a, 'b>, DrawingAreaErrorKind<std::io::Error>> {
    let mut plot = ChartBuilder::on(canvas)
        .margin(10)
        .x_label_area_size(AXIS_HEIGHT)
        .y_label_area_size(if up.is_some() { 60 } else { LABEL_WIDTH })
        .build_cartesian_2d(x, y)?;
    let mut mesh = plot.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(EDGE.mix(0.6))
        .axis_style(EDGE)
        .label_style(font(&DIM))
        .x_label_formatter(&tick)
        .y_label_formatter(&tick)
        .y_labels(7)
        .x_desc(across);
    match up {
        Some(up) => mesh.y_desc(up),
        None => mesh.disable_y_mesh().disable_y_axis(),
    };
    mesh.draw()?;
    Ok(plot)
}

fn legend<'a, 'b: 'a>(plot: &mut Plot<'a, 'b>) -> DrawResult {
    plot.configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .background_style(PANEL.mix(0.85))
        .label_font(font(&TEXT))
        .draw()
}

fn swatch(colour: RGBAColor) -> impl Fn((i32, i32)) -> Rectangle<(i32, i32)> {
    move |(x, y)| Rectangle::new([(x, y - 5), (x + 16, y + 5)], colour.filled())
}

fn intervals(canvas: &Canvas, axis: &str, rows: &[IntervalRow], mark: f64) -> DrawResult {
    let x = span(
        rows.iter()
            .flat_map(|row| row.estimate.interval)
            .chain([mark]),
    );
    let top = rows.len() as f64;
    let mut plot = frame(canvas, [x.clone(), 0.0..top], axis, None)?;
    plot.draw_series([PathElement::new([(mark, 0.0), (mark, top)], DIM)])?;
    for (place, row) in rows.iter().enumerate() {
        let y = top - place as f64 - 0.5;
        let colour = rgb(row.side.colour()).mix(if row.is_faint { FAINT } else { 1.0 });
        let ends = row.estimate.interval.map(|end| (end, y));
        plot.draw_series([PathElement::new(ends, colour.stroke_width(3))])?;
        plot.draw_series([Circle::new((row.estimate.value, y), 5, colour.filled())])?;
        let (left, middle) = plot.backend_coord(&(x.start, y));
        canvas.draw_text(
            &shortened(&row.label),
            &anchored(&TEXT, HPos::Right),
            (left - 10, middle),
        )?;
    }
    Ok(())
}

fn rounds(canvas: &Canvas, all: &[BarSeries]) -> DrawResult {
    let shares = || all.iter().flat_map(|series| &series.shares);
    let x = span(shares().flat_map(|&[round, _]| [round - 2.5, round + 2.5]));
    let y = 0.0..span(shares().map(|&[_, share]| share).chain([0.0])).end;
    let mut plot = frame(
        canvas,
        [x.start.max(0.0)..x.end, y],
        "The round that a battle ends in",
        Some("Battles (%)"),
    )?;
    let width = 0.8 / all.len() as f64;
    for (place, series) in all.iter().enumerate() {
        let colour = if series.is_faint { DIM } else { ACCENT };
        let bars = series.shares.iter().map(|&[round, share]| {
            let left = round - 0.4 + width * place as f64;
            Rectangle::new([(left, 0.0), (left + width, share)], colour.filled())
        });
        plot.draw_series(bars)?
            .label(series.name)
            .legend(swatch(colour.into()));
    }
    if all.len() > 1 {
        legend(&mut plot)
    } else {
        Ok(())
    }
}

fn lines(canvas: &Canvas, axis: &str, all: &[page::LineSeries], mark: f64) -> DrawResult {
    let points = || all.iter().flat_map(|series| &series.points);
    let x = span(points().map(|&(value, _)| value));
    let y = span(points().flat_map(|(_, rate)| rate.interval).chain([mark]));
    let mut plot = frame(
        canvas,
        [x.clone(), y],
        axis,
        Some("Win rate (%), with its 95% interval"),
    )?;
    plot.draw_series([PathElement::new([(x.start, mark), (x.end, mark)], DIM)])?;
    for series in all {
        let colour = rgb(series.side.colour());
        let edge = |end: usize| {
            series
                .points
                .iter()
                .map(move |(value, rate)| (*value, rate.interval[end]))
        };
        let band: Vec<_> = edge(0).chain(edge(1).rev()).collect();
        let line = || {
            series
                .points
                .iter()
                .map(|(value, rate)| (*value, rate.value))
        };
        plot.draw_series([Polygon::new(band, colour.mix(0.2))])?;
        plot.draw_series(line().map(|point| Circle::new(point, 3, colour.filled())))?;
        plot.draw_series(LineSeries::new(line(), colour.stroke_width(2)))?
            .label(shortened(&series.name))
            .legend(swatch(colour.into()));
    }
    if all.len() > 1 {
        legend(&mut plot)
    } else {
        Ok(())
    }
}

fn grid(canvas: &Canvas, grid: &Grid) -> DrawResult {
    /// A cell that is narrower than this has no room for its number.
    const MIN_WIDTH: i32 = 24;
    let (width, height) = canvas.dim_in_pixel();
    let cells = canvas.margin(34, 104, 150, 10);
    let areas = cells.split_evenly((grid.rows.len(), grid.columns.len()));
    let middle = |area: &Canvas| {
        let (x, y) = area.get_pixel_range();
        (x.start.midpoint(x.end), y.start.midpoint(y.end))
    };
    let column_width = cells.dim_in_pixel().0 as i32 / grid.columns.len() as i32;
    for ((_, _, rate), area) in grid.placed().zip(&areas) {
        area.margin(0, 1, 0, 1).fill(&rgb(grid_colour(rate)))?;
        if column_width >= MIN_WIDTH {
            canvas.draw_text(
                &format!("{rate:.0}"),
                &anchored(&PANEL, HPos::Center),
                middle(area),
            )?;
        }
    }
    let bottom = height as i32 - 104;
    for (label, area) in grid
        .rows
        .iter()
        .zip(areas.iter().step_by(grid.columns.len()))
    {
        canvas.draw_text(
            &shortened(label),
            &anchored(&DIM, HPos::Right),
            (142, middle(area).1),
        )?;
    }
    let every = (2 * MIN_WIDTH / column_width.max(1)).max(1) as usize;
    for (label, area) in grid.columns.iter().zip(&areas).step_by(every) {
        canvas.draw_text(
            &shortened(label),
            &anchored(&DIM, HPos::Center),
            (middle(area).0, bottom + 14),
        )?;
    }
    let centre = middle(&cells);
    canvas.draw_text(&grid.title, &anchored(&TEXT, HPos::Center), (centre.0, 14))?;
    canvas.draw_text(
        &format!("Across: {}. Down: {}.", grid.column_axis, grid.row_axis),
        &anchored(&DIM, HPos::Center),
        (centre.0, bottom + 40),
    )?;
    let strip = canvas.margin(
        height - 44,
        0,
        150 + (width - 160) / 4,
        10 + (width - 160) / 4,
    );
    scale(
        &strip,
        |share| grid_colour(100.0 * share),
        ["0%", "50%", "100%"].map(String::from),
    )
}

/// Draws a colour scale from 0 to 1, with labels under its ends and its middle.
pub fn scale(area: &Canvas, colour: impl Fn(f64) -> [u8; 3], labels: [String; 3]) -> DrawResult {
    const STEPS: usize = 40;
    let (strip, _) = area.split_vertically(12);
    for (step, part) in strip.split_evenly((1, STEPS)).iter().enumerate() {
        part.fill(&rgb(colour(step as f64 / (STEPS - 1) as f64)))?;
    }
    let width = area.dim_in_pixel().0 as i32;
    let places = [
        (0, HPos::Left),
        (width / 2, HPos::Center),
        (width, HPos::Right),
    ];
    for (label, (x, across)) in labels.iter().zip(places) {
        area.draw_text(label, &anchored(&DIM, across), (x, 24))?;
    }
    Ok(())
}
