//! Keeps the mouse pointer from showing the next player where the last one clicked.

use bevy::prelude::*;
use bevy::window::CursorOptions;

use crate::game::frame::Phase;
use crate::game::play::HandoverBegan;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, leave_last_click.after(Phase::End));
}

/// At a hand-over, hides the pointer until it is somewhere else, and moves it to the middle of the window. Wayland and
/// browsers ignore that move, so there the pointer comes back once the next player has moved it.
fn leave_last_click(
    window: Single<(&mut Window, &mut CursorOptions)>,
    mut handovers: MessageReader<HandoverBegan>,
    mut moves: MessageReader<CursorMoved>,
    mut last_click: Local<Option<Vec2>>,
) {
    /// A pointer that has moved this many points is two or three squares away.
    const FAR_ENOUGH: f32 = 100.0;
    let (mut window, mut cursor) = window.into_inner();
    let middle = window.size() / 2.0;
    if let Some(moved) = moves.read().last() {
        last_click.take_if(|click| {
            moved.position.distance(*click) > FAR_ENOUGH || moved.position.distance(middle) < 2.0
        });
    }
    if handovers.read().count() > 0
        && let Some(pointer) = window.cursor_position()
    {
        last_click.get_or_insert(pointer);
        window.set_cursor_position(Some(middle));
    }
    if cursor.visible != last_click.is_none() {
        cursor.visible = last_click.is_none();
    }
}
