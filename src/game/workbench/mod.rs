//! The designer's workbench: edit a level, play it, plot it, measure it and save it.

mod brush;
pub mod curves;
pub mod document;
mod editor;
mod edits;
mod fields;
mod filing;
mod formula_field;
mod goals;

mod house_rules;
mod inspector;
pub mod lab;
mod playtest;
mod plot;
mod problem_bar;
mod range;
mod rule_form;
mod shapes;
mod storage;
mod watch;

use bevy::prelude::*;
use std::path::Path;

use self::document::Document;
use self::editor::Editor;
use self::filing::Filing;
use self::inspector::Inspector;
use self::lab::Lab;
use self::problem_bar::ProblemBar;
use self::range::Range;
use self::storage::Storage;
use super::board::{BoardCamera, BoardSpace};
use super::commands::Command;
use super::egui::{Align, Button, CentralPanel, Label, Layout, Panel, RichText, Ui};
use super::frame::{Egui, Phase, RootUi, WindowTitle};
use super::play::Session;
use super::play::timeline::TimelinePanel;
use super::screens::{Page, Screen, keep_while_open};
use super::shared::Shared;
use super::theme;
use crate::battle::words;
use crate::level::{Layer, Node, Override};

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Workbench)]
pub enum Tab {
    #[default]
    Map,
    Playtest,
    Range,
    Lab,
}

impl Page for Workbench {
    type State = Screen;
    const STATE: Screen = Screen::Workbench;
}

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Workbench);
    let tabs = (
        editor::show.run_if(in_state(Tab::Map)),
        (playtest::follow_level, playtest::banner)
            .chain()
            .run_if(in_state(Tab::Playtest)),
        show_range.run_if(in_state(Tab::Range)),
        show_lab.run_if(in_state(Tab::Lab)),
    );
    app.add_sub_state::<Tab>()
        .add_plugins((
            keep_while_open::<Workbench>,
            editor::plugin,
            playtest::plugin,
            lab::heat_map::plugin,
        ))
        .add_systems(OnExit(Tab::Lab), |workbench: Option<ResMut<Workbench>>| {
            if let Some(mut workbench) = workbench {
                workbench.lab.leave();
            }
        })
        .add_systems(
            OnEnter(Screen::Workbench),
            |mut camera: ResMut<BoardCamera>| *camera = default(),
        )
        .add_systems(Update, ask.run_if(is_open()).in_set(Phase::Menus))
        .add_systems(
            Update,
            (keep_results, surround, tabs)
                .chain()
                .run_if(is_open())
                .before(TimelinePanel)
                .in_set(Phase::ScreenPanels),
        )
        .add_systems(
            Update,
            (keep_safe, name_window)
                .run_if(is_open())
                .in_set(Phase::Store),
        );
}

#[derive(Resource)]
pub struct Workbench {
    pub document: Document,

    storage: Storage,
    pub filing: Filing,
    editor: Editor,
    inspector: Inspector,
    range: Range,
    pub lab: Lab,
    /// Whether it began as a new level, and has not been saved.
    is_new: bool,
    problem_bar: ProblemBar,
}

impl Workbench {
    /// Goes to the workbench, or tells the designer why not.
    pub fn open(shared: &mut Shared, path: &Path, layers: &[Layer], changes: &[Override]) {
        if let Some(workbench) = shared.report(Self::read(shared, path, layers, changes)) {
            shared.open(workbench);
        }
    }

    fn read(
        shared: &Shared,
        path: &Path,
        layers: &[Layer],
        changes: &[Override],
    ) -> Result<Self, String> {
        let (storage, node) = Storage::open(&shared.egui, &shared.folders, path)?;
        let mut document = Document::new(node.unwrap_or_else(edits::blank_level));
        for layer in layers {
            let mut laid = Ok(());
            document.edit(None, |node| laid = layer.lay_over(node));
            laid.map_err(|problem| problem.cause)?;
        }
        document.apply(changes)?;
        Ok(Self::with(shared, document, storage))
    }

    pub fn open_blank(shared: &mut Shared) {
        Self::open_new(shared, edits::blank_level(), "new level");
    }

    /// `label` is what it is called until it is saved.
    pub fn open_new(shared: &mut Shared, level: Node, label: &str) {
        let storage = Storage::unsaved(&shared.egui, &shared.folders, label);
        let new = Self::with(shared, Document::new(level), storage);
        shared.open(Self {
            is_new: true,
            ..new
        });
    }

    fn with(shared: &Shared, document: Document, storage: Storage) -> Self {
        Self {
            lab: Lab::new(shared.folders.lab().join(storage.key())),
            is_new: false,
            filing: Filing::new(&storage, &document),
            document,
            storage,

            editor: Editor::default(),
            inspector: Inspector::default(),
            range: Range::default(),

            problem_bar: ProblemBar::default(),
        }
    }

    fn file_name(&self) -> String {
        let unsaved = if self.document.is_dirty() {
            " (unsaved)"
        } else {
            ""
        };
        format!("{}{unsaved}", self.storage.name())
    }

    fn toolbar(&mut self, ui: &mut Ui, shared: &mut Shared, before: Tab) {
        let mut chosen = before;
        for (tab, label) in [
            (Tab::Map, "Map"),
            (Tab::Playtest, "Playtest"),
            (Tab::Range, "Firing range"),
            (Tab::Lab, "Lab"),
        ] {
            let button = ui.selectable_value(&mut chosen, tab, RichText::new(label).size(16.0));
            if tab == Tab::Playtest {
                button.on_hover_text(format!(
                    "{} starts a playtest, and returns from one.",
                    shared.settings.key_name(Command::Playtest)
                ));
            }
        }
        if shared.input.take(Command::Playtest) {
            chosen = if before == Tab::Playtest {
                Tab::Map
            } else {
                Tab::Playtest
            };
        }
        // A battle needs the room.
        if chosen != before {
            self.inspector.open = chosen != Tab::Playtest;
            shared.go(chosen);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.filing
                .buttons(ui, shared, &mut self.storage, &mut self.document);
            ui.separator();
            // In a playtest the undo key takes back an order instead.
            let keyed = before != Tab::Playtest;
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
}

/// The questions about saving, which lie over the workbench.
fn ask(mut workbench: ResMut<Workbench>, mut shared: Shared) {
    let Workbench {
        filing,
        storage,
        document,
        ..
    } = &mut *workbench;
    storage.follow_file(document);
    filing.show(&shared.egui.clone(), &mut shared, storage, document);
    if filing.is_asking() || storage.rival.is_some() {
        shared.input.cover();
    }
}

/// The toolbar, the problem bar and the fields, which every tab has round it.
fn surround(
    mut ui: ResMut<RootUi>,
    mut workbench: ResMut<Workbench>,
    mut shared: Shared,
    tab: Res<State<Tab>>,
    playtest: Option<Res<Session>>,
) {
    let workbench = &mut *workbench;
    Panel::top("workbench")
        .frame(theme::panel().fill(theme::SPACE))
        .show(&mut ui, |ui| {
            ui.horizontal(|ui| workbench.toolbar(ui, &mut shared, **tab));
        });
    // The board must not shift under a brush that is still down.
    let is_brushing = **tab == Tab::Map && workbench.editor.brush.is_down();
    if is_brushing || ui.input(|input| input.pointer.any_down()) {
        ui.ctx().request_repaint();
    } else {
        workbench
            .problem_bar
            .update(&workbench.storage, &workbench.document);
    }
    workbench
        .problem_bar
        .show(&mut ui, &workbench.storage, &workbench.document);
    if workbench.inspector.open {
        let panel = Panel::right("inspector")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(316.0);
        panel.show(&mut ui, |ui| {
            let playtest = playtest.as_ref().map(|session| &session.battle);
            workbench
                .inspector
                .show(ui, &mut workbench.document, &shared.folders, playtest)
        });
    }
    if **tab != Tab::Map && workbench.document.good.is_none() {
        CentralPanel::default().show(&mut ui, |ui| ui.label("Mend the level's problems first."));
    }
}

fn show_range(mut ui: ResMut<RootUi>, mut workbench: ResMut<Workbench>) {
    let Workbench {
        range,
        document,
        inspector,
        lab,
        ..
    } = &mut *workbench;
    if let Some(level) = &document.good {
        range.show(&mut ui, level, inspector, |ui| {
            lab.choose_reference(ui, document)
        });
    }
}

fn show_lab(
    mut ui: ResMut<RootUi>,
    mut workbench: ResMut<Workbench>,
    mut shared: Shared,
    mut board: BoardSpace,
) {
    let Workbench { lab, document, .. } = &mut *workbench;
    if let Some(request) = lab.show(&mut ui, &mut shared, document, &mut board) {
        shared
            .commands
            .queue(|world: &mut World| playtest::take_up(world, request));
        shared.go(Tab::Playtest);
    }
}

fn keep_safe(mut workbench: ResMut<Workbench>, mut shared: Shared, egui: Res<Egui>) {
    let Workbench {
        filing,
        storage,
        document,
        ..
    } = &mut *workbench;
    if shared.input.close_requested || !egui.input(|input| input.pointer.any_down()) {
        if !egui.text_edit_focused() {
            document.end_stroke();
        }
        shared.report(storage.keep_draft(document));
    }
    filing.listen(&mut shared, document);
}

/// A run goes on whichever tab is showing, and the lab's history follows the level to another file.
fn keep_results(mut workbench: ResMut<Workbench>, mut shared: Shared) {
    let Workbench {
        lab,
        storage,
        is_new,
        ..
    } = &mut *workbench;
    if storage.path.is_some() {
        let folder = shared.folders.lab().join(storage.key());
        shared.report(lab.move_to(folder, std::mem::take(is_new)));
    }
    shared.report(lab.collect());
}

/// The file, and how things stand on the tab that is showing.
fn name_window(
    workbench: Res<Workbench>,
    tab: Res<State<Tab>>,
    session: Option<Res<Session>>,
    mut title: ResMut<WindowTitle>,
) {
    let state = match **tab {
        _ if problem_bar::has_errors(&workbench.storage, &workbench.document) => {
            Some("has problems".into())
        }
        Tab::Playtest => session.and_then(|session| {
            Some(words::outcome(
                session.battle.level(),
                session.view.outcome()?,
            ))
        }),
        Tab::Lab if workbench.lab.is_running() => Some("running".into()),
        Tab::Lab => workbench
            .lab
            .shown()
            .map(|entry| words::count(entry.results.answer.games() as i64, "battle")),
        Tab::Map | Tab::Range => None,
    };
    let state = state.map_or(String::new(), |state| format!(", {state}"));
    title.0 = format!("Driftfire workbench: {}{state}", workbench.file_name());
}
