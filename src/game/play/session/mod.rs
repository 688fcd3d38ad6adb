//! The client of a battle: what the person at the screen knows, and what has still to be shown.
//!
//! A [`Session`] never holds the battle. All that it knows comes from a [`Host`](crate::host::Host).

mod requests;
mod updates;

use std::sync::Arc;

use bevy::prelude::Resource;

use super::playback::Playback;
use crate::battle::{CombatantState, Entry, Order, PlayerSetup, Refusal, Seat, View};
use crate::host::{Replay, Status, WaitingFor};
use crate::level::{Level, Reaction, SideId, SideSet};

#[derive(Resource)]
pub struct Session {
    /// What the viewer knows. It lags behind the battle while events are played back.
    pub view: View,
    pub playback: Playback,
    /// The side that must come to the screen before anything more is shown.
    pub handover: Option<SideId>,
    /// Which earlier part of the battle is being played back, if any.
    pub replay: Option<Replay>,
    /// Why the last order was refused.
    pub refusal: Option<Refusal>,
    /// Whether the player's last order ended an action.
    pub last_order_ended_action: bool,
    /// The seconds until an action with nothing left to do is ended automatically.
    pub auto_end_in: Option<f32>,
    /// This changes whenever `view` does, and is never the same in two sessions.
    pub revision: u64,
    /// This changes whenever the view cuts to another moment or side, rather than following on from the last view.
    pub generation: u64,
    /// Under fog, the side whose knowledge is on screen.
    viewer: Option<SideId>,
    /// In a match on a server, the one side that is played or watched here.
    own_side: Option<SideId>,
    /// The host's latest status. Unlike `view`, it does not wait for the playback.
    status: Status,
    /// All the viewer's events that the host has sent.
    received: Vec<Entry>,
    /// What the panels have asked for, and has not yet been sent to the host.
    requests: Vec<PlayerRequest>,
    /// How many orders the people at the screen have given or taken back.
    orders_of_people: usize,
}

/// Something that a panel asks for on the player's behalf.
#[derive(Clone, Copy)]
pub enum PlayerRequest {
    Order(Order),
    /// Gives everyone on the decider's side the same standing order.
    SquadReaction(Reaction),
    Undo,
    /// The side that a hand-over was waiting for has come to the screen.
    TakeSeat,
}

impl Session {
    /// Queues a request, which is sent to the host later in the same frame.
    pub fn request(&mut self, request: PlayerRequest) {
        self.requests.push(request);
    }

    pub fn request_order(&mut self, order: Order) {
        self.request(PlayerRequest::Order(order));
    }

    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    pub fn level(&self) -> &Arc<Level> {
        self.view.board().level()
    }

    pub fn table(&self) -> &PlayerSetup {
        &self.status.table
    }

    pub fn seat(&self, side: SideId) -> Seat {
        self.status.seat(self.level(), side)
    }

    pub fn is_computer_paused(&self) -> bool {
        self.status.is_paused
    }

    pub fn is_waiting_for_server(&self) -> bool {
        self.status.waiting_for == WaitingFor::Server
    }

    pub fn can_undo(&self) -> bool {
        self.status.can_undo && self.replay.is_none()
    }

    pub fn orders_of_people(&self) -> usize {
        self.orders_of_people
    }

    /// Returns whether the battle has ended in a win for someone at the screen, or for anyone if no person is playing.
    pub fn is_won(&self) -> bool {
        let level = self.level();
        let winners = self
            .status
            .outcome
            .map(|outcome| outcome.winners(level))
            .unwrap_or_default();
        let own = self.own_side.map(|side| SideSet::from_iter([side]));
        let people = own.unwrap_or(self.table().people(level));
        !winners.is_empty() && (people.is_empty() || !(winners & people).is_empty())
    }

    /// Returns the combatant that the person at the screen must decide for, once everything earlier has been shown.
    pub fn own_decider(&self) -> Option<&CombatantState> {
        let ready =
            !self.playback.is_busy() && self.handover.is_none() && !self.is_waiting_for_server();
        let ours = |me: &&CombatantState| {
            self.seat(me.side()) == Seat::Person
                && self.viewer.is_none_or(|viewer| viewer == me.side())
        };
        self.view.decider().filter(|_| ready).filter(ours)
    }

    /// Returns the side that the screen calls "you", or `None` if only the computer plays.
    pub fn player_side(&self) -> Option<SideId> {
        let people = self.table().people(self.level());
        let decider = self.view.decider().map(CombatantState::side);
        self.own_side
            .or(self.viewer)
            .or(decider.filter(|&side| people.contains(side)))
            .or(people.iter().next())
    }

    /// Returns whether the battle is waiting for a person, or is over.
    pub fn is_at_rest(&self) -> bool {
        self.own_decider().is_some() || self.handover.is_some() || self.view.outcome().is_some()
    }

    /// Returns the viewer's log, as far as it has been played back.
    pub fn log(&self) -> &[Entry] {
        let unshown = if self.replay == Some(Replay::LastBlow) {
            0
        } else {
            self.playback.waiting()
        };
        &self.received[..self.received.len() - unshown]
    }

    /// Returns the viewer's whole log, including the events that have yet to be played back.
    pub fn received_log(&self) -> &[Entry] {
        &self.received
    }
}
