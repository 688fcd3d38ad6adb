//! Setting a battle up: who plays, the teams, the packs and the options.

use std::sync::Arc;

use super::start::{GameMode, InviteStart, PendingBattle};
use crate::battle::{PlayerSetup, Seat, words};
use crate::game::egui::{Checkbox, Grid, Label, RichText, ScrollArea, TextEdit, Ui};
use crate::game::folders::Folders;
use crate::game::packs::PackEntry;
use crate::game::play::house_rules;
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::game::theme::{self, BAD};
use crate::game::widgets::{
    Player, choose, emblem, leading, main_button, note, section, side_button,
};
use crate::level::{Layer, Level, Node, Shape, SideId, Source};
use crate::share::{Link, ShareError};

#[derive(Default)]
pub struct SetUp {
    /// The level, with the chosen packs and teams applied.
    pub level: Option<Arc<Level>>,
    /// Each pack, and whether it is chosen.
    packs: Vec<(PackEntry, bool)>,
    /// Why the chosen packs do not fit the level.
    pack_error: Option<String>,
    table: PlayerSetup,
    pub fog: bool,
    /// This is `None` until the player has chosen.
    squad_turns: Option<bool>,
    /// This is `None` until the player has chosen.
    momentum: Option<bool>,
    seed: String,
    /// This is `None` until the player has chosen.
    shows_options: Option<bool>,
}

pub fn begin(shared: &mut Shared, level: Level, seed: u64, table: PlayerSetup) {
    let pending = PendingBattle {
        level: Arc::new(level),
        seed,
        table,
        game_mode: GameMode::Single,
    };
    pending.launch(shared);
}

impl SetUp {
    pub fn new(folders: &Folders) -> Self {
        Self {
            packs: PackEntry::all(folders)
                .into_iter()
                .map(|offer| (offer, false))
                .collect(),
            ..Self::default()
        }
    }

    pub fn choose(&mut self, source: &Source, level: &Arc<Level>) {
        self.level = Some(level.clone());
        self.table.seats = PlayerSetup::solo(level).seats;
        self.fog = level.header.fog;
        self.squad_turns = None;
        self.momentum = None;
        self.lay_packs(source);
    }

    fn chosen_packs(&self) -> Vec<Layer> {
        let chosen = self.packs.iter().filter(|(_, is_chosen)| *is_chosen);
        chosen
            .filter_map(|(offer, _)| offer.pack.clone().ok().map(Layer::Pack))
            .collect()
    }

    fn lay_packs(&mut self, source: &Source) {
        match (source.load_and_warn(&self.chosen_packs(), &[]), &self.level) {
            (Ok(mut loaded), Some(before)) => {
                loaded.level.take_teams(before);
                self.level = Some(Arc::new(loaded.level));
                self.pack_error = None;
            }
            (loaded, _) => self.pack_error = loaded.err().map(|problems| problems.to_string()),
        }
    }

    fn has_squad_turns(&self, level: &Level) -> bool {
        self.squad_turns
            .unwrap_or(self.table.wants_squad_turns(level, self.fog))
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, source: &Source) {
        let Some(level) = self.level.clone() else {
            return;
        };
        ScrollArea::vertical()
            .max_height(ui.available_height() - 80.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.heading(&level.header.name);
                ui.label(RichText::new(&level.header.briefing).size(15.0));
                let shows_options = self
                    .shows_options
                    .unwrap_or(shared.settings.always_show_details);
                if shows_options {
                    section(ui, "Who plays");
                    for side in level.side_ids() {
                        self.side(ui, &level, side);
                    }
                    self.options(ui, &level);
                    self.packs(ui, shared, source);
                    house_rules::list(ui, &level);
                } else {
                    self.opponent(ui, &level);
                }
            });
        ui.horizontal(|ui| {
            if ui
                .add_enabled_ui(self.pack_error.is_none(), |ui| side_button(ui, "Invite"))
                .inner
                .clicked()
            {
                // Players who each have a screen need no squad turns to save them hand-overs.
                let mut chosen = self.with_options(&level);
                chosen.rules.squad_turns = self.squad_turns.unwrap_or(level.rules.squad_turns);
                shared.open(InviteStart::Level(chosen.into(), self.table.clone()));
            }
            note(ui, "Play this with friends at a distance.");
        });
        self.start_button(ui, shared, source, &level);
    }

    /// Draws a single chooser for all the sides that are against the first.
    fn opponent(&mut self, ui: &mut Ui, level: &Level) {
        let Some(own) = level.contenders().iter().next() else {
            return;
        };
        let rivals = level.rivals(own);
        section(ui, "You play");
        ui.horizontal(|ui| {
            emblem(ui, own);
            ui.label(
                RichText::new(&level.side(own).name)
                    .size(15.0)
                    .color(theme::side_colour(own)),
            );
        });
        section(ui, "Against");
        let seats = &mut self.table.seats;
        ui.horizontal(|ui| {
            for seat in [Seat::Recruit, Seat::Tactical, Seat::Expert, Seat::Person] {
                let player = Player::of(seat);
                let label = if seat == Seat::Person {
                    "A friend"
                } else {
                    player.label
                };
                let is_chosen = rivals.iter().all(|side| seats[side.index()] == seat);
                let button = ui.selectable_label(is_chosen, RichText::new(label).size(16.0));
                if button.on_hover_text(player.hint).clicked() {
                    seats[own.index()] = Seat::Person;
                    rivals.iter().for_each(|side| seats[side.index()] = seat);
                }
            }
        });
    }

    fn side(&mut self, ui: &mut Ui, level: &Level, side: SideId) {
        ui.horizontal(|ui| {
            emblem(ui, side);
            if level.contenders().iter().count() > 2 && !level.is_neutral(side) {
                self.team(ui, level, side);
            }
            let size = words::count(level.members(side).count() as i64, "combatant");
            let title = RichText::new(format!("{} · {size}", level.side(side).name));
            ui.add(Label::new(title.size(15.0).color(theme::side_colour(side))).truncate());
        });
        for &goal in &level.side(side).goals {
            note(ui, words::goal_terms(level, goal));
        }
        if level.is_neutral(side) {
            note(ui, "Neutral: the computer plays it, and it cannot win.");
        } else {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for player in Player::all() {
                    ui.selectable_value(
                        &mut self.table.seats[side.index()],
                        player.seat,
                        player.label,
                    )
                    .on_hover_text(player.hint);
                }
            });
        }
        ui.add_space(4.0);
    }

    fn team(&mut self, ui: &mut Ui, level: &Level, side: SideId) {
        let mut names: Vec<_> = level
            .sides
            .iter()
            .filter_map(|side| side.allegiance.team.clone())
            .collect();
        names.sort();
        names.dedup();
        let spare = ["Team A", "Team B", "Team C", "Team D"].map(String::from);
        let spare = spare.into_iter().find(|name| !names.contains(name));
        let teams = names
            .into_iter()
            .chain(spare)
            .map(|name| (Some(name.clone()), name));
        let mut team = level.side(side).allegiance.team.clone();
        if choose(
            ui,
            &format!("team {}", side.0),
            96.0,
            &mut team,
            [(None, "No team".into())].into_iter().chain(teams),
        ) {
            let mut changed = level.clone();
            changed.join_team(side, team);
            self.level = Some(Arc::new(changed));
        }
    }

    fn options(&mut self, ui: &mut Ui, level: &Level) {
        section(ui, "Options");
        ui.checkbox(&mut self.fog, "Fog of war");
        let mut squad_turns = self.has_squad_turns(level);
        let hint = "Each side takes all its actions for a round together, so the screen changes hands less often.";
        if ui
            .checkbox(&mut squad_turns, "Squad turns")
            .on_hover_text(hint)
            .changed()
        {
            self.squad_turns = Some(squad_turns);
        }
        let mut momentum = self.momentum.unwrap_or(level.rules.has_all_momentum());
        let hint =
            "In microgravity hits shove, collisions hurt, and a gun can be fired in order to fly.";
        if ui
            .checkbox(&mut momentum, "Momentum rules")
            .on_hover_text(hint)
            .changed()
        {
            self.momentum = Some(momentum);
        }
        ui.checkbox(&mut self.table.any_undo, "Allow any undo, for playtests");
        Grid::new("seed").show(ui, |ui| {
            let label = ui.label("Seed");
            let field = TextEdit::singleline(&mut self.seed)
                .hint_text("a new one each time")
                .char_limit(20);
            ui.add_sized([170.0, 22.0], field).labelled_by(label.id);
        });
    }

    fn packs(&mut self, ui: &mut Ui, shared: &Shared, source: &Source) {
        section(ui, "Packs");
        let mut has_changed = false;
        ui.horizontal_wrapped(|ui| {
            for (offer, is_chosen) in &mut self.packs {
                let choice =
                    ui.add_enabled(offer.pack.is_ok(), Checkbox::new(is_chosen, &offer.name));
                has_changed |= choice
                    .on_hover_text(offer.hint())
                    .on_disabled_hover_text(offer.hint())
                    .changed();
            }
        });
        note(ui, "Your own packs are offered too.")
            .on_hover_text(format!("Put them in {}", shared.folders.packs().display()));
        if has_changed {
            self.lay_packs(source);
        }
        if let Some(problems) = &self.pack_error {
            ui.label(RichText::new(problems).monospace().color(BAD));
        }
    }

    fn with_options(&self, level: &Level) -> Level {
        let mut level = level.clone();
        level.header.fog = self.fog;
        if let Some(is_on) = self.momentum {
            level.rules.switch_momentum(is_on);
        }
        level.rules.squad_turns = self.has_squad_turns(&level);
        level
    }

    /// Makes a link to the level's own document, with the chosen packs, teams and options written into it.
    fn link(&self, source: &Source, level: &Level) -> Result<Link, ShareError> {
        let (written, mut document) = source.load_document(&self.chosen_packs(), &[])?;
        let chosen = self.with_options(level);
        for field in Node::differing_fields(&chosen.header, &written.header) {
            document.put(field);
        }
        for field in Node::differing_fields(&chosen.rules, &written.rules) {
            document.entry("rules", Shape::Record).put(field);
        }
        let sides = &mut document.entry("sides", Shape::List).items;
        for (node, (chosen, written)) in sides
            .iter_mut()
            .zip(chosen.sides.iter().zip(&written.sides))
        {
            for field in Node::differing_fields(&chosen.allegiance, &written.allegiance) {
                node.put(field);
            }
        }
        match document == source.parse()? {
            true => Link::to_document(source),
            false => Link::to_document(&Source::new(&source.label, &document.to_ron())),
        }
    }

    fn start_button(&mut self, ui: &mut Ui, shared: &mut Shared, source: &Source, level: &Level) {
        let seed = match self.seed.trim() {
            _ if self.pack_error.is_some() => Err("A pack does not fit."),
            "" => Ok(None),
            typed => crate::game::parse_seed(typed)
                .map(Some)
                .map_err(|_| "A seed is a whole number."),
        };
        let start = ui.horizontal(|ui| {
            let start = ui
                .add_enabled_ui(seed.is_ok(), |ui| leading(main_button(ui, "Play")))
                .inner;
            let shows_options = self
                .shows_options
                .unwrap_or(shared.settings.always_show_details);
            if let Err(why) = seed {
                ui.colored_label(BAD, why);
            } else if side_button(
                ui,
                if shows_options {
                    "Fewer options"
                } else {
                    "More options"
                },
            )
            .clicked()
            {
                self.shows_options = Some(!shows_options);
            }
            let hint = "Share this level, with the packs and options that you have chosen.";
            if seed.is_ok() && side_button(ui, "Share").on_hover_text(hint).clicked() {
                sharing::share(shared, self.link(source, level));
            }
            start.clicked()
        });
        if let (Ok(seed), true) = (seed, start.inner) {
            let seed = seed.unwrap_or_else(|| shared.seeds.draw());
            begin(shared, self.with_options(level), seed, self.table.clone());
        }
    }
}
