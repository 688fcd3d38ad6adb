//! Choosing a level, and setting its battle up.

use std::path::Path;
use std::sync::Arc;

use super::title::backdrop;
use super::{BattleScreen, Browser, Purpose};
use crate::battle::{Battle, Board, Save, Seat, Table, words};
use crate::game::board::{Canvas, figures, markings, tiling};
use crate::game::commands::Command;
use crate::game::egui::{
    Button, CentralPanel, Color32, Frame, Grid, Label, Panel, RichText, ScrollArea, Sense,
    TextEdit, Ui, vec2,
};
use crate::game::folders::{Folders, file_name, listing};
use crate::game::shared::Shared;
use crate::game::shell::{Navigation, Overlay, Screen};
use crate::game::theme::{self, BAD, Faded, PANEL};
use crate::game::widgets::{Player, emblem, leading, main_button, note, section, side_button};
use crate::level::{Level, Source};

/// The built-in levels that come first, from the gentlest. Any other follows by name.
const FIRST: [&str; 6] = [
    "tutorial",
    "cargo_bay",
    "slingshot",
    "breach",
    "spindle",
    "corridors",
];

struct LevelEntry {
    name: String,
    own: bool,
    level: Result<Board, String>,
}

impl LevelEntry {
    fn new(label: String, own: bool, source: Result<Source, String>) -> Self {
        let level =
            source.and_then(|source| source.load(&[]).map_err(|problems| problems.to_string()));
        let name = level
            .as_ref()
            .map_or(label, |level| level.header.name.clone());
        Self {
            name,
            own,
            level: level.map(|level| Board::new(level.into())),
        }
    }
}

pub struct Picker {
    offers: Vec<LevelEntry>,
    chosen: usize,
    table: Table,
    fog: bool,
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

fn begin(level: Arc<Level>, seed: u64, table: Table) -> Navigation {
    Navigation::To(Screen::Battle(Box::new(BattleScreen::new(Save {
        battle: Battle::seeded(level, seed),
        table,
    }))))
}

impl Picker {
    /// `opened` is a level from somewhere else, which is added and chosen.
    pub fn new(folders: &Folders, opened: Option<Source>) -> Self {
        let mut built_in: Vec<_> = Source::built_in().collect();
        built_in.sort_by_key(|source| {
            (
                FIRST
                    .iter()
                    .position(|&name| name == source.label)
                    .unwrap_or(FIRST.len()),
                source.label == "reference",
            )
        });
        let mut offers: Vec<_> = built_in
            .into_iter()
            .map(|source| LevelEntry::new(source.label.clone(), false, Ok(source)))
            .collect();
        for path in listing(&folders.levels())
            .iter()
            .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
        {
            offers.push(LevelEntry::new(
                file_name(path),
                true,
                Source::read(path).map_err(|error| error.to_string()),
            ));
        }
        let chosen = if opened.is_some() {
            offers.len()
        } else {
            1.min(offers.len() - 1)
        };
        offers.extend(opened.map(|source| LevelEntry::new(source.label.clone(), true, Ok(source))));
        let mut picker = Self {
            offers,
            chosen,
            table: Table::default(),
            fog: false,
            seed: String::new(),
        };
        picker.choose(chosen);
        picker
    }

    pub fn start_built_in(name: &Path, shared: &mut Shared) -> Option<Navigation> {
        let source = Source::built_in().find(|source| Path::new(&source.label) == name)?;
        let level = Arc::new(shared.report(source.load(&[]))?);
        Some(begin(
            level.clone(),
            crate::game::fresh_seed(),
            Table {
                seats: solo(&level),
                ..Table::default()
            },
        ))
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index;
        if let Ok(board) = &self.offers[index].level {
            self.table.seats = solo(board.level());
            self.fog = board.level().header.fog;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Navigation> {
        backdrop(ui, shared, Color32::from_gray(46));
        let mut go = shared
            .input
            .take(Command::Cancel)
            .then_some(Navigation::To(Screen::Title));
        let glass = Frame::new().fill(PANEL.faded(0.93)).inner_margin(16);
        Panel::left("levels")
            .frame(glass)
            .resizable(false)
            .exact_size(250.0)
            .show(ui, |ui| {
                ui.heading("Choose a battle");
                ScrollArea::vertical()
                    .max_height(ui.available_height() - 84.0)
                    .auto_shrink(false)
                    .show(ui, |ui| self.list(ui));
                ui.add_space(4.0);
                if side_button(ui, "Open a file…").clicked() {
                    go = Some(Navigation::Show(Overlay::Browser(Browser::new(
                        Purpose::Play,
                        std::env::current_dir().unwrap_or_default(),
                    ))));
                }
                if side_button(ui, "Back").clicked() {
                    go = Some(Navigation::To(Screen::Title));
                }
            });
        match &self.offers[self.chosen].level {
            Ok(board) => {
                let level = board.level().clone();
                Panel::right("set-up")
                    .frame(glass)
                    .resizable(false)
                    .exact_size(380.0)
                    .show(ui, |ui| go = self.set_up(ui, level).or(go.take()));
            }
            Err(problems) => {
                CentralPanel::default().frame(glass).show(ui, |ui| {
                    ScrollArea::both().show(ui, |ui| {
                        ui.add(Label::new(RichText::new(problems).monospace()).extend())
                    });
                });
            }
        }
        if let Ok(board) = &self.offers[self.chosen].level {
            preview(ui, shared, board, self.fog);
        }
        go
    }

    fn list(&mut self, ui: &mut Ui) {
        for index in 0..self.offers.len() {
            let offer = &self.offers[index];
            if index == 0 || offer.own != self.offers[index - 1].own {
                section(ui, if offer.own { "Your levels" } else { "Built in" });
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
                .min_size(vec2(ui.available_width(), 30.0));
            if ui.add(button).clicked() {
                self.choose(index);
            }
        }
    }

    fn set_up(&mut self, ui: &mut Ui, level: Arc<Level>) -> Option<Navigation> {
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
                        note(ui, words::goal(&level, goal));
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
        let seed = seed.filter(|_| start.inner)?;
        let mut level = Level::clone(&level);
        level.header.fog = self.fog;
        Some(begin(Arc::new(level), seed, self.table.clone()))
    }
}

/// The map, with everyone on it unless fog is to keep that secret.
fn preview(ui: &mut Ui, shared: &Shared, board: &Board, fog: bool) {
    let space = ui.available_rect_before_wrap().shrink(18.0);
    let map = board.map();
    ui.allocate_rect(space, Sense::hover());
    let squares = vec2(map.width() as f32, map.height() as f32);
    let fitted = (space.size() / squares).min_elem().clamp(0.5, 44.0);
    let size = if fitted > 4.0 { fitted.floor() } else { fitted };
    let corner = (space.center() - squares * size / 2.0).round();
    let canvas = Canvas {
        painter: ui.painter_at(space),
        art: shared.art.clone(),
        corner,
        size,
        hovered: None,
    };
    shared.art.paint_tiles(
        &canvas.painter,
        map.squares()
            .map(|square| (canvas.rect(square), tiling::terrain(map, square))),
    );
    shared.art.paint_tiles(
        &canvas.painter,
        map.squares()
            .filter_map(|square| Some((canvas.rect(square), tiling::shadow(map, square)?))),
    );
    markings::gravity(&canvas, board, 0.0);
    markings::goals(&canvas, board.level());
    markings::zones(&canvas, board, &board.level().zones);
    if !fog {
        figures::starting_line(&canvas, board);
    }
}
