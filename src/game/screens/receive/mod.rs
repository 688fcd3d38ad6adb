//! Takes in a link or a file from outside the game, leaves the screen without losing anything, and opens it.

mod destination;
mod message;

use bevy::prelude::*;

use self::destination::Destination;
pub use self::message::Received;
use super::builder::Builder;
use crate::game::fog_warning::FogWarning;
use crate::game::frame::Phase;
use crate::game::save_file::{PendingExit, Saving};
use crate::game::shared::Shared;
use crate::game::sharing::LinkDialog;
use crate::game::states::{Dialog, Screen};
use crate::game::workbench::{Workbench, recording};

/// Something has been received, and the screen has yet to be left for it.
#[derive(Resource)]
struct WaitingToLeave(Option<Destination>);

/// The screen has been left. Everything opens from the title screen, where nothing else is under way.
#[derive(Resource)]
struct WaitingToOpen(Option<Destination>);

pub fn plugin(app: &mut App) {
    let can_open = resource_exists::<WaitingToOpen>.and_then(in_state(Screen::Title));
    app.add_message::<Received>().add_systems(
        Update,
        (
            (open.run_if(can_open), read_messages)
                .chain()
                .in_set(Phase::Begin),
            // A field that was being typed in has committed its value by now, and the battle has yet to be saved.
            leave
                .run_if(resource_exists::<WaitingToLeave>)
                .in_set(Phase::Store)
                .before(Saving),
        ),
    );
}

/// Opens a link, a share file or any of the game's own files, and stores it if it is something to keep. If several
/// arrive together, all are stored and the last is opened.
pub fn open_received(name: &str, bytes: &[u8], shared: &mut Shared) {
    match Destination::store(name, bytes, &shared.folders) {
        Ok(destination) => {
            let waiting = WaitingToLeave(Some(destination));
            shared.commands.insert_resource(waiting);
            shared.egui.memory_mut(|memory| memory.stop_text_input());
            shared.egui.request_repaint();
        }
        Err(error) => shared.tell(error),
    }
}

fn read_messages(mut messages: MessageReader<Received>, mut shared: Shared) {
    for Received { name, bytes } in messages.read() {
        open_received(name, bytes, &mut shared);
    }
}

/// Leaves by the screen's own way out, which waits for saving or asks. If the player stays, nothing is opened.
fn leave(
    mut waiting: ResMut<WaitingToLeave>,
    builder: Option<Res<Builder>>,
    mut has_told: Local<bool>,
    mut shared: Shared,
) {
    if builder.is_some_and(|builder| builder.has_changes()) {
        if !std::mem::replace(&mut *has_told, true) {
            shared.tell("That will open once you have saved this squad or left it.");
        }
        return;
    }
    *has_told = false;
    let to_open = WaitingToOpen(waiting.0.take());
    shared.commands.remove_resource::<WaitingToLeave>();
    shared.commands.remove_resource::<LinkDialog>();
    shared.commands.remove_resource::<FogWarning>();
    shared.go(Dialog::None);
    let go_to_title = |shared: &mut Shared| {
        shared.commands.insert_resource(to_open);
        shared.go(Screen::Title);
    };
    shared.commands.queue(|world: &mut World| {
        recording::drop_then(world, |world| match world.get_resource_mut::<Workbench>() {
            Some(mut workbench) => workbench.leave_by(Box::new(go_to_title)),
            None => world.insert_resource(PendingExit::by(go_to_title)),
        })
    });
}

fn open(mut waiting: ResMut<WaitingToOpen>, mut shared: Shared) {
    shared.commands.remove_resource::<WaitingToOpen>();
    if let Some(destination) = waiting.0.take() {
        destination.open(&mut shared);
    }
}
