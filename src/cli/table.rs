//! Aligned tables for a terminal, and CSV for a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// A cell of a row. Only text can come from a user.
pub enum Cell {
    Text(String),
    Number(String),
}

pub fn text(text: impl ToString) -> Cell {
    Cell::Text(text.to_string())
}

pub fn number(number: impl ToString) -> Cell {
    Cell::Number(number.to_string())
}

pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(headings: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            headings: headings.iter().map(|&heading| heading.into()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Text to the left and numbers to the right, after a blank line.
    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let like_first = |(heading, first): (&String, &Cell)| {
            if let Cell::Text(_) = first {
                text(heading)
            } else {
                number(heading)
            }
        };
        let Some(first) = self.rows.first() else {
            return Ok(());
        };
        let headings: Vec<_> = self.headings.iter().zip(first).map(like_first).collect();
        let rows = || [&headings].into_iter().chain(&self.rows);
        let width = |(Cell::Text(cell) | Cell::Number(cell)): &Cell| cell.width();
        let widths: Vec<_> = (0..headings.len())
            .map(|column| rows().map(|row| width(&row[column])).max().unwrap_or(0))
            .collect();
        writeln!(out)?;
        for row in rows() {
            let cells = row.iter().zip(&widths).map(|(cell, column)| {
                let padding = " ".repeat(column - width(cell));
                match cell {
                    Cell::Text(cell) => format!("{cell}{padding}"),
                    Cell::Number(cell) => format!("{padding}{cell}"),
                }
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }

    pub fn csv(&self, out: &mut impl Write) -> io::Result<()> {
        let inert = |cell: &Cell| match cell {
            // A spreadsheet would run such a name as a formula.
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{text}")
            }
            Cell::Text(cell) | Cell::Number(cell) => cell.clone(),
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&self.headings)?;
        self.rows
            .iter()
            .try_for_each(|row| writer.write_record(row.iter().map(inert)))?;
        out.write_all(
            &writer
                .into_inner()
                .map_err(csv::IntoInnerError::into_error)?,
        )
    }
}
