//! The level being edited: its RON tree, what that reads as, and the way back from every edit.

use std::sync::Arc;

use crate::battle::Arena;
use crate::level::{GravityField, Level, Node, Problem};

pub struct Document {
    pub node: Node,
    /// As much of the level as can be read, for the editor to show.
    pub draft: Arc<Arena>,
    pub problems: Vec<Problem>,
    /// The last version with no problems.
    pub good: Option<Arc<Level>>,
    /// What the lab and the firing range compare the level with.
    pub baseline: Option<Arc<Level>>,
    /// Changes with every edit.
    pub revision: u64,
    saved: Node,
    dirty: bool,
    undo: Vec<Node>,
    redo: Vec<Node>,
    /// Names the drag or the typing that the last edit was part of.
    stroke: Option<String>,
}

fn read(node: &Node) -> (Arc<Arena>, Vec<Problem>) {
    let (level, problems) = Level::read(node);
    let gravity = GravityField::new(&level.map, level.header.gravity, &level.zones);
    (Arc::new(Arena { level: Arc::new(level), gravity }), problems)
}

impl Document {
    const DEPTH: usize = 200;

    pub fn new(node: Node) -> Self {
        let (draft, problems) = read(&node);
        let good = problems.is_empty().then(|| draft.level.clone());
        let (saved, baseline) = (node.clone(), good.clone());
        Self {
            node,
            draft,
            problems,
            good,
            baseline,
            revision: 0,
            saved,
            dirty: false,
            undo: Vec::new(),
            redo: Vec::new(),
            stroke: None,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.draft.level
    }

    /// Edits running with the same `stroke` are undone as one.
    pub fn edit(&mut self, stroke: Option<&str>, change: impl FnOnce(&mut Node)) {
        let before = self.node.clone();
        change(&mut self.node);
        if self.node == before {
            return;
        }
        if stroke.is_none() || self.stroke.as_deref() != stroke {
            self.undo.drain(..self.undo.len().saturating_sub(Self::DEPTH));
            self.undo.push(before);
        }
        self.stroke = stroke.map(String::from);
        self.redo.clear();
        self.reread();
    }

    /// An edit to the map or to who is on it, which makes a new battle rather than a variant of the old one.
    pub fn build(&mut self, stroke: Option<&str>, change: impl FnOnce(&mut Node)) {
        let revision = self.revision;
        self.edit(stroke, change);
        if self.revision != revision {
            self.pin_baseline();
        }
    }

    pub fn pin_baseline(&mut self) {
        self.baseline.clone_from(&self.good);
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    fn reread(&mut self) {
        (self.draft, self.problems) = read(&self.node);
        if self.problems.is_empty() && self.good.as_ref().is_none_or(|good| **good != *self.draft.level) {
            self.good = Some(self.draft.level.clone());
            self.baseline.get_or_insert_with(|| self.draft.level.clone());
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
        (self.saved, self.dirty) = (self.node.clone(), false);
        self.revision += 1;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.node, earlier));
            self.end_stroke();
            self.reread();
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.node, later));
            self.reread();
        }
    }
}
