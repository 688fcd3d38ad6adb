//! Writes tables for a terminal or a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::level::printable;

/// Holds one cell of a row. Only text cells can contain user input.
#[derive(Clone)]
pub enum Cell {
    Text(String),
    Number(String),
}

impl Cell {
    pub fn as_str(&self) -> &str {
        let (Self::Text(cell) | Self::Number(cell)) = self;
        cell
    }

    pub fn into_text(self) -> String {
        self.as_str().into()
    }
}

pub fn text(text: impl ToString) -> Cell {
    Cell::Text(printable(&text.to_string()).replace('\n', " "))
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

    /// Returns whether a column holds numbers, and so is aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows
            .first()
            .is_some_and(|row| matches!(row[column], Cell::Number(_)))
    }

    /// Prints a blank line and then the table, with text aligned left and numbers aligned right.
    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let heading = |(column, heading)| match text(heading) {
            plain if self.is_numeric(column) => number(plain.as_str()),
            plain => plain,
        };
        let headings: Vec<_> = self.headings.iter().enumerate().map(heading).collect();
        let rows = || [&headings].into_iter().chain(&self.rows);
        let width = |cell: &Cell| cell.as_str().width();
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
            // A spreadsheet would run text that starts with one of these characters as a formula.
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
