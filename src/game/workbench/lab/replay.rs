//! Plays one of a result's battles again, to be watched. That can take `expert` seconds.

use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};

use super::request::PlaytestRequest;
use crate::ai::Computer;
use crate::battle::{Battle, Order, PlayerSetup, Save};
use crate::game::egui::Context;
use crate::game::worker::Worker;
use crate::jobs::Job;
use crate::lab::{Experiment, play_out};
use crate::level::Level;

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

/// Has the computer play a battle to its end, and gives the orders.
#[derive(Serialize, Deserialize)]
pub struct ReplayBattle {
    #[serde(with = "crate::level::as_text")]
    pub level: Arc<Level>,
    pub seed: u64,
    pub table: PlayerSetup,
    /// A thread gives up once this experiment has been dropped. A browser's worker is stopped from outside instead.
    #[serde(skip)]
    pub experiment: Option<Weak<Experiment>>,
}

impl Job for ReplayBattle {
    type Output = Vec<Order>;

    fn run(self) -> Vec<Order> {
        let mut battle = Battle::seeded(self.level, self.seed);
        let mut computer = Computer::new(battle.view(), self.table.effort);
        let is_still_wanted = |_: &Battle| {
            self.experiment
                .as_ref()
                .is_none_or(|it| it.strong_count() > 0)
        };
        play_out(
            &mut battle,
            &mut computer,
            &self.table.seats,
            is_still_wanted,
        )
        .expect("the computer gives only legal orders");
        let steps = battle.history().steps.iter();
        steps.map(|given| given.order).collect()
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
        let play = || ReplayBattle {
            level: subject.level.clone(),
            seed: wanted.seed,
            table: table.clone(),
            experiment: Some(Arc::downgrade(&wanted.experiment)),
        };
        let orders = self.worker.ask(ctx, &wanted, play)?;
        self.wanted = None;
        let mut battle = Battle::seeded(subject.level.clone(), wanted.seed);
        for &order in orders {
            battle.order(order).ok()?;
        }
        Some(PlaytestRequest::Watch(
            subject.name.clone(),
            Box::new(Save { battle, table }),
        ))
    }
}
