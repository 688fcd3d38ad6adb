//! The level being edited: its RON tree, what that reads as, and the way back from every edit.

use std::sync::Arc;

use crate::battle::Board;
use crate::level::{Level, Node, Problem, Shape, sheet};
use crate::rules::field::CatalogueSection;

pub struct Document {
    pub node: Node,
    /// As much of the level as can be read, for the editor to show.
    pub draft: Arc<Board>,
    pub problems: Vec<Problem>,
    /// The last version with no problems.
    pub good: Option<Arc<Level>>,
    /// What the lab and the firing range compare the level with.
    pub baseline: Option<Arc<Level>>,
    /// Changes with every edit.
    pub revision: u64,
    baseline_node: Node,
    saved: Node,
    dirty: bool,
    undo: Vec<Version>,
    redo: Vec<Version>,
    /// Names the drag or the typing that the last edit was part of.
    stroke: Option<String>,
}

/// The level's tree, with the baseline's tree and level as they then were.
struct Version {
    node: Node,
    baseline_node: Node,
    baseline: Option<Arc<Level>>,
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
        let baseline = good.clone();
        Self {
            baseline_node: node.clone(),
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
            self.undo.push(Version {
                node: before,
                baseline_node: self.baseline_node.clone(),
                baseline: self.baseline.clone(),
            });
        }
        self.stroke = stroke.map(String::from);
        self.redo.clear();
        self.reread();
    }

    /// An edit to the map or to who is on it, which is made to the baseline as well.
    pub fn build(&mut self, stroke: Option<&str>, change: impl FnOnce(&mut Node)) {
        let revision = self.revision;
        self.edit(stroke, change);
        if self.revision != revision {
            let old = std::mem::take(&mut self.baseline_node);
            self.rebuild_baseline(&old);
        }
    }

    /// Makes the baseline this level as it is, but with the rules, house rules and catalogue of `old`.
    /// Entries that only this level has are kept, since its combatants may need them.
    fn rebuild_baseline(&mut self, old: &Node) {
        let mut node = self.node.clone();
        node.put(old.get("rules").cloned().unwrap_or_default().keyed("rules"));
        for key in ["parameters", "house_rules"] {
            node.put(Node::group(Shape::Map, old.list(key).to_vec()).keyed(key));
        }
        for shelf in CatalogueSection::ALL {
            let entries = node.entry(shelf.key(), Shape::Map);
            entries
                .items
                .retain(|entry| !sheet::is_built_in(shelf, &entry.key));
            for entry in old.list(shelf.key()).iter() {
                entries.put(entry.clone());
            }
        }
        let (board, problems) = read(&node);
        self.baseline = if problems.is_empty() {
            Some(board.level().clone())
        } else {
            self.good.clone()
        };
        self.baseline_node = node;
    }

    /// Compares with the default rules and the built-in catalogue.
    pub fn reset_baseline(&mut self) {
        self.rebuild_baseline(&Node::default());
    }

    pub fn pin_baseline(&mut self) {
        self.baseline = self.good.clone();
        self.baseline_node = self.node.clone();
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
        if self.baseline.is_none() {
            self.pin_baseline();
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
    fn go_to(&mut self, version: Version) -> Version {
        use std::mem::replace;
        let left = Version {
            node: replace(&mut self.node, version.node),
            baseline_node: replace(&mut self.baseline_node, version.baseline_node),
            baseline: replace(&mut self.baseline, version.baseline),
        };
        self.end_stroke();
        self.reread();
        left
    }
}
