//! A match, as its terms and its actions so far leave it. Whether a seat may ask for an action is decided in `seats.rs`.

use std::sync::Arc;

use super::action::{Action, Giver, MatchId};
use super::feed::Feed;
use super::player::{Decision, Player};
use super::terms::Terms;
use super::{limits, lobby};
use crate::battle::{Battle, NamedOrder, Refusal, Seat, Undo};
use crate::level::{Level, Node, SideId, SideSet};
use crate::online::{MatchPace, Note, Refused};

pub struct Match {
    pub terms: Terms,
    /// Before the battle begins, this has the squads and starting squares that the terms give.
    pub level: Arc<Level>,
    pub players: Vec<Player>,
    pub battle: Option<Battle>,
    undo: Undo,
    pub feed: Feed,
    pub notes: Vec<Note>,
    pub rematch: Option<MatchId>,
    /// Whether the computer has ever been given a side that a person began with.
    pub had_stand_in: bool,
    pub action_count: usize,
    /// When the match last moved on, in seconds since 1970.
    pub last_progress: i64,
}

impl Match {
    pub fn new(terms: Terms, created: i64) -> Result<Self, Refused> {
        let first_squad = |side| terms.scenario.first_squad(side);
        let level = Arc::new(terms.level(first_squad)?);
        let seats = terms.seats.iter().enumerate();
        Ok(Self {
            players: seats
                .map(|(side, &seat)| Player::new(seat, first_squad(side)))
                .collect(),
            battle: (!lobby::is_needed(&terms, &level))
                .then(|| Battle::seeded(level.clone(), terms.seed)),
            level,
            terms,
            undo: Undo::default(),
            feed: Feed::default(),
            notes: Vec::new(),
            rematch: None,
            had_stand_in: false,
            action_count: 0,
            last_progress: created,
        })
    }

    /// Applies an action that happened at a time. One that is refused changes nothing.
    pub fn apply(&mut self, action: &Action, time: i64) -> Result<(), Refused> {
        let actor = match *action {
            Action::Order(ref order, giver) => self.give_order(order, giver)?,
            Action::Undo(side) => self.take_back(side)?,
            Action::Begin(ref level) => self.begin(level)?,
            _ => self.record(action),
        };
        if let Some(side) = actor {
            self.players[side.index()].has_come = true;
            self.players[side.index()].action_count += 1;
        }
        if matches!(
            action,
            Action::Order(..) | Action::Ready(..) | Action::Begin(_) | Action::Reassign(..)
        ) {
            self.last_progress = time;
        }
        self.action_count += 1;
        Ok(())
    }

    /// Applies an action that does not touch the battle. Like the next three methods, it returns the side whose person acted.
    fn record(&mut self, action: &Action) -> Option<SideId> {
        match *action {
            Action::Join(side) => self.players[side.index()].has_joined = true,
            Action::Squad(side, ref squad) => {
                self.players[side.index()].squad = Some(squad.clone())
            }
            Action::Ready(side, ref squares) => {
                self.players[side.index()].squares = Some(squares.clone())
            }
            Action::Note(side, ref text) => self.notes.push(Note {
                order: self.order_count(),
                side: self.level.side(side).name.clone(),
                text: text.clone(),
            }),
            Action::Player(side, seat) => self.seat(side, seat),
            Action::Reassign(side, seat) => {
                self.seat(side, seat);
                let player = &mut self.players[side.index()];
                player.reassigned_to = Some(seat);
                (player.has_joined, player.has_come) = (false, false);
            }
            Action::Resign(side) => {
                self.players[side.index()].has_resigned = true;
                if !self.is_over() {
                    self.seat(side, Seat::Tactical);
                }
            }
            Action::Rematch(id) => self.rematch = Some(id),
            Action::Order(..) | Action::Undo(_) | Action::Begin(_) => {}
        }
        match *action {
            Action::Join(side)
            | Action::Squad(side, _)
            | Action::Ready(side, _)
            | Action::Player(side, _) => Some(side),
            _ => None,
        }
    }

    fn give_order(&mut self, named: &NamedOrder, giver: Giver) -> Result<Option<SideId>, Refused> {
        let illegal = |reason: String| Refused::new(Refused::ILLEGAL, reason);
        let order = named.clone().resolve(&self.level).map_err(illegal)?;
        let is_undoable = giver != Giver::Server && !self.has_secrets();
        let (Some(side), Some(battle)) = (self.deciding_side(), &mut self.battle) else {
            return Err(illegal("the battle is not waiting for an order".into()));
        };
        let given = match giver {
            _ if !is_undoable => battle.order(order),
            Giver::PersonWithPrevious => self.undo.further_order(battle, order),
            _ => self.undo.order(battle, order),
        };
        given.map_err(|refusal: Refusal| illegal(refusal.in_words(&self.level)))?;
        // Once another side has its turn, it may already be acting on what it has seen.
        if !is_undoable || battle.view().side != Some(side) {
            self.undo.forget();
        }
        let player = &mut self.players[side.index()];
        player.decisions.push(Decision::Order(order));
        if giver == Giver::Server {
            return Ok(None);
        }
        player.last_order = battle.history().steps.len();
        Ok(Some(side))
    }

    fn take_back(&mut self, side: SideId) -> Result<Option<SideId>, Refused> {
        let battle = self.battle.as_mut().filter(|_| self.undo.is_possible());
        let battle = battle.ok_or(Refused::new(Refused::ILLEGAL, "no order can be taken back"))?;
        // Nothing is undone under fog, so every side has the same log here.
        let log_before = battle.history().log(None).to_vec();
        self.undo.take_back(battle);
        self.feed
            .take_back(&log_before, battle.history().log(None).len());
        self.players[side.index()].last_order = self.order_count();
        self.players[side.index()].decisions.push(Decision::Undo);
        Ok(Some(side))
    }

    fn begin(&mut self, text: &str) -> Result<Option<SideId>, Refused> {
        let read = Node::parse(text)
            .ok()
            .map(|document| Level::read_spelt_out(&document));
        let (level, _) = (read.filter(|(_, problems)| problems.is_empty())).ok_or(Refused::new(
            Refused::FAULT,
            "the match's level cannot be read",
        ))?;
        self.level = Arc::new(level);
        self.battle = Some(Battle::seeded(self.level.clone(), self.terms.seed));
        Ok(None)
    }

    fn seat(&mut self, side: SideId, seat: Seat) {
        self.players[side.index()].seat = seat;
        self.had_stand_in |= seat != Seat::Person;
    }
}

/// These methods read the match.
impl Match {
    pub fn player(&self, side: SideId) -> &Player {
        &self.players[side.index()]
    }

    pub fn order_count(&self) -> usize {
        self.battle
            .as_ref()
            .map_or(0, |battle| battle.history().steps.len())
    }

    /// Nothing can be undone in such a match, because a refusal to undo would tell of a die that was rolled out of sight.
    fn has_secrets(&self) -> bool {
        self.level.header.fog || self.level.house_rules.all.iter().any(|rule| rule.is_secret)
    }

    pub fn can_undo(&self) -> bool {
        self.undo.is_possible()
    }

    /// Returns the sides of the teams that have not resigned. A team resigns when all its people have.
    fn sides_not_resigned(&self) -> SideSet {
        let is_in_play = |&side: &SideId| {
            let people = self.level.team(side) & self.terms.people();
            people.is_empty() || people.iter().any(|side| !self.player(side).has_resigned)
        };
        self.level.contenders().iter().filter(is_in_play).collect()
    }

    /// Returns the winners if resignations have ended the match. There are none if only computers are left to fight.
    pub fn winners_by_resignation(&self) -> Option<SideSet> {
        let not_resigned = self.sides_not_resigned();
        if not_resigned == self.level.contenders() {
            return None;
        }
        let wiped_out = self
            .battle
            .as_ref()
            .map(|battle| battle.whole().wiped_out());
        let in_play = not_resigned - wiped_out.unwrap_or_default();
        let is_one_team = in_play
            .iter()
            .all(|side| self.level.team(side) & in_play == in_play);
        match is_one_team {
            true => Some(in_play),
            false => (in_play & self.terms.people())
                .is_empty()
                .then(SideSet::default),
        }
    }

    /// Returns `None` until the match is over.
    pub fn winners(&self) -> Option<SideSet> {
        let by_battle = self.battle.as_ref().and_then(|battle| {
            let history = battle.history();
            let is_too_long = history.steps.len() >= limits::MAX_ORDERS
                || history.log(None).len() >= limits::MAX_EVENTS;
            let winners = battle.outcome().map(|outcome| outcome.winners(&self.level));
            winners.or(is_too_long.then(SideSet::default))
        });
        by_battle.or_else(|| self.winners_by_resignation())
    }

    pub fn is_over(&self) -> bool {
        self.winners().is_some()
    }

    pub fn is_ready_to_begin(&self) -> bool {
        self.battle.is_none() && !self.is_over() && self.players.iter().all(Player::is_ready)
    }

    pub fn deciding_side(&self) -> Option<SideId> {
        self.battle
            .as_ref()?
            .view()
            .side
            .filter(|_| !self.is_over())
    }

    /// Returns who must give the next order. In a slow match, the computer answers for a side whose turn it is not.
    pub fn deciding_seat(&self) -> Option<Seat> {
        let side = self.deciding_side()?;
        let view = self.battle.as_ref()?.whole();
        let is_own_turn = view.active().is_some_and(|who| view[who].side() == side);
        Some(match self.player(side).seat {
            Seat::Person if self.terms.pace == MatchPace::Slow && !is_own_turn => Seat::Tactical,
            seat => seat,
        })
    }

    /// Whether the match cannot go on until this side's person acts.
    pub fn is_waiting_for(&self, side: SideId) -> bool {
        match self.battle {
            Some(_) => {
                self.deciding_side() == Some(side) && self.deciding_seat() == Some(Seat::Person)
            }
            None => !self.is_over() && !self.player(side).is_ready(),
        }
    }

    /// Whether the match has waited so long for a side that its player is taken to have left.
    pub fn is_abandoned(&self, side: SideId, now: i64) -> bool {
        let patience = match self.terms.pace {
            MatchPace::Live => 10 * 60,
            MatchPace::Slow => 3 * 24 * 3600,
        };
        self.is_waiting_for(side) && now - self.last_progress >= patience
    }

    /// Returns who plays each side of a rematch. A side that was reassigned to the computer has no person to return to.
    pub fn seats_of_rematch(&self) -> Vec<Seat> {
        let seats = self.players.iter().zip(&self.terms.seats);
        seats
            .map(|(player, &first)| player.reassigned_to.unwrap_or(first))
            .collect()
    }
}
