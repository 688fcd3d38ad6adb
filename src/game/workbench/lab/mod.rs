//! The Lab tab: experiments on variants of the level, and the history of their results.

mod archive;
mod charts;
pub mod entry;
mod export;
mod field_picker;
mod header;
pub mod heat_map;
pub mod heat_overlay;
mod job;
mod live_win_rates;
pub mod page_view;
pub mod replay;
mod request;
mod set_up;
mod variant_names;
mod variants;

use std::path::PathBuf;
use std::sync::Arc;

use self::archive::LabArchive;
use self::entry::Entry;
use self::heat_map::HeatMap;
use self::job::{JobUpdate, LabJob};
use self::live_win_rates::LiveWinRates;
use self::replay::Replayer;
pub use self::request::PlaytestRequest;
use self::set_up::SetUp;
pub use self::variant_names::EDITED;
use self::variant_names::OPENED;
use self::variants::Variants;
use super::document::Document;
use crate::battle::words::capitalised;
use crate::game::board::BoardSpace;
use crate::game::egui::{
    Button, CentralPanel, Context, Panel, ProgressBar, RichText, ScrollArea, Ui,
};
use crate::game::shared::Shared;
use crate::game::theme::{self, BAD, DIM, SPACE, TEXT};
use crate::game::widgets::{careful_button, main_button, note, section, side_button};
use crate::lab::{Experiment, LabFile};
use crate::level::Level;

struct Running {
    job: LabJob,
    so_far: Option<Entry>,
}

pub struct Lab {
    variants: Variants,
    set_up: SetUp,
    running: Option<Running>,
    /// Why the last run could not be done.
    fault: Option<String>,
    /// The number of the result that is on show, or `None` for the newest, which may be running.
    chosen: Option<u64>,
    shows_heat: bool,
    heat_map: HeatMap,
    live_win_rates: LiveWinRates,
    replayer: Replayer,
}

fn shown<'a>(
    running: &'a Option<Running>,
    archive: &'a LabArchive,
    chosen: Option<u64>,
) -> Option<&'a Entry> {
    let mut results = archive.results.iter();
    match (
        results.find(|result| Some(result.number) == chosen),
        running,
    ) {
        (Some(result), _) => Some(&result.item),
        (None, Some(running)) => running.so_far.as_ref(),
        (None, None) => Some(&archive.results.last()?.item),
    }
}

impl Lab {
    /// Opens the lab. `folder` is where this level's variants and results are kept.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            variants: Variants::new(LabArchive::open(folder)),
            set_up: SetUp::default(),
            running: None,
            fault: None,
            chosen: None,
            shows_heat: false,
            heat_map: HeatMap::default(),
            live_win_rates: LiveWinRates::default(),
            replayer: Replayer::default(),
        }
    }

    pub fn shown(&self) -> Option<&Entry> {
        shown(&self.running, &self.variants.archive, self.chosen)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// This is called when another tab is chosen. A running experiment carries on.
    pub fn leave(&mut self) {
        self.live_win_rates.rest();
        self.replayer.wanted = None;
    }

    /// Moves the lab's files after the level has been saved under another name.
    pub fn move_to(&mut self, folder: PathBuf, is_old_unwanted: bool) -> Result<(), String> {
        if self.variants.archive.folder() == folder {
            return Ok(());
        }
        self.chosen = None;
        self.variants.archive.carry_to(folder, is_old_unwanted)
    }

    /// Collects what the run has found so far, and stores its result once it is over.
    pub fn collect(&mut self) -> Result<(), String> {
        let Some(running) = &mut self.running else {
            return Ok(());
        };
        let experiment = running.job.experiment.clone();
        match (running.job.news(), &mut running.so_far) {
            (None, _) => {}
            (Some(JobUpdate::SoFar(results)), Some(entry)) => entry.update(results),
            (Some(JobUpdate::SoFar(results)), so_far) => {
                *so_far = Some(Entry::new(experiment, results))
            }
            (Some(JobUpdate::Failed(fault)), _) => {
                self.running = None;
                self.fault = Some(capitalised(fault));
            }
            (Some(JobUpdate::Done(results)), _) => {
                self.running = None;
                if results.answer.has_battles() {
                    self.variants.archive.add_result(experiment, results)?;
                }
            }
        }
        Ok(())
    }

    /// Lets the firing range choose a variant to measure against. Returns that variant's level, unless it is the edited
    /// one.
    pub fn choose_reference(&mut self, ui: &mut Ui, document: &Document) -> Option<Arc<Level>> {
        self.variants.follow(document);
        let name = &mut self.set_up.before;
        self.variants.chooser(ui, "Dashed", name, OPENED);
        let variant = self.variants.get(name).ok().filter(|_| name != EDITED)?;
        Some(variant.level.clone())
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &mut Document,
        board: &mut BoardSpace,
    ) -> Option<PlaytestRequest> {
        let level = document.good.clone()?;
        self.variants.follow(document);
        self.live_win_rates
            .follow(ui.ctx(), &self.variants, &self.set_up);
        let mut request = self.replayer.finished(ui.ctx());
        let side_panel = Panel::left("lab")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(290.0);
        side_panel.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.set_up.show(ui, &self.variants);
                self.run_button(ui);
                request = self.variants.show(ui, shared, document).or(request.take());
                self.history(ui, shared);
            });
        });
        Panel::top("gauge").frame(theme::panel()).show(ui, |ui| {
            ui.horizontal(|ui| self.live_win_rates.show(ui, &self.variants));
        });
        if let Some(level) = self.result(ui, shared, document, level) {
            board.show_level(ui, &level, false);
        }
        request
    }

    pub fn start(&mut self, ctx: &Context, experiment: Experiment) {
        let job = LabJob::start(ctx, experiment);
        self.running = Some(Running { job, so_far: None });
        self.chosen = None;
    }

    /// Keeps a variant or a result from elsewhere, and shows it if it is a result.
    pub fn import(&mut self, file: LabFile) -> Result<(), String> {
        self.chosen = self.variants.archive.import(file)?;
        Ok(())
    }

    fn run_button(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| match &self.running {
            Some(Running { job, .. }) => {
                if side_button(ui, "Cancel").clicked() {
                    job.progress.stop();
                }
                let stage = job.progress.stage();
                let bar = ProgressBar::new(stage.played as f32 / stage.planned.max(1) as f32);
                ui.add(bar.text(RichText::new(stage.name).size(12.0)));
            }
            None if main_button(ui, self.set_up.verb()).clicked() => {
                let experiment = self.set_up.experiment(&self.variants);
                self.fault = experiment.as_ref().err().cloned();
                if let Ok(experiment) = experiment {
                    self.start(ui.ctx(), experiment);
                }
                ui.ctx().request_repaint();
            }
            None => {}
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(BAD, fault);
        }
    }

    fn history(&mut self, ui: &mut Ui, shared: &mut Shared) {
        section(ui, "History");
        let mut chosen = self.chosen;
        let mut to_delete = None;
        let results = &self.variants.archive.results;
        if results.is_empty() {
            note(ui, "Every result is kept here.");
        }
        for (place, result) in results.iter().enumerate().rev() {
            let entry = &result.item;
            let is_shown = self.shown().is_some_and(|shown| std::ptr::eq(shown, entry));
            let mark = entry.status(self.variants.fingerprint()).mark();
            let title = format!(
                "{}. {}",
                place + 1,
                capitalised(entry.experiment.question.title())
            );
            let label =
                RichText::new(mark.map_or(title.clone(), |mark| format!("{title} ({mark})")));
            let button = Button::selectable(
                is_shown,
                label.size(13.0).color(if mark.is_some() && !is_shown {
                    DIM
                } else {
                    TEXT
                }),
            );
            ui.horizontal(|ui| {
                if ui
                    .add(button)
                    .on_hover_text(entry.page.run.join("\n"))
                    .clicked()
                {
                    chosen = Some(result.number);
                }
                if is_shown && careful_button(ui, "Forget", "Forget it for good") {
                    to_delete = Some(result.number);
                }
            });
        }
        self.chosen = chosen;
        if let Some(number) = to_delete {
            shared.report(self.variants.archive.remove(number));
        }
    }

    /// Draws the chosen result. Returns the level for the board, if the board is shown in place of a page.
    fn result(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &mut Document,
        edited: Arc<Level>,
    ) -> Option<Arc<Level>> {
        self.heat_map.rates.clear();
        let Some(entry) = shown(&self.running, &self.variants.archive, self.chosen) else {
            return Some(edited);
        };
        let status = entry.status(self.variants.fingerprint());
        let has_heat = !entry.results.heat.is_empty();
        let header = Panel::top("result").frame(theme::panel()).show(ui, |ui| {
            header::what_was_run(ui, entry, status);
            ui.horizontal_wrapped(|ui| {
                if has_heat {
                    ui.selectable_value(&mut self.shows_heat, false, "Figures");
                    ui.selectable_value(&mut self.shows_heat, true, "Heat map");
                    ui.separator();
                }
                if let Some(answer) = entry.answer() {
                    header::apply(ui, shared, document, answer, status);
                }
                header::exports(ui, shared, entry);
                header::replays(ui, entry, &mut self.replayer);
            });
            (has_heat && self.shows_heat).then(|| self.heat_map.controls(ui, entry))
        });
        if header.inner.is_none() {
            CentralPanel::default()
                .frame(theme::panel().fill(SPACE))
                .show(ui, |ui| {
                    let page =
                        ScrollArea::vertical().id_salt(Arc::as_ptr(&entry.experiment).addr());
                    page.auto_shrink(false)
                        .show(ui, |ui| page_view::show(ui, &entry.page));
                });
        }
        header.inner
    }
}
