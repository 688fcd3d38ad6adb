//! The title menu.

use std::path::Path;

use super::{Browser, Help, Picker, Purpose, SettingsScreen};
use crate::game::egui::{Align2, Color32, Image, Rect, RichText, Ui, UiBuilder, pos2, vec2};
use crate::game::shared::Shared;
use crate::game::shell::{Navigation, Overlay, Screen, open_file};
use crate::game::theme::{self, DIM};
use crate::game::widgets::{leading, menu_button};

/// The title picture, covering the window.
pub fn backdrop(ui: &Ui, shared: &Shared, tint: Color32) {
    let window = ui.max_rect();
    let picture = shared.art.title.size_vec2();
    let covering = Rect::from_center_size(
        window.center(),
        picture * (window.size() / picture).max_elem(),
    );
    ui.painter().image(
        shared.art.title.id(),
        covering,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        tint,
    );
}

pub fn title(ui: &mut Ui, shared: &mut Shared) -> Option<Navigation> {
    backdrop(ui, shared, Color32::WHITE);
    let window = ui.max_rect();
    ui.painter().text(
        window.left_bottom() + vec2(12.0, -10.0),
        Align2::LEFT_BOTTOM,
        env!("CARGO_PKG_VERSION"),
        theme::font(12.0),
        DIM,
    );
    let column = Rect::from_min_size(
        pos2(window.width() * 0.06, window.center().y - 270.0),
        vec2(460.0, 560.0),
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
    let mut go = None;
    if let Some(autosave) = super::autosave::latest(&shared.folders)
        && leading(menu_button(ui, "Continue")).clicked()
    {
        go = open_file(&autosave, shared);
    }
    if leading(menu_button(ui, "New battle")).clicked() {
        go = Some(Navigation::To(Screen::Picker(Box::new(Picker::new(
            &shared.folders,
            None,
        )))));
    }
    if menu_button(ui, "Tutorial").clicked() {
        go = Picker::start_built_in(Path::new("tutorial"), shared);
    }
    for (label, purpose, folder) in [
        ("Load", Purpose::Play, shared.folders.saves()),
        ("Workbench", Purpose::Edit, shared.folders.levels()),
    ] {
        if menu_button(ui, label).clicked() {
            go = Some(Navigation::Show(Overlay::Browser(Browser::new(
                purpose, folder,
            ))));
        }
    }
    for (label, overlay) in [
        ("Help", Overlay::Help(Help::default())),
        ("Settings", Overlay::Settings(SettingsScreen::default())),
    ] {
        if menu_button(ui, label).clicked() {
            go = Some(Navigation::Show(overlay));
        }
    }
    if menu_button(ui, "Quit").clicked() {
        Some(Navigation::Quit)
    } else {
        go
    }
}
