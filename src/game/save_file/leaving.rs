//! Leaving a battle or a voyage. That waits until it has been saved, or until the player has said that it need not be.

use bevy::prelude::*;

use super::file::{SaveFile, Saving};
use crate::game::commands::Command;
use crate::game::egui::{TextEdit, Ui};
use crate::game::folders::typed_path;
use crate::game::frame::Phase;
use crate::game::shared::{Action, Shared};
use crate::game::theme::BAD;
use crate::game::widgets::{dialog, main_button, note, side_button};
use crate::level::printable;

/// While this resource exists, everything is saved whether or not the battle is waiting for a person.
#[derive(Resource, Default)]
pub struct PendingExit {
    /// What to do once the file is saved. It is `None` if the player only wants to save.
    exit_action: Option<Action>,
    is_asking: bool,
    typed_folder: String,
}

impl PendingExit {
    pub(super) fn staying() -> Self {
        Self::default()
    }

    pub fn by(exit_action: impl FnOnce(&mut Shared) + Send + Sync + 'static) -> Self {
        Self {
            exit_action: Some(Box::new(exit_action)),
            ..Self::default()
        }
    }

    fn finish(&mut self, shared: &mut Shared) {
        shared.commands.remove_resource::<Self>();
        shared.egui.request_repaint();
        if let Some(exit_action) = self.exit_action.take() {
            exit_action(shared);
        }
    }
}

/// Runs an action that leaves the battle or the voyage, once that has been saved.
pub fn leave(shared: &mut Shared, exit_action: impl FnOnce(&mut Shared) + Send + Sync + 'static) {
    shared
        .commands
        .insert_resource(PendingExit::by(exit_action));
}

pub fn plugin(app: &mut App) {
    let is_asking = |leaving: Option<Res<PendingExit>>| leaving.is_some_and(|it| it.is_asking);
    app.add_systems(
        Update,
        (
            take_close_request
                .run_if(resource_exists::<SaveFile>)
                .before(Saving),
            go_if_saved
                .run_if(resource_exists::<PendingExit>)
                .after(Saving),
        )
            .in_set(Phase::Store),
    )
    .add_systems(
        Update,
        ask.run_if(is_asking.and_then(resource_exists::<SaveFile>))
            .after(Phase::Notices)
            .before(Phase::Dialogs),
    );
}

fn take_close_request(mut shared: Shared) {
    if std::mem::take(&mut shared.input.close_requested) {
        leave(&mut shared, |shared| shared.quit());
    }
}

fn go_if_saved(
    mut leaving: ResMut<PendingExit>,
    file: Option<ResMut<SaveFile>>,
    mut shared: Shared,
) {
    let is_saved = file.is_none_or(|mut file| match leaving.is_asking {
        true => file.failure.is_none(),
        false => file.flush(&mut shared),
    });
    if is_saved {
        leaving.finish(&mut shared);
    } else if !std::mem::replace(&mut leaving.is_asking, true) {
        shared.egui.request_repaint();
    }
}

fn ask(mut leaving: ResMut<PendingExit>, mut file: ResMut<SaveFile>, mut shared: Shared) {
    if shared.input.is_covered {
        return;
    }
    let title = format!("This {} is not saved", file.destination.kind.noun());
    dialog(&shared.egui.clone(), &title, 560.0, |ui| {
        ui.colored_label(BAD, printable(file.failure.as_deref().unwrap_or_default()));
        ui.add_space(6.0);
        other_folder(ui, &mut leaving.typed_folder, &mut file, &mut shared);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if main_button(ui, "Try again").clicked() {
                file.flush(&mut shared);
            }
            if leaving.exit_action.is_some() && side_button(ui, "Leave without saving").clicked() {
                leaving.finish(&mut shared);
            }
            if side_button(ui, "Go back").clicked() || shared.input.take(Command::Cancel) {
                leaving.exit_action = None;
                leaving.finish(&mut shared);
            }
        });
    });
    shared.input.cover();
}

fn other_folder(ui: &mut Ui, typed: &mut String, file: &mut SaveFile, shared: &mut Shared) {
    let label = note(ui, "Another folder");
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(typed).hint_text("Type a path, such as ~/saves");
        ui.add(field.desired_width(400.0)).labelled_by(label.id);
        if side_button(ui, "Save there").clicked() && !typed.trim().is_empty() {
            let folder = typed_path(&shared.folders.saves(), typed);
            file.move_to(shared, folder);
        }
    });
}
