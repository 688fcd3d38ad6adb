//! The ways into the workbench: a file, something built in, something new, or a draft.

use std::path::PathBuf;

use super::document::Document;
use super::drafts::{Draft, DraftOf};
use super::edits;
use super::lab::Lab;
use super::save_dialogs::SaveDialogs;
use super::state::Workbench;
use super::storage::Storage;
use super::trial_level::TrialLevel;
use crate::game::shared::Shared;
use crate::level::{Layer, Node, Override};

#[derive(Default)]
pub struct EditRequest {
    /// A file, or the name of a built-in level or pack.
    pub path: PathBuf,
    pub layers: Vec<Layer>,
    pub changes: Vec<Override>,
    /// The level that a pack is to be tried on.
    pub trial_level: Option<PathBuf>,
}

impl EditRequest {
    pub fn of(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }

    fn read(&self, shared: &Shared) -> Result<(Document, Storage), String> {
        let (storage, node) = Storage::open(&shared.egui, &shared.folders, &self.path)?;
        let trial_level = self
            .trial_level
            .as_deref()
            .map(TrialLevel::open)
            .transpose()?;
        let blank = if trial_level.is_some() {
            blank_pack
        } else {
            edits::blank_level
        };
        let mut document = Document::new(node.unwrap_or_else(blank), trial_level);
        if self.trial_level.is_some() && !document.is_pack() {
            return Err(format!(
                "{} is a level, and --on is only for a pack.",
                storage.name()
            ));
        }
        for layer in &self.layers {
            let mut laid = Ok(());
            document.edit(None, |node| laid = layer.apply_to(node));
            laid.map_err(|problem| problem.cause)?;
        }
        document.apply(&self.changes)?;
        Ok((document, storage))
    }
}

fn blank_pack() -> Node {
    Node::record("Pack", [Node::text("New pack").keyed("name")])
}

impl Workbench {
    /// Goes to the workbench, or tells the designer why not.
    pub fn open(shared: &mut Shared, request: &EditRequest) {
        if let Some((document, storage)) = shared.report(request.read(shared)) {
            let draft = storage.draft_left_behind();
            shared.open(Self::new(shared, document, storage, draft));
        }
    }

    pub fn open_blank(shared: &mut Shared) {
        Self::open_new(shared, edits::blank_level(), "new level");
    }

    pub fn open_blank_trick_shot(shared: &mut Shared) {
        Self::open_new(shared, edits::blank_trick_shot(), "new trick shot");
    }

    pub fn open_blank_pack(shared: &mut Shared) {
        Self::open_new(shared, blank_pack(), "new pack");
    }

    /// Opens something new. `label` is what it is called until it is saved.
    pub fn open_new(shared: &mut Shared, node: Node, label: &str) {
        let storage = Storage::unsaved(&shared.egui, &shared.folders, label);
        let draft = storage.draft_left_behind();
        shared.open(Self {
            is_new: true,
            ..Self::new(shared, Document::new(node, None), storage, draft)
        });
    }

    /// Opens a draft. If the draft's own file cannot be opened, the draft is treated as something new.
    pub fn open_draft(shared: &mut Shared, draft: &Draft) {
        let (original, label) = match &draft.of {
            Some(DraftOf::Path(path)) => (EditRequest::of(path).read(shared).ok(), None),
            Some(DraftOf::New(label)) => (None, Some(label.as_str())),
            None => (None, None),
        };
        let is_new = original.is_none();
        let (mut document, mut storage) = original.unwrap_or_else(|| {
            let label = label.unwrap_or(draft.node.text_of("name"));
            (
                Document::never_saved(draft.node.clone()),
                Storage::unsaved(&shared.egui, &shared.folders, label),
            )
        });
        storage.recover(draft, &mut document);
        shared.open(Self {
            is_new,
            ..Self::new(shared, document, storage, None)
        });
    }

    fn new(shared: &Shared, document: Document, storage: Storage, draft: Option<Draft>) -> Self {
        Self {
            lab: Lab::new(shared.folders.lab().join(storage.key())),
            is_new: false,
            save_dialogs: SaveDialogs::new(draft, &document),
            document,
            storage,
            editor: Default::default(),
            inspector: Default::default(),
            range: Default::default(),
            problem_bar: Default::default(),
            undo: Default::default(),
        }
    }
}
