//! Asks before anything shows what the fog hides in an unfinished battle.

use bevy::prelude::*;

use super::commands::Command;
use super::frame::Phase;
use super::shared::{Action, Shared};
use super::widgets::ask;

pub const TITLE: &str = "Lift the fog?";
pub const REVIEW_TEXT: &str =
    "This battle is not over. Review shows where every side is, and all that it has done.";
pub const REVIEW_ANSWER: &str = "Show everything";

#[derive(Resource)]
pub struct FogWarning {
    text: &'static str,
    /// Each button's label and what it does. Cancel comes after them.
    answers: Vec<(&'static str, Action)>,
}

impl FogWarning {
    pub fn new(text: &'static str) -> Self {
        Self {
            text,
            answers: Vec::new(),
        }
    }

    pub fn answer(
        mut self,
        label: &'static str,
        action: impl FnOnce(&mut Shared) + Send + Sync + 'static,
    ) -> Self {
        self.answers.push((label, Box::new(action)));
        self
    }

    pub fn open(self, shared: &mut Shared) {
        shared.commands.insert_resource(self);
        shared.egui.request_repaint();
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show.run_if(resource_exists::<FogWarning>)
            .after(Phase::Notices)
            .before(Phase::Dialogs),
    );
}

fn show(mut warning: ResMut<FogWarning>, mut shared: Shared) {
    if shared.input.is_covered {
        return;
    }
    let cancel = warning.answers.len();
    let labels = warning.answers.iter().map(|answer| answer.0);
    let labels: Vec<_> = labels.chain(["Cancel"]).collect();
    let answer = ask(&shared.egui, TITLE, warning.text, &labels);
    let answer = answer.or(shared.input.take(Command::Cancel).then_some(cancel));
    shared.input.cover();
    let Some(answer) = answer else { return };
    shared.commands.remove_resource::<FogWarning>();
    shared.egui.request_repaint();
    if let Some((_, action)) = warning.answers.drain(..).nth(answer) {
        action(&mut shared);
    }
}
