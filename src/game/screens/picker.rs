//! Choosing a level.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::browser::{Browser, Purpose};
use super::set_up::{SetUp, begin};
use super::start::PickerStart;
use crate::battle::{PlayerSetup, Seat};
use crate::game::board::{BoardCamera, BoardSpace};
use crate::game::commands::Command;
use crate::game::egui::{
    Button, CentralPanel, Frame, Label, Panel, RichText, ScrollArea, Ui, vec2,
};
use crate::game::folders::{Folders, file_name, ron_files};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::shared::Shared;
use crate::game::states::{Screen, build_while_open};
use crate::game::theme::{self, BAD, GOOD, PANEL};
use crate::game::victories::Victories;
use crate::game::widgets::{Player, section, side_button};
use crate::level::{Level, Source};

/// The built-in levels, grouped and ordered as they are offered, with the easiest first in each group. A level that is
/// not listed joins the last group.
const LEVEL_GROUPS: [(&str, &[&str]); 4] = [
    (
        "Momentum",
        &[
            "billiards",
            "gallery",
            "tank_farm",
            "scaffold",
            "airlocks",
            "tumbler",
        ],
    ),
    (
        "Scenarios",
        &["boarding", "escort", "salvage", "black_box", "sickbay"],
    ),
    ("Practice", &["tutorial", "flight_school"]),
    (
        "More battles",
        &["cargo_bay", "slingshot", "breach", "spindle", "corridors"],
    ),
];
const OWN: &str = "Your levels";

/// Returns the index of a built-in level's group, and the level's index within that group.
fn place_of(label: &str) -> (usize, usize) {
    let in_group = |(group, (_, labels)): (usize, &(&str, &[&str]))| {
        Some((group, labels.iter().position(|&it| it == label)?))
    };
    let last = (
        LEVEL_GROUPS.len() - 1,
        usize::MAX - usize::from(label != "reference"),
    );
    LEVEL_GROUPS
        .iter()
        .enumerate()
        .find_map(in_group)
        .unwrap_or(last)
}

struct LevelEntry {
    name: String,
    group: &'static str,
    level: Result<(Source, Arc<Level>), String>,
}

impl LevelEntry {
    fn new(label: String, group: &'static str, source: Result<Source, String>) -> Self {
        let load = |source: Source| {
            let level = source.load(&[]).map_err(|problems| problems.to_string())?;
            Ok((source, Arc::new(level)))
        };
        let level = source.and_then(load);
        let name = level
            .as_ref()
            .map_or(label, |(_, level)| level.header.name.clone());
        Self { name, group, level }
    }
}

pub fn plugin(app: &mut App) {
    build_while_open(app, |PickerStart { opened }, world| {
        Picker::new(world.resource(), opened)
    });
    app.add_systems(
        OnEnter(Screen::Picker),
        |mut camera: ResMut<BoardCamera>| *camera = BoardCamera::overview(),
    )
    .add_systems(
        Update,
        show.run_if(in_state(Screen::Picker))
            .in_set(Phase::ScreenPanels),
    );
}

#[derive(Resource)]
pub struct Picker {
    offers: Vec<LevelEntry>,
    chosen: usize,
    set_up: SetUp,
    victories: Victories,
}

/// Starts a built-in level, in which the player has the first side.
pub fn start_built_in(name: &str, opponent: Seat, shared: &mut Shared) {
    let source = Source::built_in().find(|source| source.label == name);
    if let Some(level) = source.and_then(|source| shared.report(source.load(&[]))) {
        let mut table = PlayerSetup::solo(&level);
        table.seats[1..].fill(opponent);
        let seed = shared.seeds.draw();
        begin(shared, level, seed, table);
    }
}

fn show(
    mut ui: ResMut<RootUi>,
    mut picker: ResMut<Picker>,
    mut shared: Shared,
    mut board: BoardSpace,
    mut title: ResMut<WindowTitle>,
) {
    title.0 = "Driftfire: choose a battle".into();
    let frame = Frame::new().fill(PANEL).inner_margin(16);
    Panel::left("levels")
        .frame(frame)
        .resizable(false)
        .exact_size(230.0)
        .show(&mut ui, |ui| {
            ui.heading("Choose a battle");
            let list = ScrollArea::vertical().max_height(ui.available_height() - 84.0);
            list.auto_shrink(false).show(ui, |ui| picker.list(ui));
            ui.add_space(4.0);
            if side_button(ui, "Open a file…").clicked() {
                shared.open(Browser::new(
                    Purpose::Play,
                    crate::game::os::working_folder(),
                ));
            }
            if side_button(ui, "Back").clicked() || shared.input.take(Command::Cancel) {
                shared.go(Screen::Title);
            }
        });
    let Picker {
        offers,
        chosen,
        set_up,
        ..
    } = &mut *picker;
    match &offers[*chosen].level {
        Ok((source, _)) => {
            let panel = Panel::right("set-up")
                .frame(frame)
                .resizable(false)
                .exact_size(380.0);
            panel.show(&mut ui, |ui| set_up.show(ui, &mut shared, source));
            if let Some(level) = &set_up.level {
                // Under fog, where everyone starts is a secret.
                board.show_level(&mut ui, level, !set_up.fog);
            }
        }
        Err(problems) => {
            CentralPanel::default().frame(frame).show(&mut ui, |ui| {
                ScrollArea::both().show(ui, |ui| {
                    ui.add(Label::new(RichText::new(problems).monospace()).extend())
                });
            });
        }
    }
}

impl Picker {
    /// Lists the levels. `opened` is a level from somewhere else, which is added to the list and selected.
    fn new(folders: &Folders, opened: Option<Source>) -> Self {
        let mut built_in: Vec<_> = Source::built_in().collect();
        built_in.sort_by_key(|source| place_of(&source.label));
        let entry = |source: Source| {
            LevelEntry::new(
                source.label.clone(),
                LEVEL_GROUPS[place_of(&source.label).0].0,
                Ok(source),
            )
        };
        // The player's own levels come first, since the built-in ones fill the list.
        let mut paths = ron_files(&folders.levels());
        paths.retain(|path| {
            opened
                .as_ref()
                .is_none_or(|source| *path != Path::new(&source.label))
        });
        let given = opened.map(|source| LevelEntry::new(source.label.clone(), OWN, Ok(source)));
        let is_given = given.is_some();
        let mut offers = Vec::from_iter(given);
        for path in &paths {
            offers.push(LevelEntry::new(
                file_name(path),
                OWN,
                Source::read(path).map_err(|error| error.to_string()),
            ));
        }
        let chosen = if is_given { 0 } else { offers.len() };
        offers.extend(built_in.into_iter().map(entry));
        let mut picker = Self {
            offers,
            chosen,
            set_up: SetUp::new(folders),
            victories: Victories::read(folders).unwrap_or_default(),
        };
        picker.choose(chosen);
        picker
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index;
        if let Ok((source, level)) = &self.offers[index].level {
            self.set_up.choose(source, level);
        }
    }

    fn list(&mut self, ui: &mut Ui) {
        // The rows are close together, so that the list seldom has to scroll.
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.y = 1.0;
        for index in 0..self.offers.len() {
            let offer = &self.offers[index];
            if index == 0 || offer.group != self.offers[index - 1].group {
                section(ui, offer.group);
            }
            let name = RichText::new(&offer.name)
                .size(15.0)
                .color(if offer.level.is_ok() {
                    theme::TEXT
                } else {
                    BAD
                });
            let beaten = self.victories.levels.get(&offer.name);
            let mark = beaten.map_or(String::new(), |&seat| {
                format!("★ {}", Player::of(seat).label)
            });
            let button = Button::new(name)
                .right_text(RichText::new(mark).size(11.5).color(GOOD))
                .truncate()
                .selected(index == self.chosen)
                .min_size(vec2(ui.available_width(), 22.0));
            if ui.add(button).clicked() {
                self.choose(index);
            }
        }
    }
}
