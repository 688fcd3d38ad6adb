//! The client needs nothing from its host but messages that could have crossed a network.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, PlayerSetup, Refusal, Save, Seat};
use crate::game::play::{PlayerRequest, Session};
use crate::host::{
    ComputerTurn, Excerpt, Host, LocalHost, OrderReceipt, OrderRequest, Replay, Status, Update,
};
use crate::level::tests::{load, reference};
use crate::level::{CombatantId, SideId};

const SEED: u64 = 3;

fn through_json<T: Serialize + DeserializeOwned>(message: T) -> T {
    serde_json::from_str(&serde_json::to_string(&message).unwrap()).unwrap()
}

/// Passes every request and reply through JSON.
struct JsonHost(LocalHost);

impl Host for JsonHost {
    fn status(&mut self) -> Status {
        through_json(self.0.status())
    }

    fn updates(&mut self, viewer: Option<SideId>, after: usize) -> Vec<Update> {
        through_json(self.0.updates(through_json(viewer), through_json(after)))
    }

    fn order(&mut self, request: OrderRequest) -> Result<OrderReceipt, Refusal> {
        through_json(self.0.order(through_json(request)))
    }

    fn undo(&mut self) -> bool {
        through_json(self.0.undo())
    }

    fn computer_turn(&mut self) -> ComputerTurn {
        through_json(self.0.computer_turn())
    }

    fn leave_seat(&mut self, side: SideId) {
        self.0.leave_seat(through_json(side));
    }

    fn replay(&mut self, replay: Replay, viewer: Option<SideId>) -> Option<Excerpt> {
        through_json(self.0.replay(through_json(replay), through_json(viewer)))
    }
}

/// Starts a battle under fog. The client loads the level for itself, so it shares no memory with the host.
fn connect(table: PlayerSetup) -> (JsonHost, Session) {
    let level = || load(&reference().text, &["fog=true"]);
    let battle = Battle::seeded(level(), SEED);
    let mut host = JsonHost(LocalHost::new(Save { battle, table }, Arc::new(|| {})));
    let session = Session::join(&mut host, level(), false);
    (host, session)
}

fn table(seats: [Seat; 2]) -> PlayerSetup {
    PlayerSetup {
        seats: seats.into(),
        ..PlayerSetup::default()
    }
}

fn send(host: &mut JsonHost, session: &mut Session, request: PlayerRequest) {
    session.request(request);
    session.send_requests(host);
}

/// Runs the client until a person must decide. Returns false if the battle ends first.
fn reach_decision(host: &mut JsonHost, session: &mut Session) -> bool {
    for _ in 0..100_000 {
        session.skip();
        session.advance(host, 0.0);
        if session.handover.is_some() {
            send(host, session, PlayerRequest::TakeSeat);
        } else if session.own_decider().is_some() {
            return true;
        } else if session.view.outcome().is_some() && !session.playback.is_busy() {
            return false;
        }
    }
    panic!("the client is stuck");
}

#[test]
fn a_whole_battle_under_fog_is_played_through_json() {
    for opponent in [Seat::Tactical, Seat::Person] {
        let (mut host, mut session) = connect(table([Seat::Person, opponent]));
        let mut person = Computer::new(&session.view, Effort::default());
        let mut has_had_unseen_enemies = false;
        while reach_decision(&mut host, &mut session) {
            let side = session.player_side();
            let battle = host.0.battle();
            assert_eq!(session.view, battle.view_for(side));
            assert_eq!(session.log(), battle.history().log(side));
            has_had_unseen_enemies |=
                session.view.combatants().count() < battle.whole().combatants().count();

            let order = person.decide(Seat::Tactical, &session.view, SEED);
            send(&mut host, &mut session, PlayerRequest::Order(order));
            assert_eq!(session.refusal, None);
        }
        assert!(has_had_unseen_enemies);
        assert_eq!(session.view.outcome(), host.0.battle().outcome());
        assert_eq!(session.log(), host.0.battle().history().log(None));

        session.show_last_blow(&mut host);
        session.skip();
        assert_eq!(session.view, host.0.battle().view_for(None));
    }
}

#[test]
fn refusals_and_undo_pass_through_json() {
    let (mut host, mut session) = connect(PlayerSetup {
        any_undo: true,
        ..table([Seat::Person; 2])
    });
    assert!(reach_decision(&mut host, &mut session));
    let before = (session.view.clone(), session.log().to_vec());

    let who = CombatantId(0);
    let cheat = Order::RefereeHp { who, hp: 0 };
    send(&mut host, &mut session, PlayerRequest::Order(cheat));
    assert_eq!(session.refusal, Some(Refusal::NotYourDecision));

    send(&mut host, &mut session, PlayerRequest::Order(Order::End));
    assert!(session.can_undo());
    send(&mut host, &mut session, PlayerRequest::Undo);
    assert_eq!((session.view.clone(), session.log().to_vec()), before);
    assert_eq!(host.0.order_count(), 0);
}
