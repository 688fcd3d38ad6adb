//! Whose a goal is, and what it is about.

use crate::game::play::Session;
use crate::level::{Body, Goal, SideId};

pub fn is_players_team(session: &Session, side: SideId) -> bool {
    session
        .player_side()
        .is_some_and(|reader| session.view.level().are_friends(reader, side))
}

/// The combatant or object that a goal is about.
pub fn subject(goal: Goal) -> Option<Body> {
    match goal {
        Goal::Use(object) | Goal::Destroy(object) => Some(object.into()),
        Goal::Kill(mark) => Some(mark.into()),
        _ => None,
    }
}
