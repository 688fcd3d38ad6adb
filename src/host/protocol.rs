//! The interface between a host and a client. Every argument and result is plain data that can be serialised.

use serde::{Deserialize, Serialize};

use super::update::{Excerpt, Update};
use crate::battle::{Order, Outcome, PlayerSetup, Refusal, Seat};
use crate::level::{Level, SideId};

/// Everything that a client can ask of its host.
///
/// A `viewer` is the side whose knowledge is wanted, or `None` for an onlooker who sees everything. People who share
/// a screen share one client, so nothing here says who is asking. A server must check that for itself.
pub trait Host {
    fn status(&mut self) -> Status;

    /// Returns what has happened since the viewer's first `after` events. There is always at least one update, and
    /// the last one holds what the viewer knows now.
    fn updates(&mut self, viewer: Option<SideId>, after: usize) -> Vec<Update>;

    /// Gives an order for the person who must decide.
    fn order(&mut self, request: OrderRequest) -> Result<OrderReceipt, Refusal>;

    /// Takes back the last order, and returns whether that was allowed. It shortens the log, so the client must then
    /// fetch its updates from the start.
    fn undo(&mut self) -> bool;

    /// Lets the computer give one order. A client asks for this once it has shown everything so far, so that the
    /// battle never runs ahead of the screen.
    fn computer_turn(&mut self) -> ComputerTurn;

    /// Notes that a side's team has left the screen. Its next recap starts from here.
    fn leave_seat(&mut self, side: SideId);

    /// Returns part of the battle to be shown again, or `None` if there is no such part.
    fn replay(&mut self, replay: Replay, viewer: Option<SideId>) -> Option<Excerpt>;
}

/// What a client needs to know besides the state of the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// Who plays each side.
    pub table: PlayerSetup,
    /// In a match on a server, this is the one side that the client plays or watches.
    pub own_side: Option<SideId>,
    pub waiting_for: WaitingFor,
    /// Whether the computer is being kept from playing, as it is while a designer looks through a timeline.
    pub is_paused: bool,
    pub can_undo: bool,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WaitingFor {
    Person(SideId),
    Computer,
    /// The battle is on a server, and the client has nothing to do until it hears from there.
    Server,
    /// The battle is over.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrderRequest {
    pub order: Order,
    /// Whether one undo takes this order back together with the one before it.
    pub undo_with_previous: bool,
}

/// What an accepted order did to the action of the combatant that it was for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrderReceipt {
    pub has_ended_action: bool,
    /// Whether the action goes on, but ending it is all that the combatant can still do.
    pub has_only_end_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ComputerTurn {
    Played,
    /// The computer's order was refused. Only a die that was entered by hand can cause that.
    Refused(Refusal),
    /// The computer is still thinking, is paused, or is not the one to decide.
    NotReady,
}

/// A part of the battle that can be shown again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Replay {
    /// What a side saw while it was away from the screen.
    Recap,
    /// The order that decided a battle that is over.
    LastBlow,
}

impl Status {
    pub fn seat(&self, level: &Level, side: SideId) -> Seat {
        seat(&self.table, level, side)
    }
}

/// Returns who plays a side. A neutral side is never played by a person.
pub(super) fn seat(table: &PlayerSetup, level: &Level, side: SideId) -> Seat {
    let chosen = table.seats.get(side.index()).copied();
    match chosen.unwrap_or(Seat::Person) {
        Seat::Person if level.is_neutral(side) => Seat::Tactical,
        seat => seat,
    }
}
