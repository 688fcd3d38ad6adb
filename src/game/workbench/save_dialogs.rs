//! Saving and closing, and the questions that keep either from losing work.

use std::path::PathBuf;

use super::document::Document;
use super::drafts::Draft;
use super::storage::{OverwriteRisk, Storage};
use crate::files;
use crate::game::commands::Command;
use crate::game::egui::{Context, Key, TextEdit, Ui};
use crate::game::folders::{file_name, typed_path, unused_path};
use crate::game::shared::{Action, Shared};
use crate::game::states::Screen;
use crate::game::widgets::{ask, dialog, leading, main_button, note, side_button};

enum SaveQuestion {
    Recover(Box<Draft>),
    SaveAs(String),
    Overwrite(PathBuf, OverwriteRisk),
    Unsaved,
}

pub enum ExitTarget {
    ToMenu,
    /// Leaves by running this action.
    Elsewhere(Action),
    Altogether,
}

pub struct SaveDialogs {
    question: Option<SaveQuestion>,
    /// This is set from when closing is asked for until it happens or is cancelled.
    leaving: Option<ExitTarget>,
    /// This is set for one frame, in which the field that is being typed in commits its value.
    is_about_to_save: bool,
}

impl SaveDialogs {
    /// Starts by offering to recover `draft`, unless the document already has everything in it.
    pub fn new(draft: Option<Draft>, document: &Document) -> Self {
        let question = match draft {
            Some(draft) if draft.node == document.node => {
                draft.discard();
                None
            }
            draft => draft.map(|draft| SaveQuestion::Recover(Box::new(draft))),
        };
        Self {
            question,
            leaving: None,
            is_about_to_save: false,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Leaves, after asking about any unsaved edits.
    pub fn leave(&mut self, to: ExitTarget, document: &Document) {
        self.leaving = Some(to);
        self.question = document.is_dirty().then_some(SaveQuestion::Unsaved);
    }

    /// Draws the buttons, from right to left.
    pub fn buttons(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        storage: &mut Storage,
        document: &mut Document,
    ) {
        if ui.button("Save as…").clicked() {
            self.ask_where(shared, storage, document);
        }
        if std::mem::take(&mut self.is_about_to_save) {
            self.save(shared, storage, document, storage.path.clone());
            shared.egui.request_repaint();
        }
        if ui.button("Save").on_hover_text("Ctrl+S").clicked() || shared.input.take(Command::Save) {
            self.is_about_to_save = true;
            shared.egui.memory_mut(|memory| memory.stop_text_input());
            shared.egui.request_repaint();
        }
    }

    fn ask_where(&mut self, shared: &Shared, storage: &Storage, document: &Document) {
        let name = document.node.text_of("name").to_lowercase();
        let fresh = || unused_path(&usual_folder(shared, document), &name, "ron");
        self.question = Some(SaveQuestion::SaveAs(
            storage
                .path
                .clone()
                .unwrap_or_else(fresh)
                .display()
                .to_string(),
        ));
    }

    fn save(
        &mut self,
        shared: &mut Shared,
        storage: &mut Storage,
        document: &mut Document,
        path: Option<PathBuf>,
    ) {
        let Some(path) = path else {
            return self.ask_where(shared, storage, document);
        };
        if let Err(error) = crate::files::check_replaceable(&path) {
            shared.tell(format!("Cannot write {}: {error}", path.display()));
            return self.ask_where(shared, storage, document);
        }
        match storage.overwrite_risk(&path, document) {
            Some(overwrite_risk) => {
                self.question = Some(SaveQuestion::Overwrite(path, overwrite_risk))
            }
            None => self.write(shared, storage, document, &path),
        }
    }

    fn write(
        &mut self,
        shared: &mut Shared,
        storage: &mut Storage,
        document: &mut Document,
        path: &std::path::Path,
    ) {
        self.question = None;
        match shared.report(storage.save(path, document)) {
            Some(Some(kept)) => shared.tell(format!(
                "Saved. What the file held before is in {}",
                kept.display()
            )),
            Some(None) => {}
            None => self.leaving = None,
        }
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        shared: &mut Shared,
        storage: &mut Storage,
        document: &mut Document,
    ) {
        let cancel = self.question.is_some() && shared.input.take(Command::Cancel);
        let call_off =
            |save_dialogs: &mut Self| (save_dialogs.question, save_dialogs.leaving) = (None, None);
        match &mut self.question {
            None => external_change(ctx, storage, document),
            Some(SaveQuestion::Recover(draft)) => {
                let text = format!(
                    "This {} was last closed with edits that were not saved.",
                    document.noun()
                );
                match ask(ctx, "Recover the draft?", &text, &["Recover", "Discard it"]) {
                    Some(0) => storage.recover(draft, document),
                    Some(_) => draft.discard(),
                    None => return,
                }
                self.question = None;
            }
            Some(_) if cancel => call_off(self),
            Some(SaveQuestion::SaveAs(typed)) => match ask_path(ctx, typed, document) {
                Some(true) => {
                    let path = typed_path(&usual_folder(shared, document), typed);
                    if files::is_folder(&path) {
                        shared.tell(format!(
                            "{} is a folder. Add a name for the file.",
                            path.display()
                        ));
                    } else {
                        let path = if path.extension().is_none() {
                            path.with_extension("ron")
                        } else {
                            path
                        };
                        self.save(shared, storage, document, Some(path));
                    }
                }
                Some(false) => call_off(self),
                None => {}
            },
            Some(SaveQuestion::Overwrite(path, overwrite_risk)) => {
                let why = match overwrite_risk {
                    OverwriteRisk::ChangedOnDisk => "has been changed on disk since it was read",
                    OverwriteRisk::AnotherFile => "already exists",
                    OverwriteRisk::LosesComments => {
                        "has comments that cannot be kept, such as those on something that was removed"
                    }
                    OverwriteRisk::BreaksIt => {
                        "works as it is, but will not load with your edits until their problems are mended"
                    }
                };
                let text = format!(
                    "{} {why}. If you go on, a copy of it is kept beside it.",
                    file_name(path)
                );
                let path = path.clone();
                match ask(
                    ctx,
                    "Write over the file?",
                    &text,
                    &["Write over it", "Cancel"],
                ) {
                    Some(0) => self.write(shared, storage, document, &path),
                    Some(_) => call_off(self),
                    None => {}
                }
            }
            Some(SaveQuestion::Unsaved) => match ask(
                ctx,
                "Save before closing?",
                &format!("The {} has edits that are not saved.", document.noun()),
                &["Save and close", "Discard them", "Cancel"],
            ) {
                Some(0) => self.save(shared, storage, document, storage.path.clone()),
                Some(1) => {
                    storage.discard_draft();
                    self.question = None;
                }
                Some(_) => call_off(self),
                None => {}
            },
        }
        match self.leaving.take_if(|_| self.question.is_none()) {
            Some(ExitTarget::Elsewhere(action)) => action(shared),
            Some(ExitTarget::ToMenu) => shared.go(Screen::Title),
            Some(ExitTarget::Altogether) => shared.quit(),
            None => {}
        }
    }
}

fn usual_folder(shared: &Shared, document: &Document) -> PathBuf {
    match document.is_pack() {
        true => shared.folders.packs(),
        false => shared.folders.levels(),
    }
}

/// Asks for a path. Returns `Some(true)` to save, and `Some(false)` to cancel.
fn ask_path(ctx: &Context, typed: &mut String, document: &Document) -> Option<bool> {
    dialog(
        ctx,
        &format!("Save the {} as", document.noun()),
        640.0,
        |ui| {
            let field = ui.add(
                TextEdit::singleline(typed)
                    .hint_text("A name or a path")
                    .desired_width(f32::INFINITY),
            );
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            leading(field);
            note(
                ui,
                match document.is_pack() {
                    true => {
                        "A plain name goes in your packs folder, and so is offered when you set up a battle."
                    }
                    false => {
                        "A plain name goes in your levels folder, and so into the list of battles."
                    }
                },
            );
            let (save, cancel) = ui
                .horizontal(|ui| {
                    (
                        main_button(ui, "Save here").clicked(),
                        side_button(ui, "Cancel").clicked(),
                    )
                })
                .inner;
            ((save || entered) && !typed.trim().is_empty())
                .then_some(true)
                .or(cancel.then_some(false))
        },
    )
}

/// Asks what to do when the file has changed on disk while there were unsaved edits here.
fn external_change(ctx: &Context, storage: &mut Storage, document: &mut Document) {
    if storage.external_change.is_none() {
        return;
    }
    let text = "You have unsaved edits here too. If you load the file, Undo brings yours back.";
    if let Some(answer) = ask(
        ctx,
        "The file has changed on disk",
        text,
        &["Load the file", "Keep mine"],
    ) && let Some(source) = storage.external_change.take().filter(|_| answer == 0)
    {
        storage.reload(source, document);
    }
}
