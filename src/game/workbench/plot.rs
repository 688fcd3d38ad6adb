//! What the workbench's plots have in common.

use egui_plot::Plot;

use crate::game::theme::EDGE;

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
