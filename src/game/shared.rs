//! What every screen's systems need.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;

use super::Seeds;
use super::art::Art;
use super::commands::Input;
use super::folders::Folders;
use super::frame::Egui;
use super::notices::Notices;
use super::settings::Settings;
use super::states::{Dialog, Next, Page};

/// Something to do later, such as once the player has answered a question.
pub type Action = Box<dyn FnOnce(&mut Shared) + Send + Sync>;

#[derive(SystemParam)]
pub struct Shared<'w, 's> {
    pub egui: Res<'w, Egui>,
    pub art: Res<'w, Art>,
    pub settings: ResMut<'w, Settings>,
    pub folders: Res<'w, Folders>,
    pub seeds: ResMut<'w, Seeds>,
    pub input: ResMut<'w, Input>,
    pub commands: Commands<'w, 's>,
    notices: ResMut<'w, Notices>,
}

impl Shared<'_, '_> {
    /// Shows the error, if there is one.
    pub fn report<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.tell(error)).ok()
    }

    pub fn tell(&mut self, message: impl ToString) {
        self.notices.add(message);
    }

    /// Goes to a screen or opens a dialog, in place of any dialog that is open.
    pub fn open<P: Page>(&mut self, page: P) {
        self.commands.insert_resource(Next(page));
        self.go(Dialog::None);
        self.go(P::STATE);
    }

    /// Enters a state that needs no start-up resource.
    pub fn go(&mut self, state: impl FreelyMutableState) {
        self.commands.set_state(state);
        self.egui.memory_mut(|memory| memory.stop_text_input());
        self.egui.request_repaint();
    }

    pub fn quit(&mut self) {
        self.commands.write_message(AppExit::Success);
    }
}
