//! The host that runs in the same program as its client.

use super::computer::{ComputerPlayers, WakeClient};
use super::protocol::{
    self, ComputerTurn, Host, OrderReceipt, OrderRequest, Replay, Status, WaitingFor,
};
use super::replay;
use super::update::{Excerpt, Update, excerpt};
use crate::battle::proposals;
use crate::battle::{Battle, CombatantState, Order, PlayerSetup, Refusal, Save, Seat, Undo};
use crate::level::{Level, SideId};

pub struct LocalHost {
    battle: Battle,
    table: PlayerSetup,
    undo: Undo,
    computers: ComputerPlayers,
    is_paused: bool,
    /// For each side, how many orders had been given when it last left the screen.
    left_at: [usize; Level::MAX_SIDES],
}

/// What the program that owns the host may do. A client can do none of this.
impl LocalHost {
    pub fn new(Save { battle, mut table }: Save, wake_client: WakeClient) -> Self {
        table.seats.resize(battle.level().sides.len(), Seat::Person);
        let mut undo = Undo::default();
        undo.any = table.any_undo;
        Self {
            undo,
            computers: ComputerPlayers::new(&battle, table.effort, wake_client),
            is_paused: false,
            left_at: std::array::from_fn(|side| replay::last_decision(&battle, SideId(side as u8))),
            battle,
            table,
        }
    }

    /// Replaces the battle with another. Any client must then join again.
    pub fn load(&mut self, save: Save) {
        *self = Self::new(save, self.computers.wake_client.clone());
    }

    /// Returns the whole battle, including whatever the fog hides.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn table(&self) -> &PlayerSetup {
        &self.table
    }

    pub fn seats_mut(&mut self) -> &mut Vec<Seat> {
        &mut self.table.seats
    }

    /// Returns how many orders have been given.
    pub fn order_count(&self) -> usize {
        self.battle.history().steps.len()
    }

    pub fn save_text(&self) -> String {
        Save::text(&self.battle, &self.table)
    }

    /// Keeps the computer from playing, or lets it play again.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Sets the faces of the next dice.
    pub fn enter_dice(&mut self, faces: &[u32]) {
        self.battle.enter_dice(faces);
    }

    /// Gives any order, including a referee's, whoever's decision it is.
    pub fn force_order(&mut self, order: Order) -> Result<(), Refusal> {
        self.undo.order(&mut self.battle, order)
    }
}

impl LocalHost {
    fn seat(&self, side: SideId) -> Seat {
        protocol::seat(&self.table, self.battle.level(), side)
    }

    fn waiting_for(&self) -> WaitingFor {
        match self.battle.view().side {
            Some(side) if self.seat(side) == Seat::Person => WaitingFor::Person(side),
            Some(_) => WaitingFor::Computer,
            None => WaitingFor::Nobody,
        }
    }

    /// Returns the computer player that must decide, unless the computer is paused.
    fn deciding_computer(&self) -> Option<Seat> {
        let seat = self.seat(self.battle.view().side?);
        (seat != Seat::Person && !self.is_paused).then_some(seat)
    }

    /// Lets the search for the next order run while the client is still showing the last one.
    fn think_ahead(&mut self) {
        if let Some(seat) = self.deciding_computer() {
            self.computers.think_ahead(seat, &self.battle);
        }
    }
}

impl Host for LocalHost {
    fn status(&mut self) -> Status {
        Status {
            table: self.table.clone(),
            own_side: None,
            waiting_for: self.waiting_for(),
            is_paused: self.is_paused,
            can_undo: self.undo.is_possible(),
            outcome: self.battle.outcome(),
        }
    }

    fn updates(&mut self, viewer: Option<SideId>, after: usize) -> Vec<Update> {
        let log = self.battle.history().log(viewer);
        vec![Update {
            events: log.get(after..).unwrap_or_default().to_vec(),
            knowledge: self.battle.knowledge(viewer),
        }]
    }

    fn order(&mut self, request: OrderRequest) -> Result<OrderReceipt, Refusal> {
        if request.order.is_referees() || self.waiting_for() == WaitingFor::Computer {
            return Err(Refusal::NotYourDecision);
        }
        let decider = self.battle.view().decider().map(CombatantState::id);
        let actions = self.battle.actions();
        if request.undo_with_previous {
            self.undo.further_order(&mut self.battle, request.order)?;
        } else {
            self.undo.order(&mut self.battle, request.order)?;
        }
        self.think_ahead();
        let view = self.battle.view();
        Ok(OrderReceipt {
            has_ended_action: self.battle.actions() != actions,
            has_only_end_left: view.active() == decider && proposals::has_only_end_left(view),
        })
    }

    fn undo(&mut self) -> bool {
        self.undo.take_back(&mut self.battle)
    }

    fn computer_turn(&mut self) -> ComputerTurn {
        let seat = self.deciding_computer();
        let Some(order) = seat.and_then(|seat| self.computers.decide(seat, &self.battle)) else {
            return ComputerTurn::NotReady;
        };
        match self.undo.computer_order(&mut self.battle, order) {
            Ok(()) => {
                self.think_ahead();
                ComputerTurn::Played
            }
            Err(refusal) => {
                // The entered dice are dropped, so that the next attempt succeeds.
                self.battle.enter_dice(&[]);
                ComputerTurn::Refused(refusal)
            }
        }
    }

    fn leave_seat(&mut self, side: SideId) {
        let orders = self.order_count();
        for friend in self.battle.level().team(side).iter() {
            self.left_at[friend.index()] = orders;
        }
    }

    fn replay(&mut self, replay: Replay, viewer: Option<SideId>) -> Option<Excerpt> {
        let steps = match replay {
            Replay::Recap => self.left_at.get(viewer?.index())? + 1..=self.order_count(),
            Replay::LastBlow => {
                let step = replay::last_blow(&self.battle)?;
                step..=step
            }
        };
        excerpt(&self.battle, viewer, steps, usize::MAX)
    }
}
