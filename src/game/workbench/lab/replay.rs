//! Plays one of a result's battles again, to be watched. That can take `expert` seconds.

use std::sync::Arc;

use super::request::PlaytestRequest;
use crate::ai::Computer;
use crate::battle::{Battle, Order, PlayerSetup, Save};
use crate::game::egui::Context;
use crate::game::worker::Worker;
use crate::lab::{Experiment, play_out};

#[derive(Clone)]
pub struct ReplayRequest {
    pub experiment: Arc<Experiment>,
    pub seed: u64,
}

impl PartialEq for ReplayRequest {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.experiment, &other.experiment) && self.seed == other.seed
    }
}

#[derive(Default)]
pub struct Replayer {
    pub wanted: Option<ReplayRequest>,
    worker: Worker<ReplayRequest, Vec<Order>>,
}

impl Replayer {
    /// Returns the requested battle, once it has been played to its end.
    pub fn finished(&mut self, ctx: &Context) -> Option<PlaytestRequest> {
        let wanted = self.wanted.clone()?;
        let subject = &wanted.experiment.subject;
        let table = PlayerSetup {
            seats: wanted.experiment.version(subject).seats,
            effort: wanted.experiment.batch.players.effort,
            any_undo: true,
        };
        let begin = || Battle::seeded(subject.level.clone(), wanted.seed);
        let play = || {
            let mut battle = begin();
            let table = table.clone();
            let experiment = Arc::downgrade(&wanted.experiment);
            move || {
                let mut computer = Computer::new(battle.view(), table.effort);
                let is_still_wanted = |_: &Battle| experiment.strong_count() > 0;
                play_out(&mut battle, &mut computer, &table.seats, is_still_wanted)
                    .expect("the computer gives only legal orders");
                battle
                    .history()
                    .steps
                    .iter()
                    .map(|given| given.order)
                    .collect()
            }
        };
        let orders = self.worker.ask(ctx, &wanted, play)?;
        self.wanted = None;
        let mut battle = begin();
        for &order in orders {
            battle.order(order).ok()?;
        }
        Some(PlaytestRequest::Watch(
            subject.name.clone(),
            Box::new(Save { battle, table }),
        ))
    }
}
