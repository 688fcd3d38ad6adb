//! One run of the lab: its battles in the background, and what they have shown so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::tasks::AsyncComputeTaskPool;

use super::lab::Kind;
use super::lab_plots::{self, Sample};
use crate::ai::Computer;
use crate::battle::{Battle, Order, Save, Table};
use crate::game::egui::{Context, Ui};
use crate::game::theme;
use crate::game::widgets::{note, section};
use crate::game::worker::Worker;
use crate::lab::report::{Shift, Summary};
use crate::lab::{Findings, Progress, Study, play_out};

pub struct Run {
    pub kind: Kind,
    pub study: Study,
    pub swept: Swept,
    pub findings: Findings,
    pub summaries: Vec<Summary>,
    pub samples: Vec<Sample>,
    progress: Arc<Progress>,
    /// Set when the battles are done. `None` once that has been seen.
    is_done: Option<Arc<AtomicBool>>,
    /// The seed of the battle that the designer is waiting to watch.
    wanted: Option<u64>,
    /// Plays that battle again, which takes `expert` seconds.
    replay: Worker<u64, Vec<Order>>,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

/// What a sweep varies.
pub struct Swept {
    pub path: String,
    /// One for each version.
    pub values: Vec<f64>,
}

impl Run {
    pub fn start(ctx: &Context, kind: Kind, study: Study, swept: Swept) -> Self {
        let progress = Arc::new(Progress::new(&study));
        let work = study.clone();
        let shared = progress.clone();
        let ctx = ctx.clone();
        let is_done = Arc::new(AtomicBool::new(false));
        let finish = is_done.clone();
        let task = async move {
            work.run_watched(&shared, || ctx.request_repaint());
            finish.store(true, Ordering::Release);
            ctx.request_repaint();
        };
        AsyncComputeTaskPool::get().spawn(task).detach();
        Self {
            kind,
            findings: Findings::new(&study.levels),
            study,
            swept,
            summaries: Vec::new(),
            samples: Vec::new(),
            progress,
            is_done: Some(is_done),
            wanted: None,
            replay: Worker::default(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.is_done.is_some()
    }

    pub fn cancel(&self) {
        self.progress.stop();
    }

    /// Takes in what has been found since the last frame.
    pub fn poll(&mut self) {
        let Some(is_done) = &self.is_done else { return };
        let finished = is_done.load(Ordering::Acquire);
        if self.progress.findings().games() > self.findings.games() {
            self.findings = self.progress.findings().clone();
            self.summaries = self
                .study
                .levels
                .iter()
                .zip(&self.findings.tallies)
                .map(|(level, tally)| Summary::new(level, tally))
                .collect();
            if finished
                || self
                    .samples
                    .last()
                    .is_none_or(|last| self.findings.games() > last.games + last.games / 30)
            {
                self.samples.push(Sample::of(&self.summaries));
            }
        }
        self.is_done.take_if(|_| finished);
    }

    /// Returns a notable battle that was clicked, once it has been played to its end.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Save> {
        self.wanted = self.results(ui).or(self.wanted);
        let seed = self.wanted?;
        let level = self.study.levels.last()?;
        let play = || {
            let mut battle = Battle::seeded(level.clone(), seed);
            let study = self.study.clone();
            let run = Arc::downgrade(&self.progress);
            move || {
                let mut computer = Computer::new(battle.view(), study.effort);
                let is_still_wanted = |_: &Battle| run.strong_count() > 0;
                play_out(&mut battle, &mut computer, &study.seats, is_still_wanted)
                    .expect("the computer gives only legal orders");
                let given = battle.history().steps.iter();
                given.map(|given| given.order).collect()
            }
        };
        let orders = self.replay.ask(ui.ctx(), &seed, play)?;
        self.wanted = None;
        let mut battle = Battle::seeded(level.clone(), seed);
        for &order in orders {
            battle.order(order).ok()?;
        }
        let table = Table {
            seats: self.study.seats.clone(),
            effort: self.study.effort,
            any_undo: true,
        };
        Some(Save { battle, table })
    }

    /// Returns the seed of a notable battle, if one was clicked.
    fn results(&self, ui: &mut Ui) -> Option<u64> {
        let summary = self.summaries.last()?;
        let level = self.study.levels.last()?;
        let version = [
            (Kind::Compare, " with the change"),
            (Kind::Sweep, " at the last value"),
        ]
        .into_iter()
        .find(|kind| kind.0 == self.kind);
        section(
            ui,
            &format!(
                "{} battles{}",
                summary.games,
                version.map_or("", |version| version.1)
            ),
        );
        for (side, result) in level.side_ids().zip(&summary.sides) {
            let [rate, low, high] = [
                result.rate.win_rate,
                result.rate.interval[0],
                result.rate.interval[1],
            ]
            .map(|rate| 100.0 * rate);
            ui.colored_label(
                theme::side_colour(side),
                format!("{} wins {rate:.1}% ({low:.1} to {high:.1})", result.name),
            );
        }
        let games = summary.games.max(1) as f64;
        note(
            ui,
            format!(
                "{:.1}% draws, {:.1} rounds on average",
                100.0 * summary.draws as f64 / games,
                summary.mean_rounds
            ),
        );
        if self.kind == Kind::Compare {
            let before = self.summaries[0]
                .sides
                .iter()
                .map(|side| format!("{} {:.1}%", side.name, 100.0 * side.rate.win_rate));
            note(
                ui,
                format!(
                    "Without the change: {}",
                    before.collect::<Vec<_>>().join(", ")
                ),
            );
            for shift in Shift::between(&self.study.levels[0], &self.findings).iter() {
                ui.label(shift.verdict());
            }
        }
        section(ui, "Watch a battle");
        let clicked = |ui: &mut Ui| {
            summary
                .notable
                .iter()
                .filter(|replay| ui.button(crate::level::display_name(replay.kind)).clicked())
                .last()
        };
        let seed = ui.horizontal(clicked).inner.map(|replay| replay.seed);
        if self.wanted.is_some() {
            note(ui, "Playing that battle again…");
        }
        lab_plots::records(
            ui,
            summary,
            self.summaries
                .first()
                .filter(|_| self.kind == Kind::Compare),
        );
        seed
    }
}
