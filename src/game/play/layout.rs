//! How a battle fits into the screen that shows it.

use bevy::prelude::*;

use super::session::Session;

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Layout {
    /// Whether the battle has the window to itself, and so has a menu.
    pub is_whole_screen: bool,
}

/// The player has asked for the menu, or to leave whatever is showing.
#[derive(Message)]
pub struct MenuAsked;

pub fn is_showing(layout: Option<Res<Layout>>, session: Option<Res<Session>>) -> bool {
    layout.is_some() && session.is_some()
}

/// Returns whether a battle is showing and no hand-over screen hides it.
pub fn is_on_board(layout: Option<Res<Layout>>, session: Option<Res<Session>>) -> bool {
    layout.is_some() && session.is_some_and(|session| session.handover.is_none())
}
