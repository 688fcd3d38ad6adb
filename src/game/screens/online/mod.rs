//! The screens of a match on a server: making one, its lobby, what it adds to a battle, and the list of them all.

mod battle;
pub mod current;
mod invite;
mod list;
mod lobby;
mod players;

use bevy::prelude::*;

pub use self::current::CurrentMatch;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        current::plugin,
        invite::plugin,
        lobby::plugin,
        battle::plugin,
        list::plugin,
    ));
}
