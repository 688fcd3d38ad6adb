//! What the workbench can start from, other than a level's file: a draft, something new, a pack or a built-in level.

use std::path::PathBuf;

use super::skirmish::ship_generator::CheckShip;
use crate::game::egui::{Button, ScrollArea, Ui, vec2};
use crate::game::folders::{Folders, age, file_name, ron_files};
use crate::game::shared::Shared;
use crate::game::widgets::{careful_button, choose, main_button, note, section, side_button};
use crate::game::workbench::drafts::Draft;
use crate::game::workbench::{EditRequest, Workbench};
use crate::game::worker::Worker;
use crate::generate::{Approved, NoFairShip, Options};
use crate::level::{Pack, Source, display_name, printable};

pub struct WorkbenchStart {
    drafts: Vec<Draft>,
    /// Each pack's path and name.
    packs: Vec<(PathBuf, String)>,
    /// The seed of the ship that has been asked for, if any.
    ship_seed: Option<u64>,
    ship_generator: Worker<u64, Result<Approved, NoFairShip>>,
}

impl WorkbenchStart {
    pub fn new(folders: &Folders) -> Self {
        let own = ron_files(&folders.packs()).into_iter().map(|path| {
            let name = file_name(&path);
            (path, name)
        });
        let built_in = Pack::built_in_sources().map(|source| {
            let name = display_name(&source.label);
            (source.label.into(), name)
        });
        Self {
            drafts: Draft::all(&folders.drafts()),
            packs: own.chain(built_in).collect(),
            ship_seed: None,
            ship_generator: Worker::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.horizontal_wrapped(|ui| {
            self.new_levels(ui, shared);
            self.packs(ui, shared);
        });
        if !self.drafts.is_empty() {
            section(ui, "Edits that were never saved");
            ScrollArea::vertical()
                .id_salt("drafts")
                .max_height(86.0)
                .show(ui, |ui| self.drafts(ui, shared));
        }
        section(ui, "Start from a built-in level");
        ui.horizontal_wrapped(|ui| {
            for source in Source::built_in() {
                if ui.button(display_name(&source.label)).clicked() {
                    Workbench::open(shared, &EditRequest::of(source.label));
                }
            }
        });
    }

    fn new_levels(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if main_button(ui, "New level").clicked() {
            Workbench::open_blank(shared);
        }
        let hint = "Start from a small puzzle with fixed dice, which the workbench can solve.";
        if side_button(ui, "New trick shot")
            .on_hover_text(hint)
            .clicked()
        {
            Workbench::open_blank_trick_shot(shared);
        }
        if side_button(ui, "Generated ship")
            .on_hover_text("Start from a new ship, with a mission and two squads.")
            .clicked()
        {
            self.ship_seed = Some(shared.seeds.draw());
        }
        if let Some(seed) = self.ship_seed {
            let options = Options::usual(seed);
            let check = || CheckShip(options.specification());
            match self.ship_generator.ask(ui.ctx(), &seed, check) {
                Some(Ok(approved)) => {
                    let ship = approved.draft.boarded(&options.sides, options.fog).document;
                    Workbench::open_new(shared, ship.clone(), ship.text_of("name"));
                }
                Some(Err(fault)) => drop(note(ui, format!("No ship is offered: {fault}."))),
                None => drop(note(ui, "Trying ships…")),
            }
        }
    }

    fn packs(&self, ui: &mut Ui, shared: &mut Shared) {
        if side_button(ui, "New pack")
            .on_hover_text("Write rules that can be laid over any level.")
            .clicked()
        {
            Workbench::open_blank_pack(shared);
        }
        let packs = self
            .packs
            .iter()
            .map(|(path, name)| (Some(path), name.clone()));
        let mut chosen = None;
        let choices = [(None, "Edit a pack…".into())].into_iter().chain(packs);
        choose(ui, "pack", 130.0, &mut chosen, choices);
        if let Some(path) = chosen {
            Workbench::open(shared, &EditRequest::of(path));
        }
    }

    fn drafts(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.drafts.retain(|draft| {
            let name = printable(draft.node.text_of("name"));
            let label = format!("Recover {name} · {}", age(&draft.path).unwrap_or_default());
            let row = ui.horizontal(|ui| {
                let size = vec2(ui.available_width() - 84.0, 24.0);
                if ui
                    .add(Button::new(label).right_text("").truncate().min_size(size))
                    .clicked()
                {
                    Workbench::open_draft(shared, draft);
                }
                careful_button(ui, "Discard", "Discard it for good")
            });
            if row.inner {
                draft.discard();
            }
            !row.inner
        });
    }
}
