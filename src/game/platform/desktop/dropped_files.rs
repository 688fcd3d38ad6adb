//! Opens the files that are dropped on the window.

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;

use crate::game::frame::Phase;
use crate::game::screens::receive::Received;
use crate::game::shared::Shared;
use crate::level::Source;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, send.before(Phase::Begin));
}

fn send(mut drops: MessageReader<FileDragAndDrop>, mut shared: Shared) {
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event
            && let Some(source) = shared.report(Source::read(path_buf))
        {
            let received = Received::text(&source.label, &source.text);
            shared.commands.write_message(received);
        }
    }
}
