//! What the workbench's plots have in common.

use egui_plot::{GridInput, GridMark, Plot};

use crate::game::theme::EDGE;

/// A plot labels a mark only if the next mark is at least this many points away, horizontally and vertically.
const LABEL_GAPS: [f64; 2] = [80.0, 30.0];
const GRID_GAP: f32 = 8.0;

/// Returns marks at 1, 2 or 5 times a power of ten, as close together as their labels allow.
fn round_marks(input: GridInput, gap: f64) -> Vec<GridMark> {
    let least = input.base_step_size * gap / f64::from(GRID_GAP);
    let power = 10_f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter();
    let step_size = steps.find(|&step| step >= least).unwrap_or(10.0 * power);
    let first = (input.bounds.0 / step_size).ceil();
    let values = (0..100).map(|place| (first + f64::from(place)) * step_size);
    values
        .take_while(|&value| value <= input.bounds.1)
        .map(|value| GridMark { value, step_size })
        .collect()
}

/// Makes a plot always fit its data, since the data keeps changing.
pub fn fixed(plot: Plot<'_>) -> Plot<'_> {
    plot.allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(EDGE)
        .grid_spacing(GRID_GAP..=120.0)
        .x_grid_spacer(|input| round_marks(input, LABEL_GAPS[0]))
        .y_grid_spacer(|input| round_marks(input, LABEL_GAPS[1]))
        .y_axis_min_width(36.0)
}
