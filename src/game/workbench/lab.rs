//! The Lab tab: many battles in the background.

use std::sync::Arc;

use super::differences::differences;
use super::document::Document;
use super::lab_plots;
use super::lab_run::{Run, Swept};
use crate::battle::{Effort, Save, Seat};
use crate::game::board::BoardSpace;
use crate::game::egui::{
    Context, DragValue, Panel, ProgressBar, RichText, ScrollArea, TextEdit, Ui,
};
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT};
use crate::game::widgets::{main_button, note, seat_choosers, side_button};
use crate::lab::{Heat, Study, Sweep};
use crate::level::{Level, Node, Override};
use crate::rules::Decimal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sim,
    Compare,
    Sweep,
}

pub struct Lab {
    kind: Kind,
    games: u64,
    seats: Vec<Seat>,
    effort: Effort,
    path: String,
    /// From, to and step.
    values: [f64; 3],
    heat: Heat,
    pub run: Option<Run>,
    /// How the level differs from its baseline.
    changes: Vec<String>,
    /// The two levels that were compared to find that out.
    compared: Option<[Arc<Level>; 2]>,
}

impl Default for Lab {
    fn default() -> Self {
        let path = "weapons.g3a3.recoil".into();
        Self {
            kind: Kind::Sim,
            games: 10_000,
            seats: Vec::new(),
            effort: Effort::default(),
            path,
            values: [20.0, 60.0, 10.0],
            heat: Heat::Stood,
            run: None,
            changes: Vec::new(),
            compared: None,
        }
    }
}

impl Lab {
    /// Returns a battle that the designer has asked to watch.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &mut Document,
        board: &mut BoardSpace,
    ) -> Option<Save> {
        let level = document.good.clone()?;
        if let Some(run) = &mut self.run {
            run.poll();
        }
        let mut watched = None;
        Panel::left("lab")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(290.0)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    self.set_up(ui, shared, document, &level);
                    watched = self.run.as_mut().and_then(|run| run.show(ui));
                });
            });
        Panel::bottom("win rates")
            .frame(theme::panel().fill(theme::SPACE))
            .resizable(false)
            .exact_size(ui.available_height() * 0.42)
            .show(ui, |ui| {
                lab_plots::win_rates(ui, self.run.as_ref());
            });
        Panel::top("heat").frame(theme::panel()).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(22.0);
                ui.label("Brighter where combatants more often");
                for (heat, label) in [
                    (Heat::Stood, "stand"),
                    (Heat::Fired, "fire from"),
                    (Heat::Fell, "fall"),
                ] {
                    ui.selectable_value(&mut self.heat, heat, label);
                }
            });
        });
        let shown = self
            .run
            .as_ref()
            .and_then(|run| run.study.levels.last())
            .unwrap_or(&level);
        board.show_level(ui, shown, false);
        watched
    }

    /// For each square of the map that is showing, how often the chosen thing happened there.
    pub fn heat(&self) -> Option<&[u64]> {
        Some(self.run.as_ref()?.findings.tallies.last()?.heat(self.heat))
    }

    fn set_up(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &mut Document,
        level: &Arc<Level>,
    ) {
        ui.horizontal(|ui| {
            for (kind, label) in [
                (Kind::Sim, "Simulate"),
                (Kind::Compare, "Compare"),
                (Kind::Sweep, "Sweep"),
            ] {
                ui.selectable_value(&mut self.kind, kind, label);
            }
        });
        match self.kind {
            Kind::Sim => {
                note(ui, "The level as it is, computer against computer.");
            }
            Kind::Compare => self.baseline(ui, document, level),
            Kind::Sweep => {
                let label = note(ui, "The field to vary, as --set names it");
                ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY))
                    .labelled_by(label.id);
                ui.horizontal(|ui| {
                    for (value, word) in self.values.iter_mut().zip(["from ", "to ", "step "]) {
                        ui.add(DragValue::new(value).prefix(word).max_decimals(3));
                    }
                });
            }
        }
        ui.horizontal_wrapped(|ui| seat_choosers(ui, level, &mut self.seats, false));
        if self.seats.contains(&Seat::Expert) {
            self.effort_field(ui);
        }
        ui.horizontal(|ui| {
            if let Some(run) = self.run.as_ref().filter(|run| run.is_running()) {
                if side_button(ui, "Cancel").clicked() {
                    run.cancel();
                }
                ui.add(
                    ProgressBar::new(run.findings.games() as f32 / run.study.games as f32)
                        .show_percentage(),
                );
                return;
            }
            if main_button(ui, "Run").clicked() {
                self.run = shared
                    .report(self.start(ui.ctx(), document, level))
                    .or(self.run.take());
                ui.ctx().request_repaint();
            }
            let count = ui.add(
                DragValue::new(&mut self.games)
                    .range(1..=Study::MAX_GAMES)
                    .speed(50.0),
            );
            count.labelled_by(ui.label("battles").id);
        });
    }

    fn effort_field(&mut self, ui: &mut Ui) {
        let mut playouts = self.effort.playouts();
        ui.horizontal(|ui| {
            let field = DragValue::new(&mut playouts)
                .range(1..=Effort::MAX)
                .speed(5.0);
            ui.add(field)
                .labelled_by(ui.label("playouts a decision").id);
        });
        note(ui, "Hard takes seconds over each battle, so ask for few.");
        self.effort = playouts.try_into().unwrap_or(self.effort);
    }

    fn baseline(&mut self, ui: &mut Ui, document: &mut Document, level: &Arc<Level>) {
        let pair = [
            document.baseline.as_ref().unwrap_or(level).clone(),
            level.clone(),
        ];
        if self
            .compared
            .as_ref()
            .is_none_or(|known| !known.iter().zip(&pair).all(|(a, b)| Arc::ptr_eq(a, b)))
        {
            let mut found = Vec::new();
            differences("", &pair[0].spelt_out(), &pair[1].spelt_out(), &mut found);
            self.changes = found;
            self.compared = Some(pair);
        }
        let changes = &self.changes;
        note(
            ui,
            if changes.is_empty() {
                "Change a field, then run to see what that does."
            } else {
                "The same seeds, without and with:"
            },
        );
        for change in changes.iter().take(6) {
            ui.label(RichText::new(change).size(12.5).color(ACCENT));
        }
        if changes.len() > 6 {
            note(ui, format!("and {} more", changes.len() - 6));
        }
        let why = "Measure later changes from the level as it is now.";
        if !changes.is_empty()
            && ui
                .button("Make this the baseline")
                .on_hover_text(why)
                .clicked()
        {
            document.pin_baseline();
        }
        let why = "Measure this level against the default rules and the built-in catalogue.";
        if changes.is_empty()
            && ui
                .button("Compare with the defaults")
                .on_hover_text(why)
                .clicked()
        {
            document.reset_baseline();
        }
    }

    fn start(&self, ctx: &Context, document: &Document, level: &Arc<Level>) -> Result<Run, String> {
        let mut swept = Swept {
            path: self.path.clone(),
            values: Vec::new(),
        };
        let levels = match self.kind {
            Kind::Sim => vec![level.clone()],
            Kind::Compare => vec![
                document.baseline.as_ref().unwrap_or(level).clone(),
                level.clone(),
            ],
            Kind::Sweep => {
                let [from, to, step] = self.values.map(Decimal::nearest);
                let changes = Sweep {
                    path: self.path.trim().into(),
                    from,
                    to,
                }
                .changes(Some(step))?;
                swept.values = changes
                    .iter()
                    .filter_map(|change| change.value.parse().ok())
                    .collect();
                changes
                    .iter()
                    .map(|change| changed(&document.node, change))
                    .collect::<Result<_, _>>()?
            }
        };
        let study = Study {
            levels,
            seats: self.seats.clone(),
            effort: self.effort,
            first_seed: 0,
            games: self.games,
            threads: None,
        };
        Ok(Run::start(ctx, self.kind, study, swept))
    }
}

fn changed(node: &Node, change: &Override) -> Result<Arc<Level>, String> {
    let mut node = node.clone();
    let misplaced = change.apply(&mut node).err();
    let (level, problems) = Level::read(&node);
    misplaced
        .as_ref()
        .or(problems.first())
        .map_or(Ok(Arc::new(level)), |problem| {
            Err(format!("{change}: {}", problem.cause))
        })
}
