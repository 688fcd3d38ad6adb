//! Everything that a seat is told of its match. No other file reads the battle on a seat's behalf.

use std::time::Instant;

use serde_json::{Value, json};

use super::lobby;
use super::match_state::Match;
use super::store::{Role, SeatRow};
use super::terms::read_squad;
use super::turn_clock::TurnClock;
use crate::battle::queries::{movement, parameters};
use crate::battle::{Entry, Order, PlayerSetup, Save, SideKnowledge, View, json, proposals};
use crate::host::{Excerpt, excerpt};
use crate::level::{KnownLevel, RuleId, SideId};
use crate::online::{FeedItem, PlayerStatus, Refused, SeatStatus};

pub struct SeatView<'a> {
    pub game: &'a Match,
    pub clock: &'a TurnClock,
    pub seat: SeatRow,
}

/// The level that a side is sent changes only when this does.
#[derive(PartialEq)]
pub enum LevelVersion {
    /// The text of the side's squad, if it has chosen one.
    Lobby(Option<String>),
    /// The secret rules that the side has not seen fire.
    Battle(Vec<RuleId>),
}

impl SeatView<'_> {
    /// Without fog, a side sees what an onlooker does.
    fn viewer(&self) -> Option<SideId> {
        self.game.level.header.fog.then_some(self.seat.side)
    }

    fn view(&self) -> Option<View> {
        Some(self.game.battle.as_ref()?.view_for(self.viewer()))
    }

    pub fn knowledge(&self) -> Option<SideKnowledge> {
        Some(self.game.battle.as_ref()?.knowledge(self.viewer()))
    }

    fn log(&self) -> &[Entry] {
        (self.game.battle.as_ref()).map_or(&[], |battle| battle.history().log(self.viewer()))
    }

    pub fn event_count(&self) -> usize {
        self.game.feed.len(self.log())
    }

    pub fn events_after(&self, count: usize) -> Vec<FeedItem> {
        self.game.feed.after(count, self.log())
    }

    pub fn status(&self) -> SeatStatus {
        let Self { game, seat, .. } = *self;
        let name = |side| game.level.side(side).name.clone();
        let players = game
            .level
            .side_ids()
            .zip(&game.players)
            .map(|(side, player)| PlayerStatus {
                side: name(side),
                player: player.seat,
                joined: player.has_joined,
                ready: game.battle.is_some() || player.is_ready(),
                resigned: player.has_resigned,
                reassigned: player.reassigned_to.is_some(),
            });
        let is_watching = seat.role == Role::Watcher;
        let yours = !is_watching && game.is_waiting_for(seat.side);
        let points = game
            .terms
            .scenario
            .points()
            .filter(|_| game.battle.is_none());
        let squad = game.player(seat.side).squad.as_ref().zip(points);
        let time_left = self.clock.time_left(Instant::now()).filter(|_| yours);
        SeatStatus {
            decision: game.player(seat.side).decisions.len(),
            yours,
            over: game.is_over(),
            begun: game.battle.is_some(),
            title: game.level.header.name.clone(),
            side: name(seat.side),
            watching: is_watching,
            host: !is_watching && seat.side == game.terms.host,
            players: players.collect(),
            winners: game
                .winners()
                .unwrap_or_default()
                .iter()
                .map(name)
                .collect(),
            pace: game.terms.pace,
            seconds_left: time_left.map(|time| time.as_secs_f64().round() as u64),
            can_undo: yours && game.can_undo(),
            points,
            squad: squad.and_then(|(text, points)| Some(read_squad(text, points).ok()?.name)),
            recorded: game.terms.playtest.is_some(),
            rematch: game.rematch.is_some(),
        }
    }

    /// Returns the status, the view, and the events after the first `after`, in the documented JSON.
    pub fn look(&self, after: usize) -> Value {
        let event = |item: &FeedItem| match item {
            FeedItem::Event(event) => json::event(&self.game.level, event),
            FeedItem::Undo(count) => json!({"event": "undo", "events": count}),
        };
        let mut look = json!(self.status());
        look["events"] = self.events_after(after).iter().map(event).collect();
        look["view"] = self.view().map_or(json!({}), |view| {
            let mut state = json::view(&view);
            state["map"] = view.map().deck().rows().collect();
            state
        });
        look
    }

    /// Lists every walk, and a sample of the other legal orders. It is empty unless the seat must decide.
    pub fn options(&self) -> Vec<String> {
        let battle = self.game.battle.as_ref().filter(|_| self.status().yours);
        let Some(view) = battle.map(|battle| battle.view()) else {
            return Vec::new();
        };
        let targets: Vec<_> = view.opponents_of(self.seat.side).copied().collect();
        let walks = movement::moves(view)
            .into_iter()
            .map(|walk| Order::walk(walk.to));
        let orders = proposals::legal(view, &targets).into_iter().chain(walks);
        orders
            .flat_map(|order| ron::to_string(&order.named(view.level())))
            .collect()
    }

    pub fn hidden_rules(&self) -> Vec<RuleId> {
        let rules = &self.game.level.house_rules;
        let mut secret: Vec<_> = (0..rules.all.len() as u16).map(RuleId).collect();
        secret.retain(|&rule| rules.rule(rule).is_secret);
        if !secret.is_empty()
            && let Some(view) = self.view()
        {
            secret.retain(|&rule| !parameters::is_known(&view, rule));
        }
        secret
    }

    pub fn level_version(&self) -> LevelVersion {
        match self.game.battle {
            Some(_) => LevelVersion::Battle(self.hidden_rules()),
            None => LevelVersion::Lobby(self.game.player(self.seat.side).squad.clone()),
        }
    }

    pub fn level(&self) -> Result<KnownLevel, Refused> {
        let Self { game, seat, .. } = *self;
        let level = match game.battle {
            Some(_) => game.level.clone(),
            None => lobby::level_for(&game.terms, &game.players, seat.side)?.into(),
        };
        let is_hidden = |&side: &SideId| level.header.fog && !level.are_friends(side, seat.side);
        let hidden_sides = level.side_ids().filter(is_hidden).collect();
        Ok(KnownLevel::new(&level, hidden_sides, &self.hidden_rules()))
    }

    /// Returns what the side has seen since its last order, or the end of that if it is long.
    pub fn recap(&self) -> Option<Excerpt> {
        const MOST_UPDATES: usize = 60;
        let missed = self.game.player(self.seat.side).last_order + 1..=self.game.order_count();
        let mut recap = excerpt(
            self.game.battle.as_ref()?,
            self.viewer(),
            missed,
            MOST_UPDATES,
        )?;
        // The number of an order would tell how many had been given out of sight.
        let entries = recap
            .updates
            .iter_mut()
            .flat_map(|update| &mut update.events);
        entries.for_each(|entry| entry.step = 0);
        Some(recap).filter(|recap| !recap.updates.is_empty())
    }

    /// Returns the whole battle, with its dice, once the match is over.
    pub fn save(&self) -> Result<String, Refused> {
        let battle = self.game.battle.as_ref().filter(|_| self.game.is_over());
        let battle = battle.ok_or(Refused::new(
            Refused::NOT_NOW,
            "there is a save only once a battle is over",
        ))?;
        let table = PlayerSetup {
            seats: self.game.terms.seats.clone(),
            ..PlayerSetup::default()
        };
        Ok(Save::text(battle, &table))
    }
}
