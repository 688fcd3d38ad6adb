//! The Testers tab: publishing the level, and the battles that come back.

mod publisher;
pub mod results;

use self::publisher::Publisher;
use self::results::Results;
use super::document::Document;
use super::lab::heat_map::HeatMap;
use super::lab::page_view;
use crate::battle::Save;
use crate::battle::words::count;
use crate::game::board::BoardSpace;
use crate::game::egui::{CentralPanel, Panel, ScrollArea, Ui};
use crate::game::shared::Shared;
use crate::game::theme::{self, SPACE};
use crate::game::widgets::note;
use crate::online::Note;

#[derive(Default)]
pub struct Testers {
    /// The stored playtests are read when the tab is first shown.
    publisher: Option<Publisher>,
    pub results: Option<Results>,
    shows_heat: bool,
    pub heat_map: HeatMap,
}

impl Testers {
    /// Says how many battles have come back, for the window's title.
    pub fn state(&self) -> Option<String> {
        let battles = self.results.as_ref()?.fetched.as_ref()?.battles.len();
        Some(count(battles as i64, "tested battle"))
    }

    /// Returns a tester's battle, with its notes, if the designer has asked to replay one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &Document,
        board: &mut BoardSpace,
    ) -> Option<(Save, Vec<Note>)> {
        let edited = document.good.clone()?;
        let publisher = self
            .publisher
            .get_or_insert_with(|| Publisher::new(shared, &edited));
        let mut replay = None;
        let side_panel = Panel::left("testers")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(340.0);
        side_panel.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if publisher.show(ui, shared, document, &edited) {
                    self.results = publisher
                        .chosen
                        .as_ref()
                        .map(|file| Results::fetch(file.link(), &shared.egui));
                }
                if let Some(results) = &mut self.results {
                    replay = results.show(ui, shared, &edited);
                }
            });
        });
        self.heat_map.rates.clear();
        let Some((level, report, page)) = self
            .results
            .as_mut()
            .and_then(|results| results.report(&shared.egui))
        else {
            board.show_level(ui, &edited, true);
            return replay;
        };
        Panel::top("testers' figures")
            .frame(theme::panel())
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_heat, false, "Figures");
                    ui.selectable_value(&mut self.shows_heat, true, "Heat map");
                    note(ui, &page.title);
                });
                if self.shows_heat {
                    self.heat_map.controls_for(
                        ui,
                        &level,
                        &report.heat,
                        ["people", "the computer"],
                    );
                }
            });
        if self.shows_heat {
            board.show_level(ui, &level, false);
        } else {
            CentralPanel::default()
                .frame(theme::panel().fill(SPACE))
                .show(ui, |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| page_view::show(ui, &page));
                });
        }
        replay
    }
}
