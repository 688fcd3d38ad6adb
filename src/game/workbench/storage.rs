//! The file of the level or pack: watching it, writing it, and keeping a draft in case of a crash.

use std::path::{Path, PathBuf};

use twox_hash::XxHash64;

use super::document::Document;
use super::drafts::{Draft, DraftFile, DraftOf};
use super::watch::Watch;
use crate::files;
use crate::game::egui::Context;
use crate::game::folders::{Folders, file_name, store, unused_path};
use crate::level::{Format, Node, Pack, Source, sheet};

pub struct Storage {
    /// This is `None` for a new or built-in level that has yet to be saved.
    pub path: Option<PathBuf>,
    /// What is wrong with the file as it is on disk.
    pub errors: Option<String>,
    /// The file's new contents, if it was changed elsewhere while there were unsaved edits here.
    pub external_change: Option<Source>,
    /// Whether the file existed and has since been removed.
    pub gone: bool,
    /// What to call the level until it has a path.
    label: String,
    /// The text that was last read from or written to `path`.
    known: Option<String>,
    is_built_in: bool,
    drafts: PathBuf,
    draft: Option<DraftFile>,
    /// The document's revision when the draft was last brought up to date.
    drafted: u64,
    ctx: Context,
    watch: Option<Watch>,
}

/// A reason to ask before writing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OverwriteRisk {
    ChangedOnDisk,
    AnotherFile,
    LosesComments,
    /// The file on disk loads, but the text that would replace it does not.
    BreaksIt,
}

/// Returns what keeps a level or a pack from loading, worded for the designer.
fn problems_in(source: &Source) -> Option<String> {
    let problems = match source.parse() {
        Ok(node) if Pack::is_in(&node) => Pack::read(source.clone()).err(),
        _ => source.load(&[]).err(),
    };
    problems.map(|problems| problems.to_string())
}

pub fn check_editable(name: &str, document: &Node) -> Result<(), String> {
    match Format::of(document) {
        Some(other @ (Format::Squad | Format::Voyage)) => Err(format!(
            "{name} is a {}, and the workbench edits only levels and packs.",
            other.noun()
        )),
        _ => Ok(()),
    }
}

impl Storage {
    pub fn unsaved(ctx: &Context, folders: &Folders, label: &str) -> Self {
        Self {
            path: None,
            errors: None,
            external_change: None,
            label: label.into(),
            known: None,
            is_built_in: false,
            drafts: folders.drafts(),
            draft: None,
            drafted: 0,
            ctx: ctx.clone(),
            watch: None,
            gone: false,
        }
    }

    /// Opens a file. It also returns the level's tree, unless there is no file yet or the file is not RON.
    pub fn open(
        ctx: &Context,
        folders: &Folders,
        path: &Path,
    ) -> Result<(Self, Option<Node>), String> {
        let mut storage = Self::unsaved(ctx, folders, &file_name(path));
        let mut built_in = Source::built_in().chain(Pack::built_in_sources());
        if let Some(source) =
            built_in.find(|source| Path::new(&source.label) == path && !files::is_file(path))
        {
            storage.is_built_in = true;
            return Ok((storage, source.parse().ok()));
        }
        storage.attach(path)?;
        if !files::exists(path) {
            return Ok((storage, None));
        }
        let source = Source::read(path).map_err(|error| error.to_string())?;
        if source.is_save() {
            return Err(format!(
                "{} is a save. To step through it, choose Load and then Review.",
                source.label
            ));
        }
        let node = storage.take_in(source);
        if let Some(node) = &node {
            check_editable(&storage.name(), node)?;
        }
        Ok((storage, node))
    }

    fn attach(&mut self, path: &Path) -> Result<(), String> {
        let path = files::canonical(path)
            .or_else(|_| files::absolute(path))
            .map_err(|error| format!("Cannot use that path: {error}"))?;
        self.watch = Some(Watch::new(&self.ctx, path.clone()));
        self.path = Some(path);
        self.errors = None;
        self.gone = false;
        Ok(())
    }

    pub fn name(&self) -> String {
        self.path
            .as_deref()
            .map_or_else(|| self.label.clone(), file_name)
    }

    /// Notes a file's problems, and returns its tree if the file is RON at all.
    fn take_in(&mut self, source: Source) -> Option<Node> {
        self.errors = problems_in(&source);
        let node = source.parse().ok()?;
        self.known = Some(source.text);
        Some(node)
    }

    pub fn follow_file(&mut self, document: &mut Document) {
        // Once the problems have been mended here, the list of the file's own problems is out of date.
        if document.is_dirty()
            && document.problems.is_empty()
            && self.errors.is_some()
            && !self.changed_on_disk()
        {
            self.errors = None;
        }
        let has_changed = self.watch.as_ref().is_some_and(Watch::take_change);
        let Some(path) = self.path.as_ref().filter(|_| has_changed) else {
            return;
        };
        self.gone = !files::is_file(path);
        if self.gone {
            return;
        }
        match Source::read(path) {
            Err(error) => self.errors = Some(error.to_string()),
            Ok(source) if self.known.as_ref() == Some(&source.text) => {
                self.take_in(source);
            }
            Ok(source) if document.is_dirty() => self.external_change = Some(source),
            Ok(source) => self.reload(source, document),
        }
    }

    pub fn reload(&mut self, source: Source, document: &mut Document) {
        if let Some(node) = self.take_in(source) {
            document.match_file(node);
        }
    }

    fn changed_on_disk(&self) -> bool {
        self.path.as_ref().is_some_and(|path| {
            files::is_file(path) && Source::read(path).ok().map(|source| source.text) != self.known
        })
    }

    pub fn text(document: &Document) -> String {
        let mut node = document.node.clone();
        sheet::tidy(&mut node);
        node.to_ron()
    }

    /// Returns the file's text, or what that will be once the edits are saved.
    pub fn current_text(&self, document: &Document) -> String {
        self.known
            .clone()
            .filter(|_| !document.is_dirty())
            .unwrap_or_else(|| Self::text(document))
    }

    pub fn overwrite_risk(&self, path: &Path, document: &Document) -> Option<OverwriteRisk> {
        let comments = |text: &str| text.matches("//").count() + text.matches("/*").count();
        match files::canonical(path) {
            Err(_) => None,
            Ok(path)
                if self
                    .path
                    .as_ref()
                    .and_then(|own| files::canonical(own).ok())
                    .as_ref()
                    != Some(&path) =>
            {
                Some(OverwriteRisk::AnotherFile)
            }
            Ok(_) if self.changed_on_disk() => Some(OverwriteRisk::ChangedOnDisk),
            Ok(_) => {
                let old = self.known.as_ref()?;
                if comments(old) > comments(&Self::text(document)) {
                    return Some(OverwriteRisk::LosesComments);
                }
                let did_load = || {
                    Node::parse(old).is_ok_and(|old| document.trial_level.read(&old).1.is_empty())
                };
                (!document.problems.is_empty() && did_load()).then_some(OverwriteRisk::BreaksIt)
            }
        }
    }

    /// Saves the document. If overwriting is risky, the old file is first copied beside it, and the copy's path is
    /// returned.
    pub fn save(
        &mut self,
        path: &Path,
        document: &mut Document,
    ) -> Result<Option<PathBuf>, String> {
        let text = Self::text(document);
        if text.len() > Source::MAX_BYTES {
            return Err(
                "The level would be past the limit of 1 MiB, so it could not be opened again."
                    .into(),
            );
        }
        let beside = |_| {
            unused_path(
                path.parent().unwrap_or(Path::new("")),
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                "ron.orig",
            )
        };
        let kept = self.overwrite_risk(path, document).map(beside);
        if let Some(kept) = &kept {
            files::copy(path, kept)
                .map_err(|error| format!("Cannot keep a copy of {}: {error}", path.display()))?;
        }
        store(path, &text)?;
        self.discard_draft();
        self.attach(path)?;
        self.known = Some(text);
        self.external_change = None;
        document.mark_saved();
        Ok(kept)
    }

    /// Returns the name under which this level's data is kept in the data folder.
    pub fn key(&self) -> String {
        let identity = self.path.as_ref().map_or(self.label.as_bytes(), |path| {
            path.as_os_str().as_encoded_bytes()
        });
        format!("{:016x}", XxHash64::oneshot(0, identity))
    }

    pub fn keep_draft(&mut self, document: &Document) -> Result<(), String> {
        if std::mem::replace(&mut self.drafted, document.revision) == document.revision {
            return Ok(());
        }
        if !document.is_dirty() {
            self.discard_draft();
            return Ok(());
        }
        let of = match &self.path {
            Some(path) => DraftOf::Path(path.clone()),
            None if self.is_built_in => DraftOf::Path(self.label.clone().into()),
            None => DraftOf::New(self.label.clone()),
        };
        let (key, base) = (self.key(), self.hash_of_file());
        let file = self
            .draft
            .get_or_insert_with(|| DraftFile::new(&self.drafts, &key));
        file.write(&base, &of, &document.node)
    }

    fn hash_of_file(&self) -> String {
        let text = self.known.as_deref().unwrap_or("");
        format!("{:016x}", XxHash64::oneshot(0, text.as_bytes()))
    }

    /// Returns the latest edits to this level that a crash left unsaved.
    pub fn draft_left_behind(&self) -> Option<Draft> {
        let mut drafts = Draft::all(&self.drafts).into_iter();
        drafts.find(|draft| file_name(&draft.path).starts_with(&self.key()))
    }

    /// Recovers a draft. If the file has changed since the draft was made, saving must ask first.
    pub fn recover(&mut self, draft: &Draft, document: &mut Document) {
        if draft.base != self.hash_of_file() {
            self.known = None;
        }
        self.discard_draft();
        self.draft = DraftFile::take_over(&draft.path);
        document.edit(None, |node| node.clone_from(&draft.node));
    }

    pub fn discard_draft(&mut self) {
        if let Some(file) = self.draft.take() {
            file.delete();
        }
    }
}
