//! Choosing a level, and setting its battle up.

use std::sync::Arc;

use bevy::prelude::*;

use super::battle::BattleStart;
use super::browser::{Browser, Purpose};
use super::{Page, Screen, keep_while_open};
use crate::battle::{Battle, Save, Seat, Table, words};
use crate::game::board::{BoardCamera, BoardSpace};
use crate::game::commands::Command;
use crate::game::egui::{
    Button, CentralPanel, Frame, Grid, Label, Panel, RichText, ScrollArea, TextEdit, Ui, vec2,
};
use crate::game::folders::{Folders, file_name, listing};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::shared::Shared;
use crate::game::theme::{self, BAD, PANEL};
use crate::game::widgets::{Player, emblem, leading, main_button, note, section, side_button};
use crate::level::{Level, Source};

/// The built-in levels in the order that they are offered, each shelf from the gentlest. Any other joins the last.
const SHELVES: [(&str, &[&str]); 3] = [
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
    ("Tutorials", &["tutorial", "flight_school"]),
    (
        "More battles",
        &["cargo_bay", "slingshot", "breach", "spindle", "corridors"],
    ),
];
const OWN: &str = "Your levels";

/// The place of a built-in level's shelf, and its place on that.
fn place_of(label: &str) -> (usize, usize) {
    let on_shelf = |(shelf, (_, labels)): (usize, &(&str, &[&str]))| {
        Some((shelf, labels.iter().position(|&it| it == label)?))
    };
    let last = (
        SHELVES.len() - 1,
        usize::MAX - usize::from(label != "reference"),
    );
    SHELVES
        .iter()
        .enumerate()
        .find_map(on_shelf)
        .unwrap_or(last)
}

struct LevelEntry {
    name: String,
    shelf: &'static str,
    level: Result<Arc<Level>, String>,
}

impl LevelEntry {
    fn new(label: String, shelf: &'static str, source: Result<Source, String>) -> Self {
        let level =
            source.and_then(|source| source.load(&[]).map_err(|problems| problems.to_string()));
        let name = level
            .as_ref()
            .map_or(label, |level| level.header.name.clone());
        Self {
            name,
            shelf,
            level: level.map(Arc::new),
        }
    }
}

impl Page for Picker {
    type State = Screen;
    const STATE: Screen = Screen::Picker;
}

pub fn plugin(app: &mut App) {
    app.add_plugins(keep_while_open::<Picker>)
        .add_systems(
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
    table: Table,
    fog: bool,
    /// `None` until the player has said.
    squad_turns: Option<bool>,
    /// Likewise.
    momentum: Option<bool>,
    seed: String,
}

/// The first side is a person's and the rest are the computer's.
fn solo(level: &Level) -> Vec<Seat> {
    level
        .side_ids()
        .map(|side| {
            if side.0 == 0 {
                Seat::Person
            } else {
                Seat::Tactical
            }
        })
        .collect()
}

fn begin(shared: &mut Shared, level: Level, seed: u64, table: Table) {
    let battle = Battle::seeded(Arc::new(level), seed);
    shared.open(BattleStart::New(Save { battle, table }));
}

pub fn start_built_in(name: &str, shared: &mut Shared) {
    let source = Source::built_in().find(|source| source.label == name);
    if let Some(level) = source.and_then(|source| shared.report(source.load(&[]))) {
        let table = Table {
            seats: solo(&level),
            ..Table::default()
        };
        begin(shared, level, crate::game::fresh_seed(), table);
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
                    std::env::current_dir().unwrap_or_default(),
                ));
            }
            if side_button(ui, "Back").clicked() || shared.input.take(Command::Cancel) {
                shared.go(Screen::Title);
            }
        });
    match picker.offers[picker.chosen].level.clone() {
        Ok(level) => {
            let panel = Panel::right("set-up")
                .frame(frame)
                .resizable(false)
                .exact_size(380.0);
            panel.show(&mut ui, |ui| picker.set_up(ui, &mut shared, &level));
            // Under fog, where everyone starts is a secret.
            board.show_level(&mut ui, &level, !picker.fog);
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
    /// `opened` is a level from somewhere else, which is added and chosen.
    pub fn new(folders: &Folders, opened: Option<Source>) -> Self {
        let mut built_in: Vec<_> = Source::built_in().collect();
        built_in.sort_by_key(|source| place_of(&source.label));
        let entry = |source: Source| {
            LevelEntry::new(
                source.label.clone(),
                SHELVES[place_of(&source.label).0].0,
                Ok(source),
            )
        };
        let mut offers: Vec<_> = built_in.into_iter().map(entry).collect();
        for path in listing(&folders.levels())
            .iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
        {
            offers.push(LevelEntry::new(
                file_name(path),
                OWN,
                Source::read(path).map_err(|error| error.to_string()),
            ));
        }
        let chosen = if opened.is_some() { offers.len() } else { 0 };
        offers.extend(opened.map(|source| LevelEntry::new(source.label.clone(), OWN, Ok(source))));
        let mut picker = Self {
            offers,
            chosen,
            table: Table::default(),
            fog: false,
            squad_turns: None,
            momentum: None,
            seed: String::new(),
        };
        picker.choose(chosen);
        picker
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index;
        if let Ok(level) = &self.offers[index].level {
            self.table.seats = solo(level);
            self.fog = level.header.fog;
            self.squad_turns = None;
            self.momentum = None;
        }
    }

    /// Two people under fog would otherwise change seats at nearly every action.
    fn has_squad_turns(&self, level: &Level) -> bool {
        let people = self
            .table
            .seats
            .iter()
            .filter(|&&seat| seat == Seat::Person)
            .count();
        self.squad_turns
            .unwrap_or(level.rules.squad_turns || (self.fog && people > 1))
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for index in 0..self.offers.len() {
            let offer = &self.offers[index];
            if index == 0 || offer.shelf != self.offers[index - 1].shelf {
                section(ui, offer.shelf);
            }
            let name = RichText::new(&offer.name)
                .size(15.0)
                .color(if offer.level.is_ok() {
                    theme::TEXT
                } else {
                    BAD
                });
            let button = Button::new(name)
                .right_text("")
                .truncate()
                .selected(index == self.chosen)
                .min_size(vec2(ui.available_width(), 23.0));
            if ui.add(button).clicked() {
                self.choose(index);
            }
        }
    }

    fn set_up(&mut self, ui: &mut Ui, shared: &mut Shared, level: &Level) {
        ScrollArea::vertical()
            .max_height(ui.available_height() - 44.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.heading(&level.header.name);
                ui.label(RichText::new(&level.header.briefing).size(15.0));
                section(ui, "Who plays");
                for (side, seat) in level.side_ids().zip(&mut self.table.seats) {
                    ui.horizontal(|ui| {
                        emblem(ui, side);
                        let title = format!(
                            "{} · {}",
                            level.side(side).name,
                            words::count(level.members(side).count() as i64, "combatant")
                        );
                        ui.add(
                            Label::new(
                                RichText::new(title)
                                    .size(15.0)
                                    .color(theme::side_colour(side)),
                            )
                            .truncate(),
                        );
                    });
                    for &goal in level.side(side).goals.iter() {
                        note(ui, words::goal_terms(level, goal));
                    }
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 2.0;
                        for player in Player::all() {
                            ui.selectable_value(seat, player.seat, player.label)
                                .on_hover_text(player.hint);
                        }
                    });
                    ui.add_space(4.0);
                }
                section(ui, "Options");
                ui.checkbox(&mut self.fog, "Fog of war");
                let mut squad_turns = self.has_squad_turns(level);
                let hint = "Each side takes all its actions for a round together, so there are fewer hand-overs.";
                if ui.checkbox(&mut squad_turns, "Squad turns").on_hover_text(hint).changed() {
                    self.squad_turns = Some(squad_turns);
                }
                let mut momentum = self.momentum.unwrap_or(level.rules.has_all_momentum());
let hint = "In microgravity hits shove, collisions hurt, and a gun can be fired in order to fly.";
if ui.checkbox(&mut momentum, "Momentum rules").on_hover_text(hint).changed() { self.momentum = Some(momentum); }
ui.checkbox(&mut self.table.any_undo, "Allow any undo, for playtests");
                Grid::new("seed").show(ui, |ui| {
                    let label = ui.label("Seed");
                    ui.add_sized(
                        [170.0, 22.0],
                        TextEdit::singleline(&mut self.seed)
                            .hint_text("a new one each time")
                            .char_limit(20),
                    )
                    .labelled_by(label.id);
                });
            });
        let seed = if self.seed.trim().is_empty() {
            Some(crate::game::fresh_seed())
        } else {
            crate::game::parse_seed(&self.seed).ok()
        };
        let start = ui.horizontal(|ui| {
            let start = ui
                .add_enabled_ui(seed.is_some(), |ui| {
                    leading(main_button(ui, "Start battle"))
                })
                .inner;
            if seed.is_none() {
                ui.colored_label(BAD, "A seed is a whole number.");
            }
            start.clicked()
        });
        if let Some(seed) = seed.filter(|_| start.inner) {
            let mut level = level.clone();
            level.header.fog = self.fog;
            if let Some(is_on) = self.momentum {
                level.rules.switch_momentum(is_on);
            }
            level.rules.squad_turns = self.has_squad_turns(&level);
            begin(shared, level, seed, self.table.clone());
        }
    }
}
