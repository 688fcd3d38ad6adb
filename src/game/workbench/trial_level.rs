//! The level that a pack is laid over while it is edited, so that it can be checked, played and measured.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use crate::battle::Board;
use crate::level::{Level, Node, Pack, Problem, Source};

pub struct TrialLevel {
    pub node: Node,
}

impl TrialLevel {
    const USUAL: &str = "reference";

    /// Opens the file at this path, or the built-in level of this name. The error is worded for the designer.
    pub fn open(path_or_name: &Path) -> Result<Self, String> {
        let source = Source::open(path_or_name).map_err(|error| error.to_string())?;
        let (_, node) = source
            .load_document(&[], &[])
            .map_err(|problems| problems.to_string())?;
        Ok(Self {
            node: node.without_origins(),
        })
    }

    pub fn usual() -> Self {
        let source = Source::built_in().find(|source| source.label == Self::USUAL);
        let node = source.and_then(|source| source.parse().ok());
        let node = node
            .expect("a test reads the built-in levels")
            .without_origins();
        Self { node }
    }

    /// Returns the level that a document is played as and, if the document is a pack, what is wrong with it.
    pub fn under<'a>(&self, document: &'a Node) -> (Cow<'a, Node>, Vec<Problem>) {
        if !Pack::is_in(document) {
            return (Cow::Borrowed(document), Vec::new());
        }
        let (pack, problems) = Pack::from_document(document);
        let mut level = self.node.clone();
        pack.apply_to(&mut level);
        (Cow::Owned(level), problems)
    }

    pub fn read(&self, document: &Node) -> (Arc<Board>, Vec<Problem>) {
        let (whole, mut problems) = self.under(document);
        let (level, found) = Level::read(&whole);
        problems.extend(found);
        (Arc::new(Board::new(level.into())), problems)
    }
}
