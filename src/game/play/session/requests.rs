//! Sends the player's requests to the host.

use super::{PlayerRequest, Session};
use crate::battle::queries::track;
use crate::battle::{CombatantState, Order, Seat};
use crate::host::{Host, OrderReceipt, OrderRequest};
use crate::level::Reaction;

impl Session {
    /// Sends every queued request, and fetches what came of each.
    pub fn send_requests(&mut self, host: &mut dyn Host) {
        for request in std::mem::take(&mut self.requests) {
            match request {
                PlayerRequest::Order(order) => self.give_order(host, order),
                PlayerRequest::SquadReaction(reaction) => self.order_squad(host, reaction),
                PlayerRequest::Undo => self.undo(host),
                PlayerRequest::TakeSeat => self.take_seat(host),
            }
        }
    }

    /// Counts down to the end of an action that has nothing left to do. Returns true when it ends the action.
    pub fn end_if_spent(&mut self, host: &mut dyn Host, seconds: f32) -> bool {
        let Some(left) = self.auto_end_in.filter(|_| self.own_decider().is_some()) else {
            return false;
        };
        self.auto_end_in = Some(left - seconds).filter(|&left| left > 0.0);
        if self.auto_end_in.is_some() {
            return false;
        }
        // The player did not ask for this order, so it is taken back together with the player's last.
        let request = OrderRequest {
            order: Order::End,
            undo_with_previous: true,
        };
        self.send_order(host, request);
        self.fetch_updates(host);
        true
    }

    /// Sends an order, and notes whether it was refused.
    fn send_order(&mut self, host: &mut dyn Host, request: OrderRequest) -> Option<OrderReceipt> {
        let reply = host.order(request);
        self.refusal = reply.err();
        reply.ok()
    }

    fn give_order(&mut self, host: &mut dyn Host, order: Order) {
        self.last_order_ended_action = false;
        if self.own_decider().is_none() {
            return;
        }
        let request = OrderRequest {
            order,
            undo_with_previous: false,
        };
        let Some(receipt) = self.send_order(host, request) else {
            return;
        };
        self.orders_of_people += 1;
        self.fetch_updates(host);
        self.take_receipt(receipt);
    }

    /// Acts on what an order did, once its events have been fetched.
    pub fn take_receipt(&mut self, receipt: OrderReceipt) {
        self.last_order_ended_action = receipt.has_ended_action;
        self.auto_end_in = receipt.has_only_end_left.then(|| self.auto_end_delay());
    }

    /// Returns the seconds to wait before ending a spent action. An `End` that is followed by the computer, the dice
    /// or another side's secrets cannot be taken back, so the player is given time to undo before it.
    fn auto_end_delay(&self) -> f32 {
        const SECONDS: f32 = 1.5;
        let view = self.playback.final_view().unwrap_or(&self.view);
        let can_undo_the_end = !view.level().header.fog
            && self.own_side.is_none()
            && track::upcoming(view, 2).get(1).is_some_and(|next| {
                self.seat(view.level().combatant(next.who).side) == Seat::Person
            });
        if self.status.can_undo && !self.table().any_undo && !can_undo_the_end {
            SECONDS
        } else {
            0.0
        }
    }

    fn order_squad(&mut self, host: &mut dyn Host, reaction: Reaction) {
        let Some(side) = self.own_decider().map(CombatantState::side) else {
            return;
        };
        let others = self.view.party(|combatant| {
            combatant.side() == side && combatant.defending.reaction != reaction
        });
        for (index, combatant) in others.iter().enumerate() {
            let who = combatant.id();
            let request = OrderRequest {
                order: Order::SetReaction { who, reaction },
                undo_with_previous: index > 0,
            };
            self.send_order(host, request);
        }
        self.fetch_updates(host);
    }

    fn undo(&mut self, host: &mut dyn Host) {
        if host.undo() {
            self.orders_of_people += 1;
            self.cut_to_present(host);
        }
    }
}
