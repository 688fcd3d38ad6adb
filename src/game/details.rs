//! Whether a battle shows all of its figures, or only what a player needs at a glance.

use bevy::prelude::*;

use super::commands::{Command, Input};
use super::frame::{Egui, Phase};
use super::settings::Settings;

#[derive(Resource, Default)]
pub struct Details {
    is_set: bool,
    /// Whether the button on the battle screen has reversed the setting.
    pub is_toggled: bool,
    is_key_held: bool,
}

impl Details {
    pub fn are_shown(&self) -> bool {
        self.is_set != self.is_toggled || self.is_key_held
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Details>()
        .add_systems(Update, follow.in_set(Phase::Advance));
}

fn follow(
    mut details: ResMut<Details>,
    settings: Res<Settings>,
    input: Res<Input>,
    egui: Res<Egui>,
) {
    let were_shown = details.are_shown();
    details.is_toggled &= details.is_set == settings.always_show_details;
    details.is_set = settings.always_show_details;
    details.is_key_held = input.is_held(Command::Details);
    if details.are_shown() != were_shown {
        egui.request_repaint();
    }
}
