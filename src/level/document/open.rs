//! Parses the text of a file into a document.

use super::node::{Node, Origin};
use super::problem::{Problem, Problems};
use super::source::{FileError, Source};

/// Explains why a file could not be opened, or why its contents are invalid.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Problems(#[from] Problems),
}

impl Source {
    pub fn parse(&self) -> Result<Node, Problems> {
        self.parse_ron()
            .map_err(|problem| Problems::new(self, vec![problem]))
    }

    fn parse_ron(&self) -> Result<Node, Problem> {
        let start = self.text.len() - self.text.trim_start().len();
        if self.text[start..].starts_with('{') {
            let cause =
                "this is JSON, and a level is written in RON: Level(version: 1, name: \"…\", …)";
            return Err(Problem::new(Origin::File(start..start + 1), cause));
        }
        Node::parse(&self.text)
    }
}
