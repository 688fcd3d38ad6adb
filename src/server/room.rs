//! A match that is awake, with its followers and its clock.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::action::{Action, MatchId};
use super::follower::Follower;
use super::match_state::Match;
use super::seat_view::SeatView;
use super::store::{SeatRow, Store};
use super::turn_clock::TurnClock;
use super::{lobby, playtests};
use crate::battle::{ParkedBattle, Seat};
use crate::online::Refused;

pub struct Room {
    pub id: MatchId,
    pub store: Arc<Store>,
    /// This is `None` until it is needed, and after anything that may have left it unlike what is stored.
    game: Option<Match>,
    /// A match that is waiting for a person is kept here instead, with its battle apart from it.
    parked: Option<(Match, ParkedBattle)>,
    pub clock: TurnClock,
    pub followers: Vec<Follower>,
    pub last_contact: Instant,
}

/// Returns the seconds since 1970.
pub fn unix_time() -> i64 {
    let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
    since.map_or(0, |since| since.as_secs() as i64)
}

impl Room {
    pub fn new(id: MatchId, store: Arc<Store>) -> Self {
        Self {
            id,
            store,
            game: None,
            parked: None,
            clock: TurnClock::default(),
            followers: Vec::new(),
            last_contact: Instant::now(),
        }
    }

    fn load(&self) -> Result<Match, Refused> {
        let stored = self.store.load_match(self.id)?;
        let replayed = Match::new(stored.terms, stored.created).and_then(|mut game| {
            (stored.actions.iter()).try_for_each(|(time, action)| game.apply(action, *time))?;
            Ok(game)
        });
        // The reason could name something that the seat may not know.
        replayed.map_err(|_| {
            Refused::new(
                Refused::FAULT,
                "this match no longer plays as it was stored",
            )
        })
    }

    /// Takes the match out of the room, after loading it if necessary.
    fn take_game(&mut self) -> Result<Match, Refused> {
        let game = match (self.game.take(), self.parked.take()) {
            (Some(game), _) => game,
            (None, Some((mut game, battle))) => {
                game.battle = Some(battle.resume());
                game
            }
            (None, None) => self.load()?,
        };
        self.clock.follow(&game, Instant::now());
        Ok(game)
    }

    pub fn game(&mut self) -> Result<&Match, Refused> {
        let game = self.take_game()?;
        Ok(self.game.insert(game))
    }

    pub fn view(&mut self, seat: SeatRow) -> Result<SeatView<'_>, Refused> {
        let game = self.take_game()?;
        Ok(SeatView {
            game: self.game.insert(game),
            clock: &self.clock,
            seat,
        })
    }

    /// Frees most of the match's memory until it is next needed, which then takes about a millisecond.
    pub fn park(&mut self) {
        if let Some(mut game) = self.game.take_if(|game| game.battle.is_some()) {
            self.parked = game
                .battle
                .take()
                .map(|battle| (game, ParkedBattle::new(&battle)));
        }
    }

    pub fn forget_game(&mut self) {
        self.game = None;
    }

    /// Applies an action and stores it. Nobody hears of it until it is on the disk, and if it cannot be stored it never happened.
    pub fn commit(&mut self, action: &Action) -> Result<(), Refused> {
        let (mut game, time) = (self.take_game()?, unix_time());
        let applied = game.apply(action, time);
        if applied.is_ok() {
            let report = playtests::report(self.id, &game);
            (self.store).add_action(
                self.id,
                game.action_count,
                (time, action),
                game.is_over(),
                report,
            )?;
        }
        self.game = Some(game);
        applied?;
        self.publish()
    }

    /// Begins the battle if everyone is ready.
    pub fn begin_if_ready(&mut self) -> Result<(), Refused> {
        let game = self.game()?;
        if !game.is_ready_to_begin() {
            return Ok(());
        }
        let level = lobby::final_level(&game.terms, &game.players)?;
        self.commit(&Action::Begin(level.spelt_out().inline()))
    }

    /// Sends each follower whatever is new to it.
    pub fn publish(&mut self) -> Result<(), Refused> {
        let game = self.take_game()?;
        let (game, clock) = (&*self.game.insert(game), &self.clock);
        for follower in &mut self.followers {
            let seat = follower.seat;
            follower.bring_up_to_date(&SeatView { game, clock, seat });
        }
        Ok(())
    }

    pub fn dismiss_followers(&mut self, why: &Refused, is_dismissed: impl Fn(&Follower) -> bool) {
        let dismissed = self
            .followers
            .extract_if(.., |follower| is_dismissed(follower));
        dismissed.for_each(|follower| follower.dismiss(why.clone()));
    }

    /// Forgets the followers that have gone. The clock starts again while nobody is there to wait for the player.
    pub fn note_absences(&mut self, is_idle: bool) {
        self.followers.retain(|follower| !follower.has_gone());
        // A player who has only the list of matches open is not timed against itself.
        let is_waiting = |follower: &Follower| {
            follower.is_in_battle() || Some(follower.seat.side) != self.clock.timed_side()
        };
        if is_idle && !self.followers.iter().any(is_waiting) {
            self.clock = TurnClock::default();
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.clock.has_run_out(Instant::now())
    }

    /// Returns the computer player that must decide, if the match is loaded.
    pub fn deciding_computer(&self) -> Option<Seat> {
        self.game
            .as_ref()?
            .deciding_seat()
            .filter(|&seat| seat != Seat::Person)
    }

    /// Whether the server has something to do here that no request will ask for.
    pub fn has_work(&self) -> bool {
        let is_loaded = self.game.is_some() || self.parked.is_some();
        self.deciding_computer().is_some()
            || self.game.as_ref().is_some_and(Match::is_ready_to_begin)
            || (is_loaded && self.is_out_of_time())
    }

    /// Whether something that failed earlier, or had to wait, should be tried again.
    pub fn needs_retry(&self) -> bool {
        (self.followers.iter())
            .any(|follower| follower.is_behind || (self.game.is_none() && self.parked.is_none()))
    }
}
