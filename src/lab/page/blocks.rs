//! Defines a page as a list of blocks, each of which is some text, a table or a chart.

use super::chart::Chart;
use crate::lab::summary::Replay;
use crate::table::{Cell, Table};

pub struct Page {
    pub title: String,
    /// These lines describe what was run: the variants, the players and the seeds.
    pub run: Vec<String>,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    /// States one of the main results, which the reader should see first.
    Finding(String),
    Note(String),
    List(Vec<String>),
    Table(Table),
    Chart(Chart),
    /// Lists battles on the subject level that are worth replaying.
    Replays(Vec<Replay>),
}

impl Page {
    pub(super) fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub(super) fn finding(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Finding(text.into()));
    }

    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub(super) fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }

    /// Adds a table to the page, unless the table has no rows.
    pub(super) fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) {
        let table = Table::new(headings, rows);
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }
}
