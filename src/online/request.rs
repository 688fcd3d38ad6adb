//! What a client can ask of a server. Over HTTP a path names the request, and its fields are the body.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::playtest::Publication;
use super::token::Token;
use crate::battle::Seat;
use crate::generate::DraftRecipe;
use crate::grid::Square;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Matches(Box<NewMatch>),
    Seats(Token, SeatRequest),
    Playtests(Publication),
    /// Asks what a testers' link offers.
    Offer(Token),
    /// Asks for the battles of a playtest whose numbers come after this one.
    Results(Token, i64),
}

/// It has one of `level`, `ship` and `playtest`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewMatch {
    /// The text of a level.
    pub level: Option<String>,
    pub ship: Option<ShipTerms>,
    /// The token of a testers' link.
    pub playtest: Option<Token>,
    /// Who plays each side, by its name. `tactical` plays any side that is left out.
    pub seats: BTreeMap<String, Seat>,
    /// The side whose player may make new invitations. By default it is the first that a person plays.
    pub host: Option<String>,
    pub pace: MatchPace,
    /// The seconds that a person has for each action of a live match.
    pub clock: Option<u32>,
    pub key: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchPace {
    #[default]
    Live,
    /// Each side takes its actions together, and nobody is asked anything in another side's turn.
    Slow,
}

/// A skirmish, in which each person chooses a squad once the match has been made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipTerms {
    pub recipe: DraftRecipe,
    pub sides: Vec<ShipSide>,
    pub fog: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipSide {
    pub name: String,
    pub team: u8,
    /// The text of the squad that the side has, unless its player chooses another.
    pub squad: Option<String>,
}

/// The answer to a [`NewMatch`]. Both maps have an entry for each side that a person plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Created {
    pub seats: BTreeMap<String, Token>,
    pub links: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum SeatRequest {
    /// Asks for the status, the view, and the events after the first `after`.
    Look {
        #[serde(default)]
        after: usize,
    },
    /// On a WebSocket, asks for an update now and whenever the side learns anything. A brief one has only the status.
    Follow {
        #[serde(default)]
        brief: bool,
    },
    Level {},
    /// Asks for some of the orders that are legal now.
    Options {},
    /// Asks for a finished match as a save.
    Save {},
    /// Swaps an invitation for a token that the client has made up, so that a lost answer cannot lose the seat.
    Claim {
        token: Token,
    },
    Squad {
        squad: String,
    },
    /// Says where the side's combatants are to start, or leaves them where they are if the list is empty.
    Ready {
        #[serde(default)]
        squares: Vec<Square>,
    },
    Orders {
        decision: usize,
        /// The order in RON, as in a file of orders.
        order: String,
        #[serde(default)]
        undo_with_previous: bool,
    },
    Undo {
        decision: usize,
    },
    Notes {
        text: String,
    },
    /// Hands the seat to the computer, or takes it back.
    Player {
        player: Seat,
    },
    Resign {},
    /// Gives an abandoned side to the computer, or to whoever is sent the new link.
    Reassign {
        side: String,
        player: Seat,
    },
    /// Asks for a link that shows what this side sees.
    Watchers {},
    Rematch {},
}

/// Why a request was not carried out, with the HTTP status that says what kind of refusal it is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct Refused {
    pub status: u16,
    pub reason: String,
}

impl Refused {
    pub const MALFORMED: u16 = 400;
    pub const NEEDS_KEY: u16 = 401;
    pub const TOO_MANY: u16 = 429;
    pub const UNAVAILABLE: u16 = 503;

    pub fn new(status: u16, reason: impl ToString) -> Self {
        Self {
            status,
            reason: reason.to_string(),
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl Refused {
    pub const FORBIDDEN: u16 = 403;
    pub const UNKNOWN: u16 = 404;
    /// The request would be fine at another moment.
    pub const NOT_NOW: u16 = 409;
    pub const TOO_LARGE: u16 = 413;
    /// The rules of the game do not allow it.
    pub const ILLEGAL: u16 = 422;
    pub const OTHER_VERSION: u16 = 426;
    pub const FAULT: u16 = 500;

    /// Returns this refusal unless a condition holds.
    pub fn unless(holds: bool, status: u16, reason: impl ToString) -> Result<(), Self> {
        match holds {
            true => Ok(()),
            false => Err(Self::new(status, reason)),
        }
    }
}
