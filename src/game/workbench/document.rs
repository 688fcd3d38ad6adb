//! The level or pack being edited: its RON tree, the level that the tree describes, and the undo history.

use std::borrow::Cow;
use std::sync::Arc;

use super::trial_level::TrialLevel;
use crate::battle::Board;
use crate::level::sheet::{Row, Subject};
use crate::level::{Level, Node, Override, Pack, Problem};

pub struct Document {
    pub node: Node,
    /// The level that a pack is laid over in order to try it. It is never changed or saved.
    pub trial_level: TrialLevel,
    /// As much of the level as can be read, for the editor to show.
    pub draft: Arc<Board>,
    pub problems: Vec<Problem>,
    /// The last version with no problems.
    pub good: Option<Arc<Level>>,
    /// The first version with no problems, as a whole level. The lab offers it as a variant.
    pub first_good: Option<Node>,
    /// This changes with every edit.
    pub revision: u64,
    saved: Node,
    dirty: bool,
    undo: Vec<Node>,
    redo: Vec<Node>,
    /// The name of the drag or the typing that the last edit was part of.
    stroke: Option<String>,
}

impl Document {
    const DEPTH: usize = 200;

    pub fn new(node: Node, trial_level: Option<TrialLevel>) -> Self {
        let trial_level = trial_level.unwrap_or_else(TrialLevel::usual);
        let (draft, problems) = trial_level.read(&node);
        let good = problems.is_empty().then(|| draft.level().clone());
        Self {
            first_good: good
                .as_ref()
                .map(|_| trial_level.under(&node).0.into_owned()),
            saved: node.clone(),
            node,
            trial_level,
            draft,
            problems,
            good,
            revision: 0,
            dirty: false,
            undo: Vec::new(),
            redo: Vec::new(),
            stroke: None,
        }
    }

    /// Makes a document for a draft of something that has no file.
    pub fn never_saved(node: Node) -> Self {
        Self {
            saved: Node::default(),
            dirty: true,
            ..Self::new(node, None)
        }
    }

    pub fn is_pack(&self) -> bool {
        Pack::is_in(&self.node)
    }

    pub fn noun(&self) -> &'static str {
        if self.is_pack() { "pack" } else { "level" }
    }

    /// Returns the level itself or, for a pack, the trial level with the pack laid over it.
    pub fn whole_level(&self) -> Cow<'_, Node> {
        self.trial_level.under(&self.node).0
    }

    pub fn try_on(&mut self, level: TrialLevel) {
        self.trial_level = level;
        self.first_good = None;
        self.reread();
    }

    pub fn rows(&self, subject: &Subject) -> Vec<Row> {
        match self.is_pack() {
            true => subject.rows_in_pack(&self.node, &self.trial_level.node),
            false => subject.rows(&self.node),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        self.draft.level()
    }

    /// Makes an edit. Consecutive edits with the same `stroke` are undone as one.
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

    /// Applies all the changes as one edit, or none of them if any fails.
    pub fn apply(&mut self, changes: &[Override]) -> Result<(), String> {
        let mut changed = self.node.clone();
        for change in changes {
            change
                .apply(&mut changed)
                .map_err(|problem| format!("--set {change}: {}", problem.cause))?;
            let faults = |pack| Pack::from_document(pack).1.len();
            if self.is_pack() && faults(&changed) > faults(&self.node) {
                return Err(format!("A pack cannot change {}.", change.path));
            }
        }
        self.edit(None, |node| *node = changed);
        Ok(())
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    fn reread(&mut self) {
        (self.draft, self.problems) = self.trial_level.read(&self.node);
        if self.problems.is_empty()
            && self
                .good
                .as_ref()
                .is_none_or(|good| good != self.draft.level())
        {
            self.good = Some(self.draft.level().clone());
        }
        if self.first_good.is_none() && self.problems.is_empty() {
            self.first_good = Some(self.whole_level().into_owned());
        }
        self.dirty = self.node != self.saved;
        self.revision += 1;
    }

    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// Replaces the document with what the file now holds. Undo brings back the version that it replaces.
    pub fn match_file(&mut self, node: Node) {
        self.saved = node.clone();
        self.edit(None, |old| *old = node);
        self.dirty = false;
    }

    /// Notes that the file now holds this level, though in a tidier form.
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

    /// Switches to another version, and returns the version that was replaced.
    fn go_to(&mut self, version: Node) -> Node {
        let left = std::mem::replace(&mut self.node, version);
        self.end_stroke();
        self.reread();
        left
    }
}
