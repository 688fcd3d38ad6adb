//! The ways into the workbench: a file, something built in, something new, or a draft.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::document::Document;
use super::drafts::{Draft, DraftOf};
use super::edits;
use super::lab::Lab;
use super::playtest;
use super::save_dialogs::SaveDialogs;
use super::state::{Tab, Workbench};
use super::storage::{Storage, check_editable};
use super::trial_level::TrialLevel;
use crate::battle::Save;
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::lab::{Experiment, LabFile};
use crate::level::{Layer, Node, Override, Source, printable};
use crate::share::Contents;

#[derive(Default)]
pub struct EditRequest {
    /// A file, a link, or the name of a built-in level or pack.
    pub path: PathBuf,
    pub layers: Vec<Layer>,
    pub changes: Vec<Override>,
    /// The level that a pack is to be tried on.
    pub trial_level: Option<PathBuf>,
    pub start: EditStart,
}

/// What the workbench shows first.
#[derive(Clone, Default)]
pub enum EditStart {
    #[default]
    Map,
    /// The battle of this save, replayed under the edited level.
    Replay(Source),
    /// The lab, running this experiment.
    Question(Box<Experiment>),
    /// The lab, with this variant or result added to it.
    LabFile(Box<LabFile>),
}

/// Returns the level or pack in a link or a share file, and what else the link asks for.
fn read_link(argument: &Path) -> Result<(Node, EditStart), Box<dyn Error>> {
    Ok(match Contents::open(argument)? {
        Contents::Question(experiment) => (
            experiment.subject.document().clone(),
            EditStart::Question(experiment),
        ),
        Contents::Replay(source) => (
            sharing::document_of(Save::read(&source)?.battle.level()),
            EditStart::Replay(source),
        ),
        Contents::File(source) | Contents::BuiltIn { source, .. } => {
            let node = source.parse()?;
            check_editable(&source.label, &node)?;
            (node, EditStart::Map)
        }
    })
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
        self.prepare(storage, node)
    }

    /// Opens a link or a share file as something that has yet to be saved.
    fn read_shared(&self, shared: &Shared) -> Result<(Document, Storage, EditStart), String> {
        let (node, start) = read_link(&self.path).map_err(|error| error.to_string())?;
        let storage = Storage::unsaved(&shared.egui, &shared.folders, &printable(&node.name()));
        let (document, storage) = self.prepare(storage, Some(node))?;
        Ok((document, storage, start))
    }

    fn prepare(&self, storage: Storage, node: Option<Node>) -> Result<(Document, Storage), String> {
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
        let is_new = Contents::is_shared(&request.path);
        let read = match is_new {
            true => request.read_shared(shared),
            false => (request.read(shared))
                .map(|(document, storage)| (document, storage, EditStart::Map)),
        };
        let Some((document, storage, start_of_link)) = shared.report(read) else {
            return;
        };
        let draft = storage.draft_left_behind();
        let mut workbench = Self {
            is_new,
            ..Self::new(shared, document, storage, draft)
        };
        let start = match &request.start {
            EditStart::Map => start_of_link,
            start => start.clone(),
        };
        workbench.start_with(start, shared);
        shared.open(workbench);
    }

    fn start_with(&mut self, start: EditStart, shared: &mut Shared) {
        match start {
            EditStart::Map => {}
            EditStart::Replay(source) => {
                if let Some(save) = shared.report(Save::read(&source)) {
                    self.inspector.open = false;
                    playtest::open_testers_battle(shared, save, Vec::new());
                }
            }
            EditStart::Question(experiment) => {
                self.lab.start(&shared.egui, *experiment);
                shared.go(Tab::Lab);
            }
            EditStart::LabFile(file) => {
                shared.report(self.lab.import(*file));
                shared.go(Tab::Lab);
            }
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
            testers: Default::default(),
            problem_bar: Default::default(),
            undo: Default::default(),
        }
    }
}
