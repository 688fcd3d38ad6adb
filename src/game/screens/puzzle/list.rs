//! Choosing a trick shot.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;

use super::puzzle_set::{self, PuzzleSet};
use crate::game::commands::Command;
use crate::game::egui::{Button, RichText, ScrollArea, Ui, vec2};
use crate::game::folders::{Folders, ron_files};
use crate::game::frame::{Phase, WindowTitle};
use crate::game::screens::backdrop::backdrop;
use crate::game::shared::Shared;
use crate::game::states::{Page, Screen, keep_while_open};
use crate::game::theme::GOOD;
use crate::game::victories::Victories;
use crate::game::widgets::{dialog, leading, main_button, section, side_button};
use crate::level::{Level, Source};

const COLUMNS: usize = 3;
const BUTTON_WIDTH: f32 = 230.0;

#[derive(Resource)]
pub struct TrickShotList {
    built_in: Vec<Arc<Level>>,
    /// The trick shots in the player's folder of levels.
    own: Vec<Arc<Level>>,
    solved: BTreeSet<String>,
}

impl Page for TrickShotList {
    type State = Screen;
    const STATE: Screen = Screen::TrickShots;
}

pub fn plugin(app: &mut App) {
    let name_window = |mut title: ResMut<WindowTitle>| title.0 = "Driftfire: trick shots".into();
    let is_open = || in_state(Screen::TrickShots);
    app.add_plugins(keep_while_open::<TrickShotList>)
        .add_systems(Update, show.run_if(is_open()).in_set(Phase::Menus))
        .add_systems(
            Update,
            (backdrop, name_window)
                .chain()
                .run_if(is_open())
                .in_set(Phase::ScreenPanels),
        );
}

impl TrickShotList {
    pub fn new(folders: &Folders) -> Self {
        let files = ron_files(&folders.levels());
        let own = files
            .iter()
            .filter_map(|path| Source::read(path).ok()?.load(&[]).ok());
        Self {
            built_in: PuzzleSet::TrickShots
                .entries()
                .iter()
                .map(|entry| entry.level.clone())
                .collect(),
            own: own.filter(Level::is_trick_shot).map(Arc::new).collect(),
            solved: Victories::read(folders).unwrap_or_default().trick_shots,
        }
    }

    fn is_solved(&self, level: &Level) -> bool {
        self.solved.contains(&level.header.name)
    }

    /// Draws the levels in a grid, and returns the one that was clicked.
    fn grid<'a>(&self, ui: &mut Ui, levels: &'a [Arc<Level>]) -> Option<&'a Arc<Level>> {
        let mut chosen = None;
        let numbered: Vec<_> = (1..).zip(levels).collect();
        for row in numbered.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for &(number, level) in row {
                    let star =
                        RichText::new(if self.is_solved(level) { "★" } else { "" }).color(GOOD);
                    let name = RichText::new(format!("{number}. {}", level.header.name)).size(15.0);
                    let button = Button::new(name).right_text(star).truncate();
                    if ui
                        .add_sized(vec2(BUTTON_WIDTH, 34.0), button)
                        .on_hover_text(&level.header.briefing)
                        .clicked()
                    {
                        chosen = Some(level);
                    }
                }
            });
        }
        chosen
    }
}

fn show(list: Res<TrickShotList>, mut shared: Shared) {
    let ctx = shared.egui.clone();
    let solved = list
        .built_in
        .iter()
        .filter(|level| list.is_solved(level))
        .count();
    let chosen = dialog(
        &ctx,
        "Trick shots",
        (BUTTON_WIDTH + 9.0) * COLUMNS as f32,
        |ui| {
            ui.label(format!(
            "Each is a puzzle of one to three actions, with nothing left to chance. You have solved {solved} of {}.",
            list.built_in.len()
        ));
            let height = ctx.content_rect().height() - 220.0;
            let page = ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    let chosen = list.grid(ui, &list.built_in);
                    if !list.own.is_empty() {
                        section(ui, "Your own");
                    }
                    list.grid(ui, &list.own).or(chosen)
                });
            ui.add_space(8.0);
            let next = ui.horizontal(|ui| {
                let unsolved = list.built_in.iter().find(|level| !list.is_solved(level));
                let next = unsolved.filter(|_| leading(main_button(ui, "Play the next")).clicked());
                if side_button(ui, "Back").clicked() || shared.input.take(Command::Cancel) {
                    shared.go(Screen::Title);
                }
                next
            });
            page.inner.or(next.inner)
        },
    );
    if let Some(level) = chosen {
        puzzle_set::start(&mut shared, level.clone());
    }
}
