//! The designer's workbench: edit a level, play it, plot it, measure it and save it.

mod brush;
pub mod curves;
mod differences;
pub mod document;
mod editor;
mod edits;
mod fields;
mod filing;
mod goals;
mod inspector;
mod lab;
mod lab_plots;
mod lab_run;
mod problem_bar;
mod range;
mod storage;
mod watch;

use std::path::Path;
use std::sync::Arc;

use self::document::Document;
use self::editor::Editor;
use self::filing::Filing;
use self::inspector::Inspector;
use self::lab::Lab;
use self::problem_bar::ProblemBar;
use self::range::Range;
use self::storage::Storage;
use super::board::BoardCamera;
use super::commands::Command;
use super::egui::{Align, Button, CentralPanel, Context, Label, Layout, Panel, RichText, Ui};
use super::folders::Folders;
use super::play::timeline::Timeline;
use super::play::{self, Play, Session};
use super::shared::Shared;
use super::shell::Navigation;
use super::theme;
use crate::battle::{Battle, Save, Table, words};
use crate::level::{Level, Override};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Map,
    Playtest,
    Range,
    Lab,
}

pub struct Workbench {
    pub document: Document,
    pub tab: Tab,
    pub playtest: Option<Playtest>,
    storage: Storage,
    pub filing: Filing,
    camera: BoardCamera,
    editor: Editor,
    inspector: Inspector,
    range: Range,
    lab: Lab,
    problem_bar: ProblemBar,
}

pub struct Playtest {
    pub play: Play,
    pub timeline: Timeline,
    /// The last good level that it was brought up to date with.
    follows: Arc<Level>,
}

impl Workbench {
    pub fn open(
        ctx: &Context,
        folders: &Folders,
        path: &Path,
        changes: &[Override],
    ) -> Result<Self, String> {
        let (storage, node) = Storage::open(ctx, folders, path)?;
        let mut document = Document::new(node.unwrap_or_else(edits::blank_level));
        for change in changes {
            let mut applied = Ok(());
            document.edit(None, |node| applied = change.apply(node));
            applied.map_err(|problem| format!("--set {change}: {}", problem.cause))?;
        }
        Ok(Self::with(document, storage))
    }

    pub fn blank(ctx: &Context, folders: &Folders) -> Self {
        Self::with(
            Document::new(edits::blank_level()),
            Storage::unsaved(ctx, folders, "new level"),
        )
    }

    fn with(document: Document, storage: Storage) -> Self {
        Self {
            filing: Filing::new(&storage, &document),
            document,
            storage,
            tab: Tab::Map,
            playtest: None,
            camera: BoardCamera::default(),
            editor: Editor::default(),
            inspector: Inspector::default(),
            range: Range::default(),
            lab: Lab::default(),
            problem_bar: ProblemBar::default(),
        }
    }

    /// The file, and how things stand on the tab that is showing.
    pub fn title(&self) -> String {
        let result = self.playtest.as_ref().and_then(|test| {
            Some(words::outcome(
                test.play.session.battle.level(),
                test.play.session.view.outcome()?,
            ))
        });
        let state = match self.tab {
            _ if problem_bar::has_errors(&self.storage, &self.document) => {
                Some("has problems".into())
            }
            Tab::Playtest => result,
            Tab::Lab => self
                .lab
                .run
                .as_ref()
                .map(|run| words::count(run.findings.games() as i64, "battle")),
            Tab::Map | Tab::Range => None,
        };
        self.file_name() + &state.map_or(String::new(), |state| format!(", {state}"))
    }

    fn file_name(&self) -> String {
        let unsaved = if self.document.is_dirty() {
            " (unsaved)"
        } else {
            ""
        };
        format!("{}{unsaved}", self.storage.name())
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Navigation> {
        self.storage.follow_file(&mut self.document);
        self.filing.listen(shared, &self.document);
        let keys = self
            .filing
            .is_asking()
            .then(|| std::mem::take(&mut shared.input));
        Panel::top("workbench")
            .frame(theme::panel().fill(theme::SPACE))
            .show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, shared)));
        // The board must not shift under a brush that is still down.
        let is_brushing = self.tab == Tab::Map && self.editor.brush.is_down();
        if !is_brushing && !ui.input(|input| input.pointer.any_down()) {
            self.problem_bar.update(&self.storage, &self.document);
        } else {
            ui.ctx().request_repaint();
        }
        self.problem_bar.show(ui, &self.storage, &self.document);
        if self.inspector.open {
            Panel::right("inspector")
                .frame(theme::panel())
                .resizable(false)
                .exact_size(316.0)
                .show(ui, |ui| {
                    self.inspector.show(ui, &mut self.document);
                });
        }
        match (self.tab, self.document.good.clone()) {
            (Tab::Map, _) => self.editor.show(
                ui,
                shared,
                &mut self.document,
                &mut self.camera,
                &mut self.inspector,
            ),
            (Tab::Playtest, Some(level)) => self.playtest(ui, shared, &level),
            (Tab::Range, Some(level)) => {
                self.range
                    .show(ui, &self.document, &level, &mut self.inspector)
            }
            (Tab::Lab, Some(level)) => {
                if let Some(save) = self
                    .lab
                    .show(ui, shared, &mut self.document, &mut self.camera)
                {
                    let mut play = Play::new(Session::new(save, true));
                    self.playtest = Some(Playtest {
                        timeline: Timeline::watching(&mut play),
                        play,
                        follows: level,
                    });
                    self.tab = Tab::Playtest;
                }
            }
            (_, None) => {
                CentralPanel::default().show(ui, |ui| ui.label("Mend the level's problems first."));
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            if !ui.ctx().text_edit_focused() {
                self.document.end_stroke();
            }
            shared.report(self.storage.keep_draft(&self.document));
        }
        if let Some(keys) = keys {
            shared.input = keys;
        }
        self.filing
            .show(ui.ctx(), shared, &mut self.storage, &mut self.document)
    }

    fn toolbar(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let before = self.tab;
        for (tab, label) in [
            (Tab::Map, "Map"),
            (Tab::Playtest, "Playtest"),
            (Tab::Range, "Firing range"),
            (Tab::Lab, "Lab"),
        ] {
            let button = ui.selectable_value(&mut self.tab, tab, RichText::new(label).size(16.0));
            if tab == Tab::Playtest {
                button.on_hover_text(format!(
                    "{} starts a playtest, and returns from one.",
                    shared.settings.key_name(Command::Playtest)
                ));
            }
        }
        if shared.input.take(Command::Playtest) {
            self.tab = if self.tab == Tab::Playtest {
                Tab::Map
            } else {
                Tab::Playtest
            };
        }
        // A battle needs the room.
        if self.tab != before {
            self.inspector.open = self.tab != Tab::Playtest;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.filing
                .buttons(ui, shared, &mut self.storage, &mut self.document);
            ui.separator();
            // In a playtest the undo key takes back an order instead.
            let keyed = self.tab != Tab::Playtest;
            if ui
                .add_enabled(self.document.can_redo(), Button::new("Redo"))
                .clicked()
                || (keyed && shared.input.take(Command::Redo))
            {
                self.document.redo();
            }
            if ui
                .add_enabled(self.document.can_undo(), Button::new("Undo edit"))
                .clicked()
                || (keyed && shared.input.take(Command::Undo))
            {
                self.document.undo();
            }
            ui.toggle_value(&mut self.inspector.open, "Fields")
                .on_hover_text("Show or hide the rules, catalogue and combatants.");
            ui.add(Label::new(RichText::new(self.file_name()).color(theme::DIM)).truncate());
        });
    }

    fn playtest(&mut self, ui: &mut Ui, shared: &mut Shared, level: &Arc<Level>) {
        let Playtest {
            play,
            timeline,
            follows,
        } = self.playtest.get_or_insert_with(|| {
            let table = Table {
                any_undo: true,
                ..Table::default()
            };
            let play = Play::new(Session::new(
                Save {
                    battle: Battle::seeded(level.clone(), 1),
                    table,
                },
                true,
            ));
            Playtest {
                timeline: Timeline::following(&play),
                play,
                follows: level.clone(),
            }
        });
        if !Arc::ptr_eq(follows, level) {
            timeline.rebase(play, level);
            *follows = level.clone();
        }
        timeline.show(ui, shared, play, false);
        let asked = play.show(
            ui,
            shared,
            play::Layout {
                card: ui.available_width() > 1000.0,
                timeline: true,
            },
            true,
        );
        if let Some(step) = asked.moment {
            timeline.seek(play, step);
        }
    }
}
