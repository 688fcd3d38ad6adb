//! The title menu.

use bevy::prelude::*;

use super::autosave;
use super::backdrop::backdrop;
use super::browser::{Browser, Purpose};
use super::help::Help;
use super::open::open_file;
use super::puzzle::{PuzzleSet, TrickShotList};
use super::settings::SettingsDialog;
use super::start::PickerStart;
use super::voyage::{NewVoyage, active_voyage};
use crate::files;
use crate::game::egui::{Align2, Button, Image, Rect, RichText, Ui, UiBuilder, pos2, vec2};
use crate::game::frame::{Phase, RootUi};
use crate::game::online::MatchFile;
use crate::game::os;
use crate::game::shared::Shared;
use crate::game::states::Screen;
use crate::game::theme::{self, DIM};
use crate::game::widgets::{leading, menu_button};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (backdrop, show)
            .chain()
            .run_if(in_state(Screen::Title))
            .in_set(Phase::ScreenPanels),
    );
}

fn show(mut ui: ResMut<RootUi>, mut shared: Shared) {
    let window = ui.max_rect();
    let corner = window.left_bottom() + vec2(12.0, -10.0);
    ui.painter().text(
        corner,
        Align2::LEFT_BOTTOM,
        env!("CARGO_PKG_VERSION"),
        theme::font(12.0),
        DIM,
    );
    let column = Rect::from_min_size(
        pos2(window.width() * 0.06, window.center().y - 270.0),
        vec2(460.0, 630.0),
    );
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(column));
    ui.add(Image::new(&shared.art.logo).fit_to_exact_size(vec2(432.0, 90.0)));
    ui.label(
        RichText::new("Every burst has an equal and opposite reaction.")
            .size(17.0)
            .color(DIM),
    );
    ui.add_space(26.0);
    ui.spacing_mut().item_spacing.y = 8.0;
    menu(ui, &mut shared);
}

fn menu(ui: &mut Ui, shared: &mut Shared) {
    let voyages = active_voyage::stored(&shared.folders);
    let unfinished = autosave::latest(&shared.folders)
        .into_iter()
        .chain(voyages)
        .chain(MatchFile::to_continue(&shared.folders));
    if let Some(latest) = unfinished.max_by_key(|path| files::modified(path))
        && leading(menu_button(ui, "Continue")).clicked()
    {
        open_file(&latest, shared);
    }
    if leading(menu_button(ui, "New battle")).clicked() {
        shared.open(PickerStart::default());
    }
    if menu_button(ui, "Skirmish")
        .on_hover_text("Fight with squads of your own, on a new ship every time.")
        .clicked()
    {
        shared.go(Screen::Skirmish);
    }
    if menu_button(ui, "Voyage")
        .on_hover_text("Take one crew through eight battles, alone or with a friend.")
        .clicked()
    {
        shared.open(NewVoyage::new(&shared.folders));
    }
    if menu_button(ui, "Tutorial").clicked() {
        PuzzleSet::Tutorial.start(shared);
    }
    if menu_button(ui, "Trick shots")
        .on_hover_text("Short puzzles, with nothing left to chance.")
        .clicked()
    {
        shared.open(TrickShotList::new(&shared.folders));
    }
    if menu_button(ui, "Matches")
        .on_hover_text("Go back to a battle with friends at a distance, or open a link to one.")
        .clicked()
    {
        shared.go(Screen::Matches);
    }
    if menu_button(ui, "Load").clicked() {
        shared.open(Browser::new(Purpose::Play, shared.folders.saves()));
    }
    if menu_button(ui, "Workbench").clicked() {
        shared.open(Browser::new(Purpose::Edit, shared.folders.levels()));
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let mut small = |label| ui.add_sized([76.0, 32.0], Button::new(label)).clicked();
        if small("Help") {
            shared.open(Help::default());
        }
        if small("Settings") {
            shared.open(SettingsDialog::default());
        }
        if let Some(show_files) = os::SHOW_FILES
            && small("Files")
        {
            show_files();
        }
        if os::CAN_QUIT && small("Quit") {
            shared.quit();
        }
    });
}
