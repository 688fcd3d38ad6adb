//! What a server tells one seat of its match. Nothing here changes when only something that the side cannot know does.

use serde::{Deserialize, Serialize};

use super::request::MatchPace;
use super::token::Token;
use crate::battle::{BattleEvent, Seat, SideKnowledge};
use crate::host::Excerpt;
use crate::level::KnownLevel;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatStatus {
    /// How many orders and undos this side has given. The next must name this number.
    pub decision: usize,
    /// Whether the match is waiting for this seat, to give an order or to get ready.
    pub yours: bool,
    pub over: bool,
    /// This is false while squads and starting squares are being chosen.
    pub begun: bool,
    pub title: String,
    pub side: String,
    pub watching: bool,
    pub host: bool,
    /// Every side, in the level's order.
    pub players: Vec<PlayerStatus>,
    pub winners: Vec<String>,
    pub pace: MatchPace,
    /// How long is left on the clock, if it is running for this seat.
    pub seconds_left: Option<u64>,
    pub can_undo: bool,
    /// The most that a squad may cost, while squads are being chosen.
    pub points: Option<i32>,
    /// The name of the squad that this side has chosen.
    pub squad: Option<String>,
    /// Whether the battle goes back to a designer.
    pub recorded: bool,
    /// Whether anyone has asked for a rematch.
    pub rematch: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerStatus {
    pub side: String,
    pub player: Seat,
    /// Whether its invitation has been claimed.
    pub joined: bool,
    pub ready: bool,
    pub resigned: bool,
    pub reassigned: bool,
}

/// One entry of a side's events. The list only ever grows, so a client can always go on from the last that it has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FeedItem {
    Event(BattleEvent),
    /// This many of the latest events have been taken back.
    Undo(usize),
}

/// What a seat that follows its match is sent. Its parts are in the game's own types, so only the same protocol can read them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatUpdate {
    pub status: SeatStatus,
    /// How many of the side's events come before these. A new connection starts again from 0.
    pub after: usize,
    pub events: Vec<FeedItem>,
    pub knowledge: Option<SideKnowledge>,
    /// The level comes with the first update, and again whenever the side knows more of it.
    pub level: Option<KnownLevel>,
    /// The first update has what the side has seen since its last order.
    pub recap: Option<Excerpt>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claimed {
    /// The token to use from now on.
    pub token: Token,
    /// Whether anyone had looked at the match through the invitation.
    pub was_used: bool,
}

/// A new seat, for a watcher, a rematch or a side that has been reassigned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Granted {
    pub token: Token,
    pub link: String,
}
