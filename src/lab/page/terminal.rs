//! Prints a page as plain text. Grids are the only charts that it draws, since the tables hold all
//! the data of the others.

use std::io::{self, Write};

use super::format::replay_table;
use super::{Block, Chart, Grid, Page};
use crate::level::printable;
use crate::table::{Table, number, text};

/// Each shade is paired with the lowest win rate, as a percentage, that it stands for.
const SHADES: [(&str, f64); 5] = [
    ("··", 0.0),
    ("░░", 30.0),
    ("▒▒", 45.0),
    ("▓▓", 55.0),
    ("██", 70.0),
];

impl Page {
    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.title.is_empty() {
            writeln!(out, "{}", self.title)?;
        }
        for line in &self.run {
            writeln!(out, "{}", printable(line))?;
        }
        let mut is_in_paragraph = false;
        for block in &self.blocks {
            let lines = match block {
                Block::Heading(heading) => {
                    is_in_paragraph = false;
                    vec![heading.to_uppercase()]
                }
                Block::Finding(line) | Block::Note(line) => vec![line.clone()],
                Block::List(items) => items
                    .iter()
                    .map(|item| format!("- {}", item.replace('\n', " ")))
                    .collect(),
                _ => Vec::new(),
            };
            for line in lines {
                if !std::mem::replace(&mut is_in_paragraph, true) {
                    writeln!(out)?;
                }
                writeln!(out, "{}", printable(&line))?;
            }
            match block {
                Block::Table(table) => table.print(out)?,
                Block::Replays(replays) => replay_table(replays).print(out)?,
                Block::Chart(Chart::Grid(grid)) => print_grid(grid, out)?,
                _ => continue,
            }
            is_in_paragraph = false;
        }
        Ok(())
    }
}

fn print_grid(grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    let Grid {
        title,
        row_axis,
        column_axis,
        ..
    } = grid;
    writeln!(
        out,
        "\n{}",
        printable(&format!(
            "{title}: {row_axis} down, and {column_axis} across"
        ))
    )?;
    let mut rows: Vec<_> = grid.rows.iter().map(|label| vec![text(label)]).collect();
    for (row, _, rate) in grid.placed() {
        let (shade, _) = SHADES
            .into_iter()
            .rfind(|&(_, from)| rate.round() >= from)
            .unwrap_or(SHADES[0]);
        rows[row].push(number(format!("{shade}{rate:3.0}")));
    }
    for row in &mut rows {
        row.resize_with(grid.columns.len() + 1, || number(""));
    }
    let headings = [String::new()]
        .into_iter()
        .chain(grid.columns.iter().cloned())
        .collect();
    Table { headings, rows }.print(out)?;
    let scale = SHADES.map(|(shade, from)| format!("{shade} from {from}%"));
    writeln!(out, "{}", scale.join("   "))
}
