//! What a chart shows, whoever draws it. Every rate is in per cent.

use crate::lab::heat::blend;
use crate::lab::statistics::Estimate;
use crate::level::SideId;

pub enum Chart {
    /// Estimates one above another, the first at the top.
    Intervals {
        axis: String,
        rows: Vec<IntervalRow>,
        /// A value to measure them against.
        mark: f64,
    },
    /// The share of battles that end in each round.
    Rounds(Vec<BarSeries>),
    /// Win rates against a field's value.
    Lines {
        axis: String,
        series: Vec<LineSeries>,
        mark: f64,
    },
    Grid(Grid),
}

pub struct IntervalRow {
    pub label: String,
    pub side: SideId,
    pub estimate: Estimate,
    /// It is the earlier of two, or is no finding.
    pub is_faint: bool,
}

pub struct BarSeries {
    pub name: &'static str,
    pub is_faint: bool,
    pub shares: Vec<[f64; 2]>,
}

pub struct LineSeries {
    pub name: String,
    pub side: SideId,
    /// By rising value.
    pub points: Vec<(f64, Estimate)>,
}

/// One team's win rate over two fields.
pub struct Grid {
    pub title: String,
    pub row_axis: String,
    pub column_axis: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row. The last may be missing.
    pub cells: Vec<f64>,
}

impl Grid {
    /// Each cell's row, column and win rate.
    pub fn placed(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let width = self.columns.len();
        self.cells
            .iter()
            .enumerate()
            .map(move |(place, &rate)| (place / width, place % width, rate))
    }
}

/// Pale at 50%, and light enough throughout for dark text.
pub fn grid_colour(percent: f64) -> [u8; 3] {
    const LOSING: [u8; 3] = [140, 110, 225];
    const EVEN: [u8; 3] = [240, 240, 235];
    const WINNING: [u8; 3] = [30, 165, 105];
    blend([LOSING, EVEN, WINNING], percent / 100.0)
}

pub(super) fn in_percent(estimate: Estimate) -> Estimate {
    Estimate {
        value: 100.0 * estimate.value,
        interval: estimate.interval.map(|end| 100.0 * end),
    }
}

/// A label, cut to fit beside a chart. The tables have it whole.
pub fn shortened(label: &str) -> String {
    const MOST: usize = 30;
    match label.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label.into(),
    }
}
