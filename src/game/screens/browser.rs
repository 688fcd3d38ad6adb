//! Finding a level or a save to open.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::BattleScreen;
use crate::battle::Save;
use crate::battle::words::count;
use crate::game::commands::Command;
use crate::game::desk::Desk;
use crate::game::egui::{Button, Context, Key, ScrollArea, TextEdit, Ui, vec2};
use crate::game::folders::{file_name, listing};
use crate::game::shell::{Go, Screen, open_file};
use crate::game::widgets::{dialog, main_button, note, section, side_button};
use crate::game::workbench::Workbench;
use crate::level::{Source, display_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Edit,
}

pub struct Browser {
    purpose: Purpose,
    pub folder: PathBuf,
    entries: Vec<(PathBuf, String)>,
    typed: String,
}

impl Browser {
    pub fn new(purpose: Purpose, folder: PathBuf) -> Self {
        let ours = |path: &Path| {
            path.extension().is_some_and(|extension| {
                extension == "ron" || (extension == "save" && purpose == Purpose::Play)
            })
        };
        let wanted = listing(&folder).into_iter().filter(|path| path.is_dir() || ours(path));
        // Folders first, and then the newest file.
        let age = |path: &Path| {
            path.metadata().ok().filter(|found| found.is_file())?.modified().ok()?.elapsed().ok()
        };
        let mut aged: Vec<_> = wanted.map(|path| (age(&path), path)).collect();
        aged.sort();
        let label = |age: Option<Duration>, path: &Path| match age.map(|age| age.as_secs() as i64 / 60) {
            None => file_name(path) + if path.is_dir() { "/" } else { "" },
            Some(minutes @ ..120) => format!("{} · {} ago", file_name(path), count(minutes, "minute")),
            Some(minutes @ ..2880) => format!("{} · {} ago", file_name(path), count(minutes / 60, "hour")),
            Some(minutes) => format!("{} · {} ago", file_name(path), count(minutes / 1440, "day")),
        };
        let entries =
            aged.into_iter().take(500).map(|(age, path)| (path.clone(), label(age, &path))).collect();
        Self { purpose, folder, entries, typed: String::new() }
    }

    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) -> Option<Go> {
        let title = if self.purpose == Purpose::Play { "Open a save or a level" } else { "Workbench" };
        let (mut picked, mut go) = (None, desk.input.take(Command::Cancel).then_some(Go::Back));
        dialog(ctx, title, 620.0, |ui| {
            if self.purpose == Purpose::Edit {
                if main_button(ui, "New level").clicked() {
                    go = Some(Go::To(Screen::Workbench(Box::new(Workbench::blank(ctx, &desk.folders)))));
                }
                section(ui, "Start from a built-in level");
                ui.horizontal_wrapped(|ui| {
                    let names = Source::built_in().map(|source| source.label);
                    picked = names
                        .filter(|name| ui.button(display_name(name)).clicked())
                        .last()
                        .map(PathBuf::from);
                });
                section(ui, "Or open a file");
            }
            note(ui, self.folder.display().to_string());
            ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false).show(
                ui,
                |ui| {
                    self.files(ui, desk, &mut picked, &mut go);
                },
            );
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let field = ui
                    .add(TextEdit::singleline(&mut self.typed).hint_text("Type a path").desired_width(400.0));
                let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if (side_button(ui, "Open").clicked() || entered) && !self.typed.trim().is_empty() {
                    picked = Some(self.resolve(self.typed.trim()));
                }
                if side_button(ui, "Cancel").clicked() {
                    go = Some(Go::Back);
                }
            });
        });
        match (picked, self.purpose) {
            (None, _) => go,
            (Some(folder), purpose) if folder.is_dir() => {
                *self = Self::new(purpose, folder);
                None
            }
            (Some(path), Purpose::Play) => open_file(&path, desk),
            (Some(path), Purpose::Edit) => {
                let opened = Workbench::open(ctx, &desk.folders, &path, &[]);
                desk.report(opened).map(|workbench| Go::To(Screen::Workbench(Box::new(workbench))))
            }
        }
    }

    /// A typed path is from the folder on show, or from home if it begins with `~/`.
    fn resolve(&self, typed: &str) -> PathBuf {
        typed
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest))
    }

    fn files(&self, ui: &mut Ui, desk: &mut Desk, picked: &mut Option<PathBuf>, go: &mut Option<Go>) {
        let row = |ui: &mut Ui, label: String| {
            ui.add(
                Button::new(label)
                    .right_text("")
                    .truncate()
                    .min_size(vec2(ui.available_width() - 84.0, 24.0)),
            )
            .clicked()
        };
        if let Some(parent) = self.folder.ancestors().skip(1).find(|parent| parent.is_dir())
            && row(ui, "Up one folder".into())
        {
            *picked = Some(parent.into());
        }
        for (path, label) in &self.entries {
            ui.horizontal(|ui| {
                if row(ui, label.clone()) {
                    *picked = Some(path.clone());
                }
                let is_save = path.extension().is_some_and(|extension| extension == "save");
                if is_save
                    && ui
                        .button("Review")
                        .on_hover_text("Step through it on the timeline, with nothing hidden.")
                        .clicked()
                {
                    let save =
                        desk.report(Source::read(path)).and_then(|source| desk.report(Save::read(&source)));
                    *go = save.map(|save| Go::To(Screen::Battle(Box::new(BattleScreen::replay(save)))));
                }
            });
        }
        if self.entries.is_empty() {
            note(ui, "Nothing to open in this folder.");
        }
    }
}
