//! Messages that the player must dismiss.

use bevy::prelude::*;

use super::commands::{Command, Input};
use super::egui::{Key, Label, Modifiers, RichText, ScrollArea};
use super::frame::{Egui, Phase};
use super::widgets;

#[derive(Resource, Default)]
pub struct Notices(Vec<String>);

impl Notices {
    pub fn add(&mut self, message: impl ToString) {
        let message = crate::level::printable(&message.to_string());
        if !self.0.contains(&message) {
            self.0.push(message);
        }
    }
}

pub fn plugin(app: &mut App) {
    let is_uncovered = |input: Res<Input>| !input.is_covered;
    app.init_resource::<Notices>()
        .add_systems(Update, show.in_set(Phase::Notices))
        .configure_sets(Update, Phase::Dialogs.run_if(is_uncovered))
        .configure_sets(Update, Phase::Menus.run_if(is_uncovered))
        .add_systems(
            Update,
            wake.run_if(resource_changed::<Notices>).in_set(Phase::End),
        );
}

fn wake(egui: Res<Egui>) {
    egui.request_repaint();
}

fn show(egui: Res<Egui>, mut notices: ResMut<Notices>, mut input: ResMut<Input>) {
    let Some(text) = notices.0.first() else {
        return;
    };
    // Space ends an action, so the player may be about to press it when a notice comes up in a battle.
    egui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space));
    let is_listing = text.contains("-->");
    let (title, width) = if is_listing {
        ("This level has problems", 860.0)
    } else {
        ("Please note", 520.0)
    };
    let is_dismissed = widgets::dialog(&egui, title, width, |ui| {
        let height = egui.content_rect().height() - 220.0;
        ScrollArea::new([is_listing, true])
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.add(if is_listing {
                    Label::new(RichText::new(text).monospace()).extend()
                } else {
                    Label::new(text)
                });
            });
        ui.add_space(8.0);
        widgets::leading(widgets::main_button(ui, "OK")).clicked()
    });
    if is_dismissed || input.take(Command::Cancel) {
        notices.0.remove(0);
    }
    input.cover();
}
