//! Gets the computer's orders without holding the window up.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::platform::cell::SyncCell;

use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, Seat, View};
use crate::game::egui::Context;
use crate::game::worker::Worker;

/// All that a choice depends on.
#[derive(Clone, PartialEq)]
struct Question {
    view: View,
    seed: u64,
}

pub struct Thinker {
    /// For the players that answer in microseconds.
    quick: SyncCell<Computer>,
    expert: Arc<Mutex<Computer>>,
    search: Worker<Question, Order>,
}

impl Thinker {
    pub fn new(battle: &Battle, effort: Effort) -> Self {
        let computer = || Computer::new(battle.view(), effort);
        Self {
            quick: SyncCell::new(computer()),
            expert: Arc::new(Mutex::new(computer())),
            search: Worker::default(),
        }
    }

    /// `None` while `expert` is still searching. The window is woken when it has done.
    pub fn order(&mut self, ctx: &Context, seat: Seat, battle: &Battle) -> Option<Order> {
        let seed = battle.history().seed;
        if seat != Seat::Expert {
            return Some(self.quick.get().decide(seat, battle.view(), seed));
        }
        let question = Question {
            view: battle.view().clone(),
            seed,
        };
        let search = || {
            let expert = self.expert.clone();
            let view = question.view.clone();
            move || {
                let mut expert = expert.lock().unwrap_or_else(PoisonError::into_inner);
                expert.decide(seat, &view, seed)
            }
        };
        self.search.ask(ctx, &question, search).copied()
    }
}
