//! Asks before a recorded playtest is dropped.

use bevy::prelude::*;

use crate::battle::words::count;
use crate::game::commands::Command;
use crate::game::frame::{Egui, Phase};
use crate::game::play::Session;
use crate::game::play::timeline::Timeline;
use crate::game::save_file::save_copy;
use crate::game::shared::Shared;
use crate::game::widgets::ask;

type Action = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// An action that would drop the playtest, and is waiting for the designer's answer.
#[derive(Resource)]
struct PendingDiscard(Option<Action>);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show.run_if(resource_exists::<PendingDiscard>)
            .in_set(Phase::Menus),
    );
}

/// Runs an action that drops the playtest. It runs at once if that loses nothing, and otherwise once the designer
/// agrees.
pub fn drop_then(world: &mut World, action: impl FnOnce(&mut World) + Send + Sync + 'static) {
    world.resource::<Egui>().request_repaint();
    match world.get_resource().and_then(Timeline::unsaved_orders) {
        Some(_) => world.insert_resource(PendingDiscard(Some(Box::new(action)))),
        None => action(world),
    }
}

fn show(
    mut waiting: ResMut<PendingDiscard>,
    mut timeline: ResMut<Timeline>,
    session: Res<Session>,
    mut shared: Shared,
) {
    let text = format!(
        "The playtest has {}. If you save it, you can step through it later with Load and Review.",
        count(timeline.unsaved_orders().unwrap_or(0) as i64, "order")
    );
    let answers = ["Save the playtest", "Discard it", "Cancel"];
    let answer = ask(&shared.egui, "Keep the playtest?", &text, &answers);
    let is_cancelled = shared.input.take(Command::Cancel);
    shared.input.cover();
    let goes_ahead = match answer {
        Some(0) => {
            let is_saved = save_copy(
                &mut shared,
                &timeline.whole_battle(session.level()),
                session.table(),
            );
            if is_saved {
                timeline.mark_saved();
            }
            is_saved
        }
        Some(1) => true,
        None if !is_cancelled => return,
        _ => false,
    };
    shared.commands.remove_resource::<PendingDiscard>();
    shared.egui.request_repaint();
    if let Some(action) = waiting.0.take().filter(|_| goes_ahead) {
        shared.commands.queue(action);
    }
}
