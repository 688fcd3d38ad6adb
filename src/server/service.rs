//! Answers a request, whether it came by HTTP or on a WebSocket.

use std::sync::Arc;

use serde_json::{Value, json};

use super::access::{Access, Caller};
use super::action::{Action, MatchId};
use super::follower::ReplyTo;
use super::room::unix_time;
use super::rooms::{Rooms, guarded};
use super::seats::{SeatVisit, unknown_seat};
use super::secrets::{Hash, derived, hash, token_hash};
use super::store::{Role, SeatRow};
use super::terms::{Scenario, Terms};
use super::{limits, playtests};
use crate::level::SideId;
use crate::online::{
    Created, LinkKind, NewMatch, Publication, Refused, Request, SeatRequest, Token, random_bytes,
};
use crate::rules::Seed;

pub struct Service {
    pub access: Access,
    pub rooms: Arc<Rooms>,
    pub max_matches: u32,
    pub test_dice: Option<String>,
}

type Answer = Result<Value, Refused>;

impl Service {
    /// Answers on a thread that may wait. A request to follow a match gets `null`, and its updates go to `reply_to`.
    pub async fn answer(
        self: Arc<Self>,
        caller: Caller,
        request: Value,
        reply_to: Option<ReplyTo>,
    ) -> Answer {
        let request = serde_json::from_value(request).map_err(|error| {
            Refused::new(
                Refused::MALFORMED,
                format!("the request cannot be read: {error}"),
            )
        })?;
        let work = move || guarded(|| self.dispatch(&caller, request, reply_to))?;
        (tokio::task::spawn_blocking(work).await)
            .map_err(|error| Refused::new(Refused::FAULT, error))?
    }

    fn dispatch(&self, caller: &Caller, request: Request, reply_to: Option<ReplyTo>) -> Answer {
        let store = &self.rooms.store;
        match request {
            Request::Matches(request) => self.create(caller, &request),
            Request::Seats(token, request) => self.visit(caller, token, request, reply_to),
            Request::Playtests(publication) => self.publish(caller, &publication),
            Request::Offer(token) => Ok(json!(playtests::offer(store, token)?)),
            Request::Results(token, after) => Ok(json!(playtests::results(
                store,
                &caller.server,
                token,
                after
            )?)),
        }
    }

    fn publish(
        &self,
        caller: &Caller,
        Publication {
            level,
            results,
            key,
        }: &Publication,
    ) -> Answer {
        self.access.count_creation(caller)?;
        let (store, server) = (&self.rooms.store, &caller.server);
        Ok(json!(match *results {
            Some(designer) => playtests::update(store, server, designer, level)?,
            None => {
                self.access.check_key(key.as_deref())?;
                playtests::begin(store, server, level)?
            }
        }))
    }

    fn new_seed(&self) -> Seed {
        let (number, key) = match &self.test_dice {
            Some(text) => (0, hash(text)),
            // Other programs read a save's JSON, and some cannot hold a larger number exactly.
            None => (u32::from_le_bytes(random_bytes()).into(), random_bytes()),
        };
        Seed {
            number,
            key: Some(key),
        }
    }

    fn create(&self, caller: &Caller, request: &NewMatch) -> Answer {
        self.access.count_creation(caller)?;
        if request.playtest.is_none() {
            self.access.check_key(request.key.as_deref())?;
        }
        let (scenario, playtest) = match (&request.level, &request.ship, request.playtest) {
            (Some(text), None, None) => (Scenario::Level(text.clone()), None),
            (None, Some(ship), None) => (Scenario::Ship(ship.clone()), None),
            (None, None, Some(testers)) => {
                let (version, text) = playtests::latest(&self.rooms.store, testers)?;
                (Scenario::Level(text), Some(version))
            }
            _ => {
                return Err(Refused::new(
                    Refused::MALFORMED,
                    "give exactly one of `level`, `ship` and `playtest`",
                ));
            }
        };
        let (terms, level) = Terms::new(request, scenario, playtest, self.new_seed())?;
        let tokens: Vec<_> = terms
            .people()
            .iter()
            .map(|side| (side, Token::random()))
            .collect();
        let hashes: Vec<_> = tokens
            .iter()
            .map(|&(side, token)| (side, token_hash(token)))
            .collect();
        self.store_match(&terms, &hashes)?;
        let named = tokens
            .iter()
            .map(|&(side, token)| (level.side(side).name.clone(), token));
        let link = |(name, token)| (name, caller.server.link(LinkKind::Seat, token).to_string());
        Ok(json!(Created {
            seats: named.clone().collect(),
            links: named.map(link).collect(),
        }))
    }

    fn store_match(
        &self,
        terms: &Terms,
        invitations: &[(SideId, Hash)],
    ) -> Result<MatchId, Refused> {
        let store = &self.rooms.store;
        let has_room = store.unfinished_matches()? < self.max_matches.into();
        Refused::unless(
            has_room,
            Refused::TOO_MANY,
            "this server has all the matches that it can hold",
        )?;
        if let Some(version) = terms.playtest {
            let has_room =
                store.matches_of_playtest(version.playtest)? < limits::MAX_MATCHES_OF_A_PLAYTEST;
            Refused::unless(
                has_room,
                Refused::TOO_MANY,
                "this playtest has had all the battles that it can hold",
            )?;
        }
        store.add_match(terms, unix_time(), invitations)
    }

    fn visit(
        &self,
        caller: &Caller,
        token: Token,
        request: SeatRequest,
        reply_to: Option<ReplyTo>,
    ) -> Answer {
        let find = |token| self.rooms.store.seat(&token_hash(token));
        let token = match (find(token)?, &request) {
            // The claim has been made already, and its answer was lost.
            (None, &SeatRequest::Claim { token: private }) => private,
            _ => token,
        };
        let id = find(token)?.ok_or_else(unknown_seat)?.match_id;
        self.access.count_for_seat(&token_hash(token))?;
        self.rooms.visit(id, |room| {
            // The token may have been cancelled while this request waited for the room.
            let seat = find(token)?.ok_or_else(unknown_seat)?;
            let server = &caller.server;
            self.answer_seat(
                SeatVisit {
                    room,
                    token,
                    seat,
                    server,
                },
                request,
                reply_to,
            )
        })
    }

    fn answer_seat(
        &self,
        mut visit: SeatVisit,
        request: SeatRequest,
        reply_to: Option<ReplyTo>,
    ) -> Answer {
        use SeatRequest::*;
        if !matches!(request, Claim { .. }) {
            visit.note_use()?;
        }
        let seat = visit.seat;
        match request {
            Claim { token } => visit.claim(token),
            Look { after } => Ok(visit.room.view(seat)?.look(after)),
            Level {} => Ok(json!(visit.room.view(seat)?.level()?)),
            Options {} => Ok(json!({"options": visit.room.view(seat)?.options()})),
            Save {} => Ok(visit.room.view(seat)?.save()?.into()),
            Follow { brief } => {
                let reason = format!(
                    "a match can be followed only on a WebSocket, which can follow {}",
                    limits::MAX_FOLLOWS_OF_A_SOCKET
                );
                visit.follow(
                    reply_to.ok_or(Refused::new(Refused::MALFORMED, reason))?,
                    brief,
                )
            }
            _ if seat.role == Role::Watcher => {
                Err(Refused::new(Refused::FORBIDDEN, "a watcher can only watch"))
            }
            Squad { squad } => visit.choose_squad(&squad),
            Ready { squares } => visit.get_ready(squares),
            Orders {
                decision,
                order,
                undo_with_previous,
            } => visit.order(decision, &order, undo_with_previous),
            Undo { decision } => visit.undo(decision),
            Notes { text } => visit.leave_note(&text),
            Player { player } => visit.change_player(player),
            Resign {} => visit.resign(),
            Reassign { side, player } => visit.reassign(&side, player),
            Watchers {} => visit.invite_watchers(),
            Rematch {} => self.rematch(visit),
        }
    }

    /// Makes the rematch if nobody has yet, and gives the seat its place in it.
    fn rematch(&self, visit: SeatVisit) -> Answer {
        let (id, game) = (visit.room.id, visit.room.game()?);
        Refused::unless(game.is_over(), Refused::NOT_NOW, "the match is not over")?;
        let match_id = match game.rematch {
            Some(rematch) => rematch,
            None => {
                let (first, earlier) = game.terms.series.unwrap_or((id, 0));
                let reason = "this match has had all its rematches; make a new one";
                Refused::unless(earlier < limits::MAX_REMATCHES, Refused::TOO_MANY, reason)?;
                let terms = Terms {
                    seats: game.seats_of_rematch(),
                    seed: self.new_seed(),
                    series: Some((first, earlier + 1)),
                    ..game.terms.clone()
                };
                let rematch = self.store_match(&terms, &[])?;
                visit.room.commit(&Action::Rematch(rematch))?;
                rematch
            }
        };
        let token = derived(visit.token, "rematch");
        let seat = SeatRow {
            match_id,
            role: Role::Claimed,
            ..visit.seat
        };
        self.rooms.visit(match_id, |room| {
            let was_given_away = room.game()?.player(seat.side).reassigned_to.is_some();
            Refused::unless(
                !was_given_away,
                Refused::NOT_NOW,
                "your side of the rematch has been given to someone else",
            )?;
            room.store.add_seat(&token_hash(token), seat)
        })?;
        Ok(visit.granted(token))
    }
}
