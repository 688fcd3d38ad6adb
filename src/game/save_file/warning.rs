//! The bar that stays across the top of the window for as long as saving fails.

use bevy::prelude::*;

use super::PendingExit;
use super::file::SaveFile;
use crate::game::egui::{Align, Label, Layout, Panel};
use crate::game::frame::{Phase, RootUi};
use crate::game::shared::Shared;
use crate::game::theme::{self, BAD, PANEL};
use crate::level::printable;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show.run_if(resource_exists::<SaveFile>)
            .after(Phase::Point)
            .before(Phase::ScreenPanels),
    );
}

fn show(mut ui: ResMut<RootUi>, file: Res<SaveFile>, mut shared: Shared) {
    let Some(cause) = &file.failure else {
        return;
    };
    let noun = file.destination.kind.noun();
    let text = printable(&format!("This {noun} is not being saved. {cause}"));
    Panel::top("not saved")
        .frame(theme::panel().fill(PANEL.lerp_to_gamma(BAD, 0.35)))
        .show(&mut ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.button("Save it now…").clicked() {
                        shared.commands.insert_resource(PendingExit::staying());
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(text).truncate());
                    });
                });
            });
        });
}
