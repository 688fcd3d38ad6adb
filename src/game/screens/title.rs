//! The title menu.

use bevy::prelude::*;

use super::browser::{Browser, Purpose};
use super::help::Help;
use super::picker::{self, Picker};
use super::settings::SettingsDialog;
use super::{Screen, autosave, open_file};
use crate::game::egui::{Align2, Color32, Image, Rect, RichText, Ui, UiBuilder, pos2, vec2};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::shared::Shared;
use crate::game::theme::{self, DIM};
use crate::game::widgets::{leading, menu_button};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show.run_if(in_state(Screen::Title))
            .in_set(Phase::ScreenPanels),
    );
}

fn show(mut ui: ResMut<RootUi>, mut shared: Shared, mut title: ResMut<WindowTitle>) {
    title.0 = "Driftfire".into();
    let window = ui.max_rect();
    let picture = shared.art.title.size_vec2();
    let covering = Rect::from_center_size(
        window.center(),
        picture * (window.size() / picture).max_elem(),
    );
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter()
        .image(shared.art.title.id(), covering, whole, Color32::WHITE);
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
        vec2(460.0, 600.0),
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
    if let Some(autosave) = autosave::latest(&shared.folders)
        && leading(menu_button(ui, "Continue")).clicked()
    {
        open_file(&autosave, shared);
    }
    if leading(menu_button(ui, "New battle")).clicked() {
        shared.open(Picker::new(&shared.folders, None));
    }
    if menu_button(ui, "Tutorial").clicked() {
        picker::start_built_in("tutorial", shared);
    }
    if menu_button(ui, "Momentum tutorial").clicked() {
        picker::start_built_in("flight_school", shared);
    }
    if menu_button(ui, "Load").clicked() {
        shared.open(Browser::new(Purpose::Play, shared.folders.saves()));
    }
    if menu_button(ui, "Workbench").clicked() {
        shared.open(Browser::new(Purpose::Edit, shared.folders.levels()));
    }
    if menu_button(ui, "Help").clicked() {
        shared.open(Help::default());
    }
    if menu_button(ui, "Settings").clicked() {
        shared.open(SettingsDialog::default());
    }
    if menu_button(ui, "Quit").clicked() {
        shared.quit();
    }
}
