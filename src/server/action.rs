//! Everything that can happen to a match. These are stored, so a variant keeps its name and its fields.

use serde::{Deserialize, Serialize};

use crate::battle::{NamedOrder, Seat};
use crate::grid::Square;
use crate::level::SideId;

pub type MatchId = i64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Join(SideId),
    /// A side has chosen the squad that has this text.
    Squad(SideId, String),
    Ready(SideId, Vec<Square>),
    /// The battle begins on this level, which is spelt out and has every squad in its place.
    Begin(String),
    /// The computer's orders are stored too, because another release may choose differently.
    Order(NamedOrder, Giver),
    Undo(SideId),
    Note(SideId, String),
    /// A side's own player has handed it to the computer, or taken it back.
    Player(SideId, Seat),
    Reassign(SideId, Seat),
    Resign(SideId),
    Rematch(MatchId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Giver {
    Person,
    /// A person gave it, and one undo takes it back together with the order before it.
    PersonWithPrevious,
    /// The computer gave it, or the clock did.
    Server,
}
