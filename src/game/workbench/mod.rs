//! The designer's workbench: edit a level, play it, plot it, measure it and save it.

mod brush;
pub mod curves;
pub mod dice_plot;
pub mod document;
pub mod drafts;
mod editor;
mod edits;
mod fields;
mod formula_field;
mod goals;
mod house_rules;
mod inspector;
pub mod lab;
pub mod level_version;
mod opening;
mod pack_tools;
mod parameters;
mod playtest;
mod plot;
mod problem_bar;
pub mod range;
pub mod range_conditions;
pub mod recording;
mod region;
mod rule_form;
mod save_dialogs;
mod shapes;
pub mod solving;
mod state;
mod storage;
pub mod testers;
mod tool_bar;
mod trial_level;
mod triggers;
mod undo;
mod watch;

use bevy::prelude::*;
use strum::IntoEnumIterator;

pub use self::opening::{EditRequest, EditStart};
use self::save_dialogs::ExitTarget;
pub use self::state::{Tab, Workbench};
use super::board::{BoardCamera, BoardSpace};
use super::commands::Command;
use super::egui::{Align, CentralPanel, Label, Layout, Panel, RichText, Ui};
use super::frame::{Egui, Phase, RootUi, WindowTitle};
use super::play::timeline::TimelinePanel;
use super::play::{LocalBattle, Session};
use super::shared::{Action, Shared};
use super::sharing;
use super::states::{Screen, keep_while_open};
use super::theme;
use crate::battle::words;
use crate::level::Source;
use crate::share::Link;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Workbench);
    let tabs = (
        editor::show.run_if(in_state(Tab::Map)),
        (playtest::follow_level, playtest::banner)
            .chain()
            .run_if(in_state(Tab::Playtest)),
        show_range.run_if(in_state(Tab::Range)),
        show_lab.run_if(in_state(Tab::Lab)),
        show_testers.run_if(in_state(Tab::Testers)),
    );
    app.add_sub_state::<Tab>()
        .add_plugins((
            keep_while_open::<Workbench>,
            editor::plugin,
            playtest::plugin,
            recording::plugin,
            lab::heat_overlay::plugin,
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
            (keep_results, show_common_panels, tabs)
                .chain()
                .run_if(is_open())
                .before(TimelinePanel)
                .in_set(Phase::ScreenPanels),
        )
        .add_systems(
            Update,
            (store_draft, name_window)
                .run_if(is_open())
                .in_set(Phase::Store),
        );
}

impl Workbench {
    /// Runs an action that leaves the workbench, after asking about any unsaved edits.
    pub fn leave_by(&mut self, action: Action) {
        self.save_dialogs
            .leave(ExitTarget::Elsewhere(action), &self.document);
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
        for tab in Tab::iter() {
            let button =
                ui.selectable_value(&mut chosen, tab, RichText::new(tab.to_string()).size(16.0));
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
        // The fields are hidden in a playtest, because a battle needs the room. So do the testers' results.
        if chosen != before {
            self.inspector.open = !matches!(chosen, Tab::Playtest | Tab::Testers);
            shared.go(chosen);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Close").clicked() {
                leave(shared, ExitTarget::ToMenu);
            }
            self.save_dialogs
                .buttons(ui, shared, &mut self.storage, &mut self.document);
            ui.separator();
            // In a playtest the undo key takes back an order instead.
            self.undo.show(ui, shared, &mut self.document, before != Tab::Playtest);
            ui.toggle_value(&mut self.inspector.open, "Fields")
                .on_hover_text("Show or hide the rules, catalogue and combatants.");
            let hint = "Save this level's rules, house rules and catalogue entries as a pack for other levels.";
            if !self.document.is_pack() && ui.button("Export pack").on_hover_text(hint).clicked() {
                pack_tools::export(shared, &self.document);
            }
            let hint = format!("Share this {} as it is now.", self.document.noun());
            if ui.button("Share").on_hover_text(hint).clicked() {
                let text = self.storage.current_text(&self.document);
                let source = Source::new(&self.storage.name(), &text);
                sharing::share(shared, Link::to_document(&source));
            }
            let status = match self.undo.message(&self.document) {
                Some(message) => RichText::new(message).color(theme::ACCENT),
                None => RichText::new(self.file_name()).color(theme::DIM),
            };
            ui.add(Label::new(status).truncate());
        });
    }
}

/// Asks about the playtest and then about the edits, if either would be lost.
fn leave(shared: &mut Shared, to: ExitTarget) {
    shared.commands.queue(move |world: &mut World| {
        recording::drop_then(world, move |world| {
            let Workbench {
                save_dialogs,
                document,
                ..
            } = &mut *world.resource_mut();
            save_dialogs.leave(to, document);
        })
    });
}

/// Shows the questions about saving, which lie over the workbench.
fn ask(mut workbench: ResMut<Workbench>, mut shared: Shared) {
    let Workbench {
        save_dialogs,
        storage,
        document,
        ..
    } = &mut *workbench;
    storage.follow_file(document);
    save_dialogs.show(&shared.egui.clone(), &mut shared, storage, document);
    if save_dialogs.is_asking() || storage.external_change.is_some() {
        shared.input.cover();
    }
}

/// Draws the toolbar, the problem bar and the fields, which every tab has round it.
fn show_common_panels(
    mut ui: ResMut<RootUi>,
    mut workbench: ResMut<Workbench>,
    mut shared: Shared,
    tab: Res<State<Tab>>,
    playtest: Option<Res<LocalBattle>>,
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
    } else if !workbench.inspector.is_typing_a_formula(ui.ctx()) {
        // The board must not shift for a half-typed formula either. Its faults are shown beside it.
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
            let playtest = playtest.as_ref().map(|host| host.battle());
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
            .queue(|world: &mut World| playtest::open_request(world, request));
    }
}

fn show_testers(
    mut ui: ResMut<RootUi>,
    mut workbench: ResMut<Workbench>,
    mut shared: Shared,
    mut board: BoardSpace,
) {
    let Workbench {
        testers, document, ..
    } = &mut *workbench;
    if let Some((save, notes)) = testers.show(&mut ui, &mut shared, document, &mut board) {
        playtest::open_testers_battle(&mut shared, save, notes);
    }
}

fn store_draft(mut workbench: ResMut<Workbench>, mut shared: Shared, egui: Res<Egui>) {
    let Workbench {
        storage, document, ..
    } = &mut *workbench;
    if shared.input.close_requested || !egui.input(|input| input.pointer.any_down()) {
        if !egui.text_edit_focused() {
            document.end_stroke();
        }
        shared.report(storage.keep_draft(document));
    }
    if std::mem::take(&mut shared.input.close_requested) {
        leave(&mut shared, ExitTarget::Altogether);
    }
}

/// Collects the lab's results whichever tab is showing, and moves the lab's history when the level gets another file.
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

/// Puts the file's name in the window's title, with the state of the tab that is showing.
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
        Tab::Playtest => session
            .and_then(|session| Some(words::outcome(session.level(), session.view.outcome()?))),
        Tab::Lab if workbench.lab.is_running() => Some("running".into()),
        Tab::Lab => workbench
            .lab
            .shown()
            .map(|entry| words::count(entry.results.answer.games() as i64, "battle")),
        Tab::Testers => workbench.testers.state(),
        Tab::Map | Tab::Range => None,
    };
    let state = state.map_or(String::new(), |state| format!(", {state}"));
    title.0 = format!("Driftfire workbench: {}{state}", workbench.file_name());
}
