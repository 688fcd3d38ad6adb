//! The host of a match that is on a server, as one seat's client sees it.

use std::sync::Arc;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use web_time::Instant;

use super::address::ServerLink;
use super::connection::{Connection, Ticket};
use super::known_battle::{Change, KnownBattle};
use super::request::{Refused, Request, SeatRequest};
use super::seat::{Claimed, SeatStatus, SeatUpdate};
use super::token::Token;
use crate::battle::{BattleEvent, PlayerSetup, Refusal, checks, proposals};
use crate::host::{
    ComputerTurn, Excerpt, Host, OrderReceipt, OrderRequest, Replay, Status, Update, WaitingFor,
};
use crate::level::{CombatantId, Level, SideId};

const RETRY_AFTER: Duration = Duration::from_secs(2);

pub enum News {
    Claimed(Claimed),
    Battle(Change),
    /// The seat's last order has been carried out, and its events have come.
    Receipt(OrderReceipt),
    Refused(Refused),
}

enum Stage {
    Claiming(Ticket<Claimed>),
    Following(Ticket<SeatUpdate>),
    /// The seat has been refused. It asks again at this time, if the refusal may pass.
    Refused(Refused, Option<Instant>),
}

pub struct RemoteMatch {
    connection: Connection,
    token: Token,
    /// What an invitation is swapped for.
    private_token: Token,
    stage: Stage,
    status: Option<(SeatStatus, Instant)>,
    battle: KnownBattle,
    /// The number of the next decision, counting those that are on their way.
    next_decision: usize,
    /// Whether any were on their way when the frame began. The orders of one frame can follow one another without waiting.
    is_sending: bool,
    /// Who the last order was for, and how long the log was before it.
    awaited: Option<(Option<CombatantId>, usize)>,
    /// The requests whose answers matter only if they are refusals.
    unanswered: Vec<Ticket<IgnoredAny>>,
}

impl RemoteMatch {
    pub fn join(
        link: &ServerLink,
        private_token: Token,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let mut connection = Connection::open(&link.server, wake);
        let claim = SeatRequest::Claim {
            token: private_token,
        };
        Self {
            stage: Stage::Claiming(connection.send(&Request::Seats(link.token, claim))),
            connection,
            token: link.token,
            private_token,
            status: None,
            battle: KnownBattle::default(),
            next_decision: 0,
            is_sending: false,
            awaited: None,
            unanswered: Vec::new(),
        }
    }

    pub fn ask<Answer>(&mut self, request: SeatRequest) -> Ticket<Answer> {
        self.connection.send(&Request::Seats(self.token, request))
    }

    pub fn collect<Answer: DeserializeOwned>(
        &mut self,
        ticket: &Ticket<Answer>,
    ) -> Option<Result<Answer, Refused>> {
        self.connection.collect(ticket)
    }

    /// Sends a request whose effect will come as an update. If it is refused, that comes as news.
    pub fn tell(&mut self, request: SeatRequest) {
        let ticket = self.ask(request);
        self.unanswered.push(ticket);
    }

    /// Takes in all that the server has sent. It must be called once in each frame.
    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = Vec::new();
        if let Err(why) = self.go_on(&mut news) {
            let may_pass = [Refused::TOO_MANY, Refused::UNAVAILABLE].contains(&why.status);
            self.stage = Stage::Refused(why, may_pass.then(|| Instant::now() + RETRY_AFTER));
        }
        let confirmed = self.seat_status().map_or(0, |status| status.decision);
        for ticket in std::mem::take(&mut self.unanswered) {
            match self.connection.collect(&ticket) {
                None => self.unanswered.push(ticket),
                Some(Ok(_)) => {}
                Some(Err(why)) => {
                    (self.next_decision, self.awaited) = (confirmed, None);
                    news.push(News::Refused(why));
                }
            }
        }
        self.next_decision = self.next_decision.max(confirmed);
        self.is_sending = self.next_decision > confirmed;
        if !self.is_sending {
            news.extend(self.take_receipt().map(News::Receipt));
        }
        news
    }

    fn go_on(&mut self, news: &mut Vec<News>) -> Result<(), Refused> {
        loop {
            match &self.stage {
                Stage::Claiming(ticket) if let Some(answer) = self.connection.collect(ticket) => {
                    let claimed = answer?;
                    self.token = claimed.token;
                    self.stage = Stage::Following(self.ask(SeatRequest::Follow { brief: false }));
                    news.push(News::Claimed(claimed));
                }
                Stage::Following(ticket) if let Some(answer) = self.connection.collect(ticket) => {
                    let update = answer?;
                    let status = update.status.clone();
                    if update.after == 0 && self.unanswered.is_empty() {
                        self.next_decision = status.decision;
                    }
                    news.extend(self.battle.take_in(update)?.into_iter().map(News::Battle));
                    self.status = Some((status, Instant::now()));
                }
                Stage::Refused(_, Some(time)) if *time <= Instant::now() => {
                    self.stage = Stage::Claiming(self.ask(SeatRequest::Claim {
                        token: self.private_token,
                    }));
                }
                _ => return Ok(()),
            }
        }
    }

    fn take_receipt(&mut self) -> Option<OrderReceipt> {
        let (decider, log_length) = self.awaited.take()?;
        let view = self.battle.view.as_ref()?;
        let mut events = self.battle.log.iter().skip(log_length);
        let is_same_actor = view.active() == decider;
        Some(OrderReceipt {
            has_ended_action: !is_same_actor
                || events.any(|it| matches!(it.event, BattleEvent::Activation(_))),
            has_only_end_left: is_same_actor && proposals::has_only_end_left(view),
        })
    }

    fn take_decision_number(&mut self) -> usize {
        self.next_decision += 1;
        self.next_decision - 1
    }
}

/// These methods read what the server has said.
impl RemoteMatch {
    pub fn seat_status(&self) -> Option<&SeatStatus> {
        self.status.as_ref().map(|(status, _)| status)
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.battle.level()
    }

    pub fn side(&self) -> Option<SideId> {
        self.level()?.find_side(&self.seat_status()?.side).ok()
    }

    /// Whether the battle has begun, and can be shown.
    pub fn has_battle(&self) -> bool {
        self.side().is_some() && !self.battle.log.is_empty()
    }

    pub fn seconds_left(&self) -> Option<u64> {
        let (status, time) = self.status.as_ref()?;
        Some(
            status
                .seconds_left?
                .saturating_sub(time.elapsed().as_secs()),
        )
    }

    /// Says what keeps the seat from hearing of its match, and whether it will try again by itself.
    pub fn problem(&self) -> Option<(String, bool)> {
        match &self.stage {
            Stage::Refused(why, retry) => Some((why.to_string(), retry.is_some())),
            _ => self.connection.problem().map(|problem| (problem, true)),
        }
    }
}

impl Host for RemoteMatch {
    fn status(&mut self) -> Status {
        let status = self.seat_status();
        let players = status.into_iter().flat_map(|status| &status.players);
        let may_order = status.is_some_and(|status| status.yours)
            && !self.is_sending
            && matches!(self.stage, Stage::Following(_));
        Status {
            table: PlayerSetup {
                seats: players.map(|player| player.player).collect(),
                ..PlayerSetup::default()
            },
            own_side: self.side(),
            waiting_for: self
                .side()
                .filter(|_| may_order)
                .map_or(WaitingFor::Server, WaitingFor::Person),
            is_paused: false,
            can_undo: may_order && status.is_some_and(|status| status.can_undo),
            outcome: self.battle.view.as_ref().and_then(|view| view.outcome()),
        }
    }

    fn updates(&mut self, _: Option<SideId>, after: usize) -> Vec<Update> {
        self.battle.fetch(after == 0)
    }

    /// Checks an order against what the side knows, and sends it. Its real receipt comes later, as news.
    fn order(
        &mut self,
        OrderRequest {
            order,
            undo_with_previous,
        }: OrderRequest,
    ) -> Result<OrderReceipt, Refusal> {
        let view = self.battle.view.as_ref().ok_or(Refusal::NotYourDecision)?;
        checks::check(view, order)?;
        self.awaited = Some((
            view.decider().map(|decider| decider.id()),
            self.battle.log.len(),
        ));
        let order = ron::to_string(&order.named(view.level())).expect("it is plain data");
        let decision = self.take_decision_number();
        self.tell(SeatRequest::Orders {
            decision,
            order,
            undo_with_previous,
        });
        // An order that is not known to have ended the action may have, so a double click is guarded against.
        Ok(OrderReceipt {
            has_ended_action: true,
            has_only_end_left: false,
        })
    }

    /// Asks for an undo. If it is allowed, that comes later, as news.
    fn undo(&mut self) -> bool {
        if self.status().can_undo {
            let decision = self.take_decision_number();
            self.tell(SeatRequest::Undo { decision });
        }
        false
    }

    fn computer_turn(&mut self) -> ComputerTurn {
        ComputerTurn::NotReady
    }

    fn leave_seat(&mut self, _: SideId) {}

    fn replay(&mut self, replay: Replay, _: Option<SideId>) -> Option<Excerpt> {
        self.battle.recap.take_if(|_| replay == Replay::Recap)
    }
}
