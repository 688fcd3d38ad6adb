//! Play at a distance, as the server and its clients both see it: their messages and links, and the client's end of a
//! connection. `docs/protocol.md` describes the messages.

mod address;
#[cfg(not(target_family = "wasm"))]
mod blocking;
mod connection;
#[cfg(feature = "game")]
mod known_battle;
mod playtest;
#[cfg(feature = "game")]
mod remote;
pub mod report;
mod request;
mod seat;
mod socket;
mod token;

pub use self::address::{LinkKind, ServerAddress, ServerLink};
#[cfg(not(target_family = "wasm"))]
pub use self::blocking::{call, fetch_results};
#[cfg(feature = "game")]
pub use self::connection::{Call, Connection, Ticket};
#[cfg(not(target_family = "wasm"))]
pub use self::connection::{ClientMessage, PROTOCOL, ServerMessage};
pub use self::playtest::{
    Note, PlaytestOffer, PlaytestResults, Publication, Published, TestedBattle,
};
#[cfg(feature = "game")]
pub use self::request::ShipSide;
pub use self::request::{Created, MatchPace, NewMatch, Refused, Request, SeatRequest, ShipTerms};
pub use self::seat::{Granted, PlayerStatus, SeatStatus, SeatUpdate};
#[cfg(not(target_family = "wasm"))]
pub use self::socket::random_bytes;
pub use self::token::Token;
#[cfg(feature = "game")]
pub use self::{
    known_battle::Change,
    remote::{News, RemoteMatch},
};
#[cfg(not(target_family = "wasm"))]
pub use self::{
    playtest::Ending,
    seat::{Claimed, FeedItem},
};
