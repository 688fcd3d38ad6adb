//! What a seat may ask for, and when. A repeated request does nothing more, and gets the same kind of answer.

use serde_json::{Value, json};

use super::action::{Action, Giver};
use super::follower::{Follower, ReplyTo};
use super::player::Decision;
use super::room::{Room, unix_time};
use super::secrets::{Hash, derived, token_hash};
use super::store::{Role, SeatRow};
use super::terms::read_squad;
use super::{limits, lobby};
use crate::battle::{NamedOrder, Order, Seat, read_orders};
use crate::grid::Square;
use crate::level::{Source, find, printable};
use crate::online::{Claimed, Granted, LinkKind, Note, Refused, ServerAddress, Token};

/// One request of a seat, in its match's room.
pub struct SeatVisit<'a> {
    pub room: &'a mut Room,
    pub token: Token,
    pub seat: SeatRow,
    pub server: &'a ServerAddress,
}

type Answer = Result<Value, Refused>;

pub fn unknown_seat() -> Refused {
    let reason = "this server has no seat with that link; it may have been claimed by someone else, or reassigned";
    Refused::new(Refused::UNKNOWN, reason)
}

fn illegal(reason: impl ToString) -> Refused {
    Refused::new(Refused::ILLEGAL, reason)
}

/// These methods are for any seat.
impl SeatVisit<'_> {
    /// Notes that an invitation has been used, so that whoever claims it later can be warned.
    pub fn note_use(&mut self) -> Result<(), Refused> {
        let token = token_hash(self.token);
        match self.seat.role {
            Role::Invitation => self
                .room
                .store
                .change_seat(&token, &token, Role::UsedInvitation),
            _ => Ok(()),
        }
    }

    pub fn claim(&mut self, private: Token) -> Answer {
        let side = self.seat.side;
        let role = match self.seat.role {
            Role::Invitation => Role::Claimed,
            Role::UsedInvitation => Role::ClaimedAfterUse,
            role => role,
        };
        if role != self.seat.role {
            let (old, new): (Hash, Hash) = (token_hash(self.token), token_hash(private));
            Refused::unless(
                self.room.store.seat(&new)?.is_none(),
                Refused::ILLEGAL,
                "make up a new, random token",
            )?;
            self.room.store.change_seat(&old, &new, role)?;
            self.room
                .dismiss_followers(&unknown_seat(), |it| it.seat.side == side);
            self.token = private;
        }
        if role != Role::Watcher && !self.room.game()?.player(side).has_joined {
            self.room.commit(&Action::Join(side))?;
        }
        Ok(json!(Claimed {
            token: self.token,
            was_used: role == Role::ClaimedAfterUse,
        }))
    }

    pub fn follow(&mut self, reply_to: ReplyTo, is_brief: bool) -> Answer {
        let token = token_hash(self.token);
        self.room.note_absences(false);
        let own = self.room.followers.iter().filter(|it| it.token == token);
        Refused::unless(
            own.count() < limits::MAX_FOLLOWERS_OF_A_SEAT,
            Refused::TOO_MANY,
            "this seat is open in too many places",
        )?;
        self.room.game()?;
        (self.room.followers).push(Follower::new(token, self.seat, reply_to, is_brief));
        self.room.publish().map(|()| Value::Null)
    }

    pub fn granted(&self, token: Token) -> Value {
        let link = self.server.link(LinkKind::Seat, token).to_string();
        json!(Granted { token, link })
    }
}

/// These methods are for players, and not for watchers.
impl SeatVisit<'_> {
    /// Stores an action, and answers with the number of the side's next decision.
    fn commit(&mut self, action: Action) -> Answer {
        self.room.commit(&action)?;
        self.room.begin_if_ready()?;
        self.done()
    }

    fn done(&mut self) -> Answer {
        Ok(json!({"decision": self.room.game()?.player(self.seat.side).decisions.len()}))
    }

    fn check_still_playing(&mut self) -> Result<(), Refused> {
        let game = self.room.game()?;
        let player = game.player(self.seat.side);
        Refused::unless(!game.is_over(), Refused::NOT_NOW, "the match is over")?;
        Refused::unless(
            !player.has_resigned,
            Refused::NOT_NOW,
            "your side has resigned",
        )?;
        let reason =
            "your side has made all the requests that one match allows, and can only resign";
        Refused::unless(
            player.action_count < limits::MAX_ACTIONS_OF_A_SIDE,
            Refused::TOO_MANY,
            reason,
        )
    }

    fn check_choosing(&mut self) -> Result<(), Refused> {
        self.check_still_playing()?;
        let game = self.room.game()?;
        let is_choosing = game.battle.is_none() && game.player(self.seat.side).squares.is_none();
        Refused::unless(
            is_choosing,
            Refused::NOT_NOW,
            "it is too late to choose a squad or starting squares",
        )
    }

    pub fn choose_squad(&mut self, text: &str) -> Answer {
        let (side, game) = (self.seat.side, self.room.game()?);
        let points = game.terms.scenario.points();
        let points = points.ok_or(illegal("this match has no squads to choose"))?;
        let squad = read_squad(text, points)?.to_node().inline();
        if game.player(side).squad.as_ref() == Some(&squad) {
            return self.done();
        }
        self.check_choosing()?;
        self.commit(Action::Squad(side, squad))
    }

    pub fn get_ready(&mut self, squares: Vec<Square>) -> Answer {
        let side = self.seat.side;
        if self.room.game()?.player(side).squares.as_ref() == Some(&squares) {
            return self.done();
        }
        self.check_choosing()?;
        let game = self.room.game()?;
        lobby::check_squares(&game.terms, &game.players, side, &squares)?;
        self.commit(Action::Ready(side, squares))
    }

    /// Reads an order. A message about a wrong name never mentions a rule that the side does not know of.
    fn read_order(&mut self, text: &str) -> Result<(NamedOrder, Order), Refused> {
        Refused::unless(
            text.len() <= limits::MAX_ORDER_BYTES,
            Refused::TOO_LARGE,
            "no order is that long",
        )?;
        let orders =
            read_orders(&Source::new("the order", &format!("[{text}\n]"))).map_err(illegal)?;
        let [named] = <[_; 1]>::try_from(orders).map_err(|_| illegal("give exactly one order"))?;
        let view = self.room.view(self.seat)?;
        if let Order::Ability { id, .. } | Order::SetAnswer { rule: id, .. } = &named {
            let hidden = view.hidden_rules();
            let rules = view.game.level.house_rules.all.iter().enumerate();
            let known = rules.filter(|(place, _)| hidden.iter().all(|rule| rule.index() != *place));
            find("house rule", id, known.map(|(_, rule)| rule.id.as_str())).map_err(illegal)?;
        }
        let order = named.clone().resolve(&view.game.level).map_err(illegal)?;
        Ok((named, order))
    }

    /// Carries a decision out, unless it has been carried out already.
    fn decide(&mut self, number: usize, decision: Decision, action: Action) -> Answer {
        let side = self.seat.side;
        let made = &self.room.game()?.player(side).decisions;
        let next = made.len();
        if made.get(number) == Some(&decision) {
            return Ok(json!({"decision": number + 1}));
        }
        self.check_still_playing()?;
        Refused::unless(
            number == next,
            Refused::NOT_NOW,
            format!("that is out of date: your side is at decision {next}"),
        )?;
        let game = self.room.game()?;
        Refused::unless(
            game.battle.is_some(),
            Refused::NOT_NOW,
            "the battle has not begun",
        )?;
        Refused::unless(
            game.is_waiting_for(side),
            Refused::NOT_NOW,
            "it is not your decision",
        )?;
        self.commit(action)
    }

    pub fn order(&mut self, number: usize, text: &str, undo_with_previous: bool) -> Answer {
        self.room.begin_if_ready()?;
        // Before the battle, a message about a wrong name could tell of another side's squad.
        Refused::unless(
            self.room.game()?.battle.is_some(),
            Refused::NOT_NOW,
            "the battle has not begun",
        )?;
        let (named, order) = self.read_order(text)?;
        Refused::unless(
            !order.is_referees(),
            Refused::FORBIDDEN,
            "a match has no referee",
        )?;
        let giver = if undo_with_previous {
            Giver::PersonWithPrevious
        } else {
            Giver::Person
        };
        self.decide(number, Decision::Order(order), Action::Order(named, giver))
    }

    pub fn undo(&mut self, number: usize) -> Answer {
        self.decide(number, Decision::Undo, Action::Undo(self.seat.side))
    }

    pub fn leave_note(&mut self, text: &str) -> Answer {
        let (side, game) = (self.seat.side, self.room.game()?);
        Refused::unless(
            game.terms.playtest.is_some(),
            Refused::ILLEGAL,
            "only a playtest takes notes",
        )?;
        let (text, most) = (text.trim(), limits::MAX_NOTE_CHARACTERS);
        let is_of_right_length = (1..=most).contains(&text.chars().count());
        Refused::unless(
            is_of_right_length,
            Refused::ILLEGAL,
            format!("a note has 1 to {most} characters"),
        )?;
        let text = printable(&Source::new("", text).text);
        let own: Vec<_> = (game.notes.iter())
            .filter(|note| note.side == game.level.side(side).name)
            .collect();
        let is_repeated =
            |last: &&Note| last.text == text && last.order >= game.player(side).last_order;
        if own.last().is_some_and(is_repeated) {
            return self.done();
        }
        let reason = format!(
            "a side can leave {} notes in a battle",
            limits::MAX_NOTES_OF_A_SIDE
        );
        Refused::unless(
            own.len() < limits::MAX_NOTES_OF_A_SIDE,
            Refused::TOO_MANY,
            reason,
        )?;
        self.commit(Action::Note(side, text))
    }

    pub fn change_player(&mut self, player: Seat) -> Answer {
        if self.room.game()?.player(self.seat.side).seat == player {
            return self.done();
        }
        self.check_still_playing()?;
        self.commit(Action::Player(self.seat.side, player))
    }

    pub fn resign(&mut self) -> Answer {
        let game = self.room.game()?;
        if game.player(self.seat.side).has_resigned {
            return self.done();
        }
        Refused::unless(!game.is_over(), Refused::NOT_NOW, "the match is over")?;
        self.commit(Action::Resign(self.seat.side))
    }

    pub fn reassign(&mut self, name: &str, player: Seat) -> Answer {
        self.check_still_playing()?;
        let (id, game) = (self.room.id, self.room.game()?);
        // The host may have resigned or left, so anyone who is kept waiting can give a side to the computer.
        let is_host = self.seat.side == game.terms.host;
        Refused::unless(
            is_host || player != Seat::Person,
            Refused::FORBIDDEN,
            "only the host can make a new invitation",
        )?;
        let side = game.level.find_side(name).map_err(illegal)?;
        let is_another_persons = side != self.seat.side
            && game.terms.people().contains(side)
            && !game.player(side).has_resigned;
        Refused::unless(
            is_another_persons,
            Refused::ILLEGAL,
            "only another person's side can be reassigned",
        )?;
        let reason = "a side can be reassigned only once the match has waited for it for 10 minutes, or for 3 days if the match is slow";
        Refused::unless(
            game.is_abandoned(side, unix_time()) || (is_host && !game.player(side).has_come),
            Refused::NOT_NOW,
            reason,
        )?;
        let invitation = (player == Seat::Person).then(Token::random);
        self.room
            .store
            .replace_seats(id, side, invitation.map(token_hash))?;
        self.room
            .dismiss_followers(&unknown_seat(), |it| it.seat.side == side);
        let done = self.commit(Action::Reassign(side, player))?;
        Ok(invitation.map_or(done, |token| self.granted(token)))
    }

    pub fn invite_watchers(&mut self) -> Answer {
        // Whoever sent an invitation could otherwise keep a watcher's link to the side, and go on looking after it is claimed.
        Refused::unless(
            matches!(self.seat.role, Role::Claimed | Role::ClaimedAfterUse),
            Refused::NOT_NOW,
            "claim the seat before inviting watchers",
        )?;
        let token = derived(self.token, "watchers");
        let role = Role::Watcher;
        self.room
            .store
            .add_seat(&token_hash(token), SeatRow { role, ..self.seat })?;
        Ok(self.granted(token))
    }
}
