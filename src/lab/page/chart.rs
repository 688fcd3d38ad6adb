//! Describes charts independently of how they are drawn. Every rate is a percentage.

use crate::lab::heat::blend;
use crate::lab::statistics::Estimate;
use crate::level::SideId;

pub enum Chart {
    /// Shows estimates with their intervals in rows, with the first at the top.
    Intervals {
        axis: String,
        rows: Vec<IntervalRow>,
        /// A reference line is drawn at this value.
        mark: f64,
    },
    /// Shows the share of battles that end in each round.
    Rounds(Vec<BarSeries>),
    /// Plots win rates against the value of a field.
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
    /// A row is drawn faintly if it is the "before" of a pair, or if it is not a confirmed finding.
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
    /// The points are sorted by rising value of the field.
    pub points: Vec<(f64, Estimate)>,
}

/// Shows one team's win rate for each combination of two fields.
pub struct Grid {
    pub title: String,
    pub row_axis: String,
    pub column_axis: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The win rates are listed row by row. A stopped run may lack the last ones.
    pub cells: Vec<f64>,
}

impl Grid {
    /// Yields the row, column and win rate of each cell.
    pub fn placed(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let width = self.columns.len();
        self.cells
            .iter()
            .enumerate()
            .map(move |(place, &rate)| (place / width, place % width, rate))
    }
}

/// Returns the colour for a win rate. It is palest at 50%, and always light enough for dark text.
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

/// Shortens a label to fit beside a chart. The tables show the label in full.
pub fn shortened(label: &str) -> String {
    const MOST: usize = 30;
    match label.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label.into(),
    }
}
