//! The level being edited: its RON tree, what that reads as, and the way back from every edit.

use std::sync::Arc;

use crate::battle::Board;
use crate::level::{Level, Node, Override, Problem};

pub struct Document {
    pub node: Node,
    /// As much of the level as can be read, for the editor to show.
    pub draft: Arc<Board>,
    pub problems: Vec<Problem>,
    /// The last version with no problems.
    pub good: Option<Arc<Level>>,
    /// The first, which the lab offers as a variant.
    pub first_good: Option<Node>,
    /// Changes with every edit.
    pub revision: u64,
    saved: Node,
    dirty: bool,
    undo: Vec<Node>,
    redo: Vec<Node>,
    /// Names the drag or the typing that the last edit was part of.
    stroke: Option<String>,
}

fn read(node: &Node) -> (Arc<Board>, Vec<Problem>) {
    let (level, problems) = Level::read(node);
    (Arc::new(Board::new(level.into())), problems)
}

impl Document {
    const DEPTH: usize = 200;

    pub fn new(node: Node) -> Self {
        let (draft, problems) = read(&node);
        let good = problems.is_empty().then(|| draft.level().clone());
        let saved = node.clone();
        Self {
            first_good: good.as_ref().map(|_| node.clone()),
            node,
            draft,
            problems,
            good,
            revision: 0,
            saved,
            dirty: false,
            undo: Vec::new(),
            redo: Vec::new(),
            stroke: None,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.draft.level()
    }

    /// Edits running with the same `stroke` are undone as one.
    pub fn edit(&mut self, stroke: Option<&str>, change: impl FnOnce(&mut Node)) {
        let before = self.node.clone();
        change(&mut self.node);
        if self.node == before {
            return;
        }
        if stroke.is_none() || self.stroke.as_deref() != stroke {
            self.undo
                .drain(..self.undo.len().saturating_sub(Self::DEPTH));
            self.undo.push(before);
        }
        self.stroke = stroke.map(String::from);
        self.redo.clear();
        self.reread();
    }

    /// As one edit, or not at all.
    pub fn apply(&mut self, changes: &[Override]) -> Result<(), String> {
        let mut changed = self.node.clone();
        for change in changes {
            change
                .apply(&mut changed)
                .map_err(|problem| format!("--set {change}: {}", problem.cause))?;
        }
        self.edit(None, |node| *node = changed);
        Ok(())
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    fn reread(&mut self) {
        (self.draft, self.problems) = read(&self.node);
        if self.problems.is_empty()
            && self
                .good
                .as_ref()
                .is_none_or(|good| good != self.draft.level())
        {
            self.good = Some(self.draft.level().clone());
        }
        if self.first_good.is_none() && self.problems.is_empty() {
            self.first_good = Some(self.node.clone());
        }
        self.dirty = self.node != self.saved;
        self.revision += 1;
    }

    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// Takes in what the file now holds. The version that it replaces can be had back with undo.
    pub fn match_file(&mut self, node: Node) {
        self.saved = node.clone();
        self.edit(None, |old| *old = node);
        self.dirty = false;
    }

    /// The file now holds this level, though in tidier form.
    pub fn mark_saved(&mut self) {
        self.saved = self.node.clone();
        self.dirty = false;
        self.revision += 1;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let left = self.undo.pop().map(|earlier| self.go_to(earlier));
        self.redo.extend(left);
    }

    pub fn redo(&mut self) {
        let left = self.redo.pop().map(|later| self.go_to(later));
        self.undo.extend(left);
    }

    /// Returns the version that was left.
    fn go_to(&mut self, version: Node) -> Node {
        let left = std::mem::replace(&mut self.node, version);
        self.end_stroke();
        self.reread();
        left
    }
}
