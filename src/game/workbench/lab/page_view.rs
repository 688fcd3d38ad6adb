//! Draws a page of results.

use super::charts;
use crate::game::egui::{Align, Grid, Label, Layout, RichText, ScrollArea, TextWrapMode, Ui};
use crate::game::theme::{ACCENT, DIM, TEXT};
use crate::game::widgets::{note, section};
use crate::lab::page::{Block, Page};
use crate::table::Table;

/// Draws a page. The battles to watch are left out, because they have buttons above the page.
pub fn show(ui: &mut Ui, page: &Page) {
    for (place, block) in page.blocks.iter().enumerate() {
        ui.push_id(place, |ui| match block {
            Block::Heading(heading) => section(ui, heading),
            Block::Finding(finding) => drop(ui.label(RichText::new(finding).size(15.0))),
            Block::Note(text) => drop(note(ui, text)),
            Block::List(items) => {
                for item in items {
                    ui.label(RichText::new(item).size(13.0).color(ACCENT));
                }
            }
            Block::Table(it) => drop(ScrollArea::horizontal().show(ui, |ui| table(ui, it))),
            Block::Chart(chart) => charts::show(ui, chart),
            Block::Replays(_) => {}
        });
    }
}

fn table(ui: &mut Ui, table: &Table) {
    ui.add_space(4.0);
    let grid = Grid::new("table")
        .striped(true)
        .spacing([16.0, 1.0])
        .min_row_height(18.0)
        .min_col_width(10.0);
    grid.show(ui, |ui| {
        let headings = table.headings.iter().map(String::as_str).collect();
        let rows = table
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| cell.as_str()).collect());
        for (place, row) in [headings].into_iter().chain(rows).enumerate() {
            let row: Vec<&str> = row;
            for (column, cell) in row.into_iter().enumerate() {
                let text =
                    RichText::new(cell)
                        .size(12.5)
                        .color(if place == 0 { DIM } else { TEXT });
                let label = Label::new(text).wrap_mode(TextWrapMode::Extend);
                if table.is_numeric(column) {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(label));
                } else {
                    ui.add(label);
                }
            }
            ui.end_row();
        }
    });
    ui.add_space(4.0);
}
