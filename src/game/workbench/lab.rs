//! The Lab tab: many battles in the background.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::document::Document;
use super::lab_plots::{self, Sample};
use crate::ai::Computer;
use crate::battle::{Battle, Save, Seat, Table};
use crate::game::board::Camera;
use crate::game::desk::Desk;
use crate::game::egui::{Context, DragValue, Panel, ProgressBar, RichText, ScrollArea, TextEdit, Ui};
use crate::game::theme::{self, ACCENT};
use crate::game::widgets::{main_button, note, seat_choosers, section, side_button};
use crate::lab::report::{Shift, Summary};
use crate::lab::{Findings, Heat, Progress, Study, Sweep, play_out};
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
    path: String,
    /// From, to and step.
    values: [f64; 3],
    heat: Heat,
    pub run: Option<Run>,
    /// How the level differs from its baseline, and the two levels that were compared to find out.
    changes: (Option<[Arc<Level>; 2]>, Vec<String>),
}

pub struct Run {
    pub kind: Kind,
    pub study: Study,
    /// For a sweep: its field, and the value of each version.
    pub swept: (String, Vec<f64>),
    pub findings: Findings,
    pub summaries: Vec<Summary>,
    pub samples: Vec<Sample>,
    progress: Arc<Progress>,
    /// Disconnects when the battles are done. `None` once that has been seen.
    thread: Option<Receiver<()>>,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

impl Default for Lab {
    fn default() -> Self {
        let path = "weapons.g3a3.recoil".into();
        Self {
            kind: Kind::Sim,
            games: 10_000,
            seats: Vec::new(),
            path,
            values: [20.0, 60.0, 10.0],
            heat: Heat::Stood,
            run: None,
            changes: (None, Vec::new()),
        }
    }
}

impl Lab {
    /// Returns a battle that the designer has asked to watch.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        document: &mut Document,
        camera: &mut Camera,
    ) -> Option<Save> {
        let level = document.good.clone()?;
        self.run.iter_mut().for_each(Run::poll);
        let mut watched = None;
        Panel::left("lab").frame(theme::panel()).resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.set_up(ui, desk, document, &level);
                watched = self.run.as_ref().and_then(|run| run.results(ui));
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
                for (heat, label) in
                    [(Heat::Stood, "stand"), (Heat::Fired, "fire from"), (Heat::Fell, "fall")]
                {
                    ui.selectable_value(&mut self.heat, heat, label);
                }
            });
        });
        let shown = self.run.as_ref().and_then(|run| run.study.levels.last()).unwrap_or(&level);
        let heat =
            self.run.as_ref().and_then(|run| run.findings.tallies.last()).map(|tally| tally.heat(self.heat));
        lab_plots::heat_map(&camera.show(ui, desk, shown), shown, heat.unwrap_or_default());
        watched
    }

    fn set_up(&mut self, ui: &mut Ui, desk: &mut Desk, document: &mut Document, level: &Arc<Level>) {
        ui.horizontal(|ui| {
            for (kind, label) in [(Kind::Sim, "Simulate"), (Kind::Compare, "Compare"), (Kind::Sweep, "Sweep")]
            {
                ui.selectable_value(&mut self.kind, kind, label);
            }
        });
        match self.kind {
            Kind::Sim => drop(note(ui, "The level as it is, computer against computer.")),
            Kind::Compare => self.baseline(ui, document, level),
            Kind::Sweep => {
                let label = note(ui, "The field to vary, as --set names it");
                ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY))
                    .labelled_by(label.id);
                ui.horizontal(|ui| {
                    self.values.iter_mut().zip(["from ", "to ", "step "]).for_each(|(value, word)| {
                        drop(ui.add(DragValue::new(value).prefix(word).max_decimals(3)))
                    })
                });
            }
        }
        ui.horizontal_wrapped(|ui| seat_choosers(ui, level, &mut self.seats, false));
        ui.horizontal(|ui| {
            if let Some(run) = self.run.as_ref().filter(|run| run.thread.is_some()) {
                if side_button(ui, "Cancel").clicked() {
                    run.progress.stop();
                }
                ui.add(
                    ProgressBar::new(run.findings.games() as f32 / run.study.games as f32).show_percentage(),
                );
                return;
            }
            if main_button(ui, "Run").clicked() {
                self.run = desk.report(self.start(ui.ctx(), document, level)).or(self.run.take());
                ui.ctx().request_repaint();
            }
            let count = ui.add(DragValue::new(&mut self.games).range(1..=Study::MAX_GAMES).speed(50.0));
            count.labelled_by(ui.label("battles").id);
        });
    }

    fn baseline(&mut self, ui: &mut Ui, document: &mut Document, level: &Arc<Level>) {
        let pair = [document.baseline.as_ref().unwrap_or(level).clone(), level.clone()];
        if self
            .changes
            .0
            .as_ref()
            .is_none_or(|known| !known.iter().zip(&pair).all(|(a, b)| Arc::ptr_eq(a, b)))
        {
            let mut found = Vec::new();
            differences("", &pair[0].spelt_out(), &pair[1].spelt_out(), &mut found);
            self.changes = (Some(pair), found);
        }
        let changes = &self.changes.1;
        note(
            ui,
            if changes.is_empty() {
                "Change a field, then run to see what that does."
            } else {
                "The same seeds, without and with:"
            },
        );
        changes
            .iter()
            .take(6)
            .for_each(|change| drop(ui.label(RichText::new(change).size(12.5).color(ACCENT))));
        if changes.len() > 6 {
            note(ui, format!("and {} more", changes.len() - 6));
        }
        let why = "Measure later changes from the level as it is now.";
        if !changes.is_empty() && ui.button("Make this the baseline").on_hover_text(why).clicked() {
            document.pin_baseline();
        }
        let why = "Measure this level against the default rules and the built-in catalogue.";
        if changes.is_empty() && ui.button("Compare with the defaults").on_hover_text(why).clicked() {
            document.reset_baseline();
        }
    }

    fn start(&self, ctx: &Context, document: &Document, level: &Arc<Level>) -> Result<Run, String> {
        let mut swept = (self.path.clone(), Vec::new());
        let levels = match self.kind {
            Kind::Sim => vec![level.clone()],
            Kind::Compare => vec![document.baseline.as_ref().unwrap_or(level).clone(), level.clone()],
            Kind::Sweep => {
                let [from, to, step] = self.values.map(Decimal::nearest);
                let changes = Sweep { path: self.path.trim().into(), from, to }.changes(Some(step))?;
                swept.1 = changes.iter().filter_map(|change| change.value.parse().ok()).collect();
                changes.iter().map(|change| changed(&document.node, change)).collect::<Result<_, _>>()?
            }
        };
        let study =
            Study { levels, seats: self.seats.clone(), first_seed: 0, games: self.games, threads: None };
        let progress = Arc::new(Progress::new(&study));
        let (work, shared, ctx) = (study.clone(), progress.clone(), ctx.clone());
        let (working, finished) = channel();
        std::thread::spawn(move || {
            work.run_watched(&shared, || ctx.request_repaint());
            drop(working);
            ctx.request_repaint();
        });
        let thread = Some(finished);
        Ok(Run {
            kind: self.kind,
            findings: Findings::new(&study.levels),
            study,
            swept,
            summaries: Vec::new(),
            samples: Vec::new(),
            progress,
            thread,
        })
    }
}

fn changed(node: &Node, change: &Override) -> Result<Arc<Level>, String> {
    let mut node = node.clone();
    let misplaced = change.apply(&mut node).err();
    let (level, problems) = Level::read(&node);
    misplaced
        .as_ref()
        .or(problems.first())
        .map_or(Ok(Arc::new(level)), |problem| Err(format!("{change}: {}", problem.cause)))
}

/// Lists each value that differs between two spelt-out levels.
fn differences(path: &str, old: &Node, new: &Node, found: &mut Vec<String>) {
    let name =
        |node: &Node| if node.key.is_empty() { node.text_of("name").to_owned() } else { node.key.clone() };
    if old == new {
        return;
    }
    if new.items.is_empty() || old.items.is_empty() || new.items.iter().any(|item| name(item).is_empty()) {
        let brief =
            |node: &Node| Some(node.inline()).filter(|text| text.len() < 40).unwrap_or_else(|| "…".into());
        return found.push(format!("{path}: {} to {}", brief(old), brief(new)));
    }
    for item in &new.items {
        let path = if path.is_empty() || matches!(&*item.key, "combatants") {
            name(item)
        } else {
            format!("{path}.{}", name(item))
        };
        match old.items.iter().find(|other| name(other) == name(item)) {
            Some(other) => differences(&path, other, item, found),
            None => found.push(format!("{path}: added")),
        }
    }
    let gone = old.items.iter().filter(|item| !new.items.iter().any(|other| name(other) == name(item)));
    found.extend(gone.map(|item| format!("{path}.{}: removed", name(item))));
}

impl Run {
    /// Takes in what has been found since the last frame.
    fn poll(&mut self) {
        let Some(thread) = &self.thread else { return };
        let finished = thread.try_recv() == Err(TryRecvError::Disconnected);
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
                || self.samples.last().is_none_or(|last| self.findings.games() > last.games + last.games / 30)
            {
                self.samples.push(Sample::of(&self.summaries));
            }
        }
        self.thread.take_if(|_| finished);
    }

    /// Returns a notable battle, played to its end, if one was clicked.
    fn results(&self, ui: &mut Ui) -> Option<Save> {
        let (summary, level) = (self.summaries.last()?, self.study.levels.last()?);
        let version = [(Kind::Compare, " with the change"), (Kind::Sweep, " at the last value")]
            .into_iter()
            .find(|kind| kind.0 == self.kind);
        section(ui, &format!("{} battles{}", summary.games, version.map_or("", |version| version.1)));
        for (side, result) in level.side_ids().zip(&summary.sides) {
            let [rate, low, high] = [result.rate.win_rate, result.rate.interval[0], result.rate.interval[1]]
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
            note(ui, format!("Without the change: {}", before.collect::<Vec<_>>().join(", ")));
            Shift::between(&self.study.levels[0], &self.findings)
                .iter()
                .for_each(|shift| drop(ui.label(shift.verdict())));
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
        lab_plots::records(ui, summary, self.summaries.first().filter(|_| self.kind == Kind::Compare));
        let mut battle = Battle::seeded(level.clone(), seed?);
        let mut computer = Computer::new(&battle.view().arena);
        play_out(&mut battle, &mut computer, &self.study.seats, |_| true).ok()?;
        Some(Save { battle, table: Table { seats: self.study.seats.clone(), any_undo: true } })
    }
}
