//! The strip under the map of a level with fixed dice, which finds a shortest solution as `driftfire solve` does.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lab::{EDITED, PlaytestRequest};
use super::level_version::LevelVersion;
use crate::battle::{Battle, Order, PlayerSetup, Save, words};
use crate::game::egui::{Panel, ScrollArea, Ui};
use crate::game::theme::{self, ACCENT, GOOD};
use crate::game::widgets::{main_button, note, side_button};
use crate::game::worker::Worker;
use crate::jobs::Job;
use crate::level::Level;
use crate::solver::{self, Verdict};

#[derive(Default)]
pub struct SolverPanel {
    /// The version of the level that the designer asked about.
    asked: Option<LevelVersion>,
    worker: Worker<LevelVersion, SolverResult>,
}

#[derive(Serialize, Deserialize)]
pub struct SolverResult {
    verdict: String,
    /// Every side's orders, and the same orders in words. It is `None` if there is no solution.
    solution: Option<(Vec<Order>, String)>,
    plain_fire_wins: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Solve(#[serde(with = "crate::level::as_text")] pub Arc<Level>);

impl Job for Solve {
    type Output = SolverResult;

    fn run(self) -> SolverResult {
        let level = &self.0;
        let search = solver::solve(level, 0);
        let solution = match &search.verdict {
            Verdict::Solved(battle) => {
                let told = (1..)
                    .zip(solver::transcript(battle))
                    .map(|(number, given)| {
                        format!(
                            "{number}. {}: {}.",
                            given.name,
                            words::order(&given.order.named(level))
                        )
                    });
                let orders = battle.history().steps.iter().map(|step| step.order);
                Some((orders.collect(), told.collect::<Vec<_>>().join("  ")))
            }
            Verdict::Unwinnable | Verdict::TooDeep { .. } => None,
        };
        SolverResult {
            verdict: words::capitalised(search.in_words(level)) + ".",
            solution,
            plain_fire_wins: solver::plain_fire_wins(level, 0),
        }
    }
}

impl SolverPanel {
    /// Draws the strip. Returns the solution as a battle, if the designer has asked to watch it.
    pub fn show(&mut self, ui: &mut Ui, level: &Arc<Level>) -> Option<PlaytestRequest> {
        let mut request = None;
        let version = LevelVersion(level.clone());
        let panel = Panel::bottom("solver")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(96.0);
        panel.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                if self.asked.as_ref() != Some(&version) {
                    self.asked = main_button(ui, "Solve").clicked().then_some(version);
                    note(ui, "Find a shortest way for the first side to win.");
                    return;
                }
                let Some(finding) = self.worker.ask(ui.ctx(), &version, || Solve(level.clone()))
                else {
                    note(ui, "Searching…");
                    return;
                };
                if let Some((orders, _)) = &finding.solution
                    && side_button(ui, "Watch it").clicked()
                {
                    request = Some(watch(&version.0, orders));
                }
                ui.vertical(|ui| {
                    ScrollArea::vertical()
                        .min_scrolled_height(0.0)
                        .show(ui, |ui| finding.show(ui))
                });
            });
        });
        request
    }
}

impl SolverResult {
    fn show(&self, ui: &mut Ui) {
        ui.colored_label(
            if self.solution.is_some() {
                GOOD
            } else {
                ACCENT
            },
            &self.verdict,
        );
        if self.plain_fire_wins {
            ui.colored_label(ACCENT, "Plain fire at the nearest enemy wins too.");
        }
        if let Some((_, orders)) = &self.solution {
            ui.label(orders);
        }
    }
}

fn watch(level: &Arc<Level>, orders: &[Order]) -> PlaytestRequest {
    let mut battle = Battle::seeded(level.clone(), 0);
    for &order in orders {
        battle.order(order).expect("the search played these orders");
    }
    let save = Save {
        table: PlayerSetup::solo(level),
        battle,
    };
    PlaytestRequest::Watch(EDITED.into(), Box::new(save))
}
