//! Finding a level or a save to open.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::files;
use crate::game::os;
use bevy::prelude::*;
use std::time::Duration;

use super::autosave;
use super::open::open_file;
use super::save_card::SaveCard;
use super::start::BattleStart;
use super::workbench_start::WorkbenchStart;
use crate::battle::Save;
use crate::game::commands::Command;
use crate::game::egui::{Button, Context, Key, ScrollArea, TextEdit, Ui, vec2};
use crate::game::fog_warning;
use crate::game::folders::{age, file_name, listing, typed_path};
use crate::game::frame::Phase;
use crate::game::save_file::SaveKind;
use crate::game::shared::Shared;
use crate::game::states::{Dialog, Page, keep_while_open};
use crate::game::widgets::{ask, dialog, note, section, side_button};
use crate::game::workbench::{EditRequest, Workbench};
use crate::level::Source;
use crate::share::{Link, is_link};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Edit,
}

impl Page for Browser {
    type State = Dialog;
    const STATE: Dialog = Dialog::Browser;
}

pub fn plugin(app: &mut App) {
    let show = |mut browser: ResMut<Browser>, mut shared: Shared| {
        browser.show(&shared.egui.clone(), &mut shared)
    };
    app.add_plugins(keep_while_open::<Browser>).add_systems(
        Update,
        show.run_if(in_state(Dialog::Browser))
            .in_set(Phase::Dialogs),
    );
}

#[derive(Resource)]
pub struct Browser {
    purpose: Purpose,
    pub folder: PathBuf,
    entries: Arc<[Entry]>,
    /// Whether the saves have begun to be read.
    reading: bool,
    question: Option<BrowserConfirmation>,
    typed: String,
    /// This is made when it is first shown.
    workbench_start: Option<WorkbenchStart>,
}

struct Entry {
    path: PathBuf,
    /// How old the file is, in words. It is `None` for a folder.
    age: Option<String>,
    /// This is filled in for a save, once the save has been read.
    card: OnceLock<Result<SaveCard, String>>,
}

/// Something that is done to a save only after the player has confirmed it.
enum BrowserConfirmation {
    LiftFog(PathBuf),
    Delete(PathBuf),
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

fn review(path: &Path, shared: &mut Shared) {
    if let Some(source) = shared.report(Source::read(path))
        && let Some(save) = shared.report(Save::read(&source))
    {
        shared.open(BattleStart::Review(save));
    }
}

impl Browser {
    const MOST_ENTRIES: usize = 500;

    pub fn new(purpose: Purpose, folder: PathBuf) -> Self {
        let is_ours = |path: &Path| {
            let is_played =
                has_extension(path, "save") || has_extension(path, SaveKind::Voyage.extension());
            has_extension(path, "ron")
                || has_extension(path, Link::FILE_EXTENSION)
                || (is_played && purpose == Purpose::Play)
        };
        let mut paths = listing(&folder);
        paths.retain(|path| files::is_folder(path) || (files::is_file(path) && is_ours(path)));
        // Folders come first, and then files with the newest first.
        paths.sort_by_cached_key(|path| files::modified(path).map(std::cmp::Reverse));
        let entry = |path: PathBuf| Entry {
            age: age(&path),
            path,
            card: OnceLock::new(),
        };
        let entries = paths
            .into_iter()
            .take(Self::MOST_ENTRIES)
            .map(entry)
            .collect();
        Self {
            purpose,
            folder,
            entries,
            reading: false,
            question: None,
            typed: String::new(),
            workbench_start: None,
        }
    }

    /// Reads the saves one by one in the background, for as long as this list is on show.
    fn read_saves(&self, ctx: &Context) {
        let ctx = ctx.clone();
        let entries = self.entries.clone();
        let is_unread = |entry: &&Entry| {
            entry.age.is_some() && has_extension(&entry.path, "save") && entry.card.get().is_none()
        };
        os::repeat(Duration::ZERO, move || {
            let is_on_show = Arc::strong_count(&entries) > 1;
            let Some(entry) = entries.iter().find(is_unread).filter(|_| is_on_show) else {
                return false;
            };
            entry.card.get_or_init(|| SaveCard::read(&ctx, &entry.path));
            ctx.request_repaint();
            true
        });
    }

    fn answer(&mut self, ctx: &Context, shared: &mut Shared) {
        let Some(question) = &self.question else {
            return;
        };
        let (title, text, yes) = match question {
            BrowserConfirmation::LiftFog(_) => (
                fog_warning::TITLE,
                fog_warning::REVIEW_TEXT,
                fog_warning::REVIEW_ANSWER,
            ),
            BrowserConfirmation::Delete(_) => (
                "Delete this save?",
                "It cannot be brought back.",
                "Delete it",
            ),
        };
        let answer = ask(ctx, title, text, &[yes, "Cancel"]);
        let Some(answer) = answer.or(shared.input.take(Command::Cancel).then_some(1)) else {
            return;
        };
        match self.question.take().filter(|_| answer == 0) {
            Some(BrowserConfirmation::LiftFog(path)) => review(&path, shared),
            Some(BrowserConfirmation::Delete(path)) => {
                shared.report(files::remove(&path));
                *self = Self::new(self.purpose, self.folder.clone());
            }
            None => {}
        }
    }

    fn show(&mut self, ctx: &Context, shared: &mut Shared) {
        if !std::mem::replace(&mut self.reading, true) {
            self.read_saves(ctx);
        }
        if self.question.is_some() {
            return self.answer(ctx, shared);
        }
        let height = if self.purpose == Purpose::Play {
            400.0
        } else {
            170.0
        };
        let title = if self.purpose == Purpose::Play {
            "Open a save or a level"
        } else {
            "Workbench"
        };
        let mut picked = None;

        dialog(ctx, title, 620.0, |ui| {
            if self.purpose == Purpose::Edit {
                self.workbench_start
                    .get_or_insert_with(|| WorkbenchStart::new(&shared.folders))
                    .show(ui, shared);
                section(ui, "Or open a file");
            }
            note(ui, self.folder.display().to_string());
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show(ui, |ui| {
                    self.files(ui, shared, &mut picked);
                });
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let field = ui.add(
                    TextEdit::singleline(&mut self.typed)
                        .hint_text("Type a path, or paste a link")
                        .desired_width(400.0),
                );
                let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if (side_button(ui, "Open").clicked() || entered) && !self.typed.trim().is_empty() {
                    picked = Some(match is_link(&self.typed) {
                        true => self.typed.clone().into(),
                        false => typed_path(&self.folder, &self.typed),
                    });
                }
                if side_button(ui, "Cancel").clicked() || shared.input.take(Command::Cancel) {
                    shared.go(Dialog::None);
                }
            });
            if let Some(show_files) = os::SHOW_FILES
                && side_button(ui, "Import or export…").clicked()
            {
                show_files();
            }
        });
        match (picked, self.purpose) {
            (None, _) => {}
            (Some(folder), purpose) if files::is_folder(&folder) => {
                *self = Self::new(purpose, folder)
            }
            (Some(path), Purpose::Play) => open_file(&path, shared),
            (Some(path), Purpose::Edit) => Workbench::open(shared, &EditRequest::of(path)),
        }
    }

    fn files(&mut self, ui: &mut Ui, shared: &mut Shared, picked: &mut Option<PathBuf>) {
        let width = ui.available_width() - 84.0;
        let row = |ui: &mut Ui, label: String| {
            ui.add(
                Button::new(label)
                    .right_text("")
                    .truncate()
                    .min_size(vec2(width, 24.0)),
            )
        };
        if let Some(parent) = self
            .folder
            .ancestors()
            .skip(1)
            .find(|parent| files::is_folder(parent))
            && row(ui, "Up one folder".into()).clicked()
        {
            *picked = Some(parent.into());
        }
        for Entry { path, age, card } in self.entries.iter() {
            let name = file_name(path);
            ui.horizontal(|ui| {
                let button = ui.vertical(|ui| {
                    ui.set_width(width);
                    match (age, card.get()) {
                        (None, _) => row(ui, format!("{name}/")),
                        (Some(age), None) => row(ui, format!("{name} · {age}")),
                        (Some(age), Some(Err(cause))) => {
                            row(ui, format!("{name} · {age} · cannot be opened"))
                                .on_hover_text(cause)
                        }
                        (Some(age), Some(Ok(card))) => {
                            let verb = if autosave::is_autosave(&shared.folders, path) {
                                "autosaved"
                            } else {
                                "saved"
                            };
                            card.button(ui, &format!("{verb} {age}"), width)
                                .on_hover_text(name)
                        }
                    }
                });
                if button.inner.clicked() {
                    *picked = Some(path.clone());
                }
                let Some(Ok(card)) = card.get() else { return };
                ui.vertical(|ui| {
                    let small = |label| Button::new(label).min_size(vec2(64.0, 28.0));
                    let hint = "Step through it on the timeline, with nothing hidden.";
                    if ui.add(small("Review")).on_hover_text(hint).clicked() {
                        if card.has_secrets {
                            self.question = Some(BrowserConfirmation::LiftFog(path.clone()));
                        } else {
                            review(path, shared);
                        }
                    }
                    if ui.add(small("Delete")).clicked() {
                        self.question = Some(BrowserConfirmation::Delete(path.clone()));
                    }
                });
            });
        }
        if self.entries.is_empty() {
            note(ui, "Nothing to open in this folder.");
        }
    }
}
