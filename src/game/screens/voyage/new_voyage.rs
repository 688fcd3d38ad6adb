//! Beginning a voyage, or going back to one.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::active_voyage::{self, ActiveVoyage};
use crate::files;
use crate::game::commands::Command;
use crate::game::egui::{Button, RichText, ScrollArea, Ui, vec2};
use crate::game::folders::{Folders, file_name, ron_files};
use crate::game::frame::Phase;
use crate::game::screens::backdrop::backdrop;
use crate::game::screens::builder::{Builder, SquadBuilt};
use crate::game::shared::Shared;
use crate::game::squads::{self, SquadLibrary};
use crate::game::states::{Dialog, Page, Screen, keep_while_open};
use crate::game::theme::{self, BAD, GOOD};
use crate::game::victories::Victories;
use crate::game::widgets::{ask, choose, dialog, leading, main_button, note, section, side_button};
use crate::level::{SideId, Source, Squad};
use crate::voyage::{Difficulty, Script, Voyage};

#[derive(Resource)]
pub struct NewVoyage {
    under_way: Vec<(PathBuf, Result<Voyage, String>)>,
    scripts: Vec<Arc<Script>>,
    /// The name of each script that cannot be used, and why.
    faults: Vec<(String, String)>,
    victories: Victories,
    library: SquadLibrary,
    script: usize,
    difficulty: Difficulty,
    is_for_two: bool,
    squad: Squad,
    to_abandon: Option<usize>,
}

impl Page for NewVoyage {
    type State = Screen;
    const STATE: Screen = Screen::NewVoyage;
}

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::NewVoyage);
    app.add_plugins(keep_while_open::<NewVoyage>)
        .add_systems(
            Update,
            (take_squad, show.run_if(in_state(Dialog::None)))
                .run_if(is_open())
                .in_set(Phase::Menus),
        )
        .add_systems(
            Update,
            backdrop.run_if(is_open()).in_set(Phase::ScreenPanels),
        );
}

impl NewVoyage {
    pub fn new(folders: &Folders) -> Self {
        let read = |path: PathBuf| {
            let voyage = Source::read(&path)
                .map_err(|error| error.to_string())
                .and_then(|source| Voyage::read(&source));
            (path, voyage)
        };
        let mut scripts: Vec<_> = Script::built_in().map(Arc::new).collect();
        let mut faults = Vec::new();
        for path in ron_files(&folders.voyages()) {
            match Script::open(&path) {
                Ok(script) => scripts.push(Arc::new(script)),
                Err(error) => faults.push((file_name(&path), error.to_string())),
            }
        }
        Self {
            under_way: active_voyage::stored(folders)
                .into_iter()
                .map(read)
                .collect(),
            scripts,
            faults,
            victories: Victories::read(folders).unwrap_or_default(),
            library: SquadLibrary::read(folders),
            script: 0,
            difficulty: Difficulty::Normal,
            is_for_two: false,
            squad: Squad::ready_made()[1].clone(),
            to_abandon: None,
        }
    }

    fn under_way(&mut self, ui: &mut Ui, shared: &mut Shared) {
        for (place, (path, voyage)) in self.under_way.iter().enumerate() {
            ui.horizontal(|ui| {
                let label = match voyage {
                    Ok(voyage) => format!(
                        "{} · {} · {}",
                        voyage.name,
                        voyage.difficulty.word(),
                        active_voyage::progress(voyage)
                    ),
                    Err(_) => format!("{} cannot be opened", file_name(path)),
                };
                let button = Button::new(label)
                    .right_text("")
                    .truncate()
                    .min_size(vec2(ui.available_width() - 90.0, 28.0));
                // The file is read again, since another window may have played on in it.
                if ui.add(button).clicked()
                    && let Some(source) = shared.report(Source::read(path))
                {
                    ActiveVoyage::resume(&source, path, shared);
                }
                if ui.button("Abandon").clicked() {
                    self.to_abandon = Some(place);
                }
            });
        }
    }

    fn terms(&mut self, ui: &mut Ui) {
        if self.scripts.len() > 1 {
            let names = self.scripts.iter().map(|script| script.label.name.clone());
            choose(ui, "script", 300.0, &mut self.script, names.enumerate());
        }
        let script = &self.scripts[self.script];
        ui.horizontal(|ui| {
            ui.label(RichText::new(&script.label.name).size(18.0));
            if let Some(won) = self.victories.voyages.get(&script.label.name) {
                ui.colored_label(GOOD, format!("★ won on {}", won.word()));
            }
        });
        ui.label(&script.label.about);
        squads::show_faults(ui, &self.faults);
        section(ui, "Difficulty");
        ui.horizontal(|ui| {
            for &difficulty in Difficulty::ALL {
                ui.selectable_value(&mut self.difficulty, difficulty, difficulty.word());
            }
            note(ui, script.terms(self.difficulty).in_words());
        });
        section(ui, "Players");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_for_two, false, "One");
            ui.selectable_value(&mut self.is_for_two, true, "Two together")
                .on_hover_text("Each commands part of the crew.");
        });
    }

    /// Returns the crew that would sail, or why it cannot.
    fn crew(&mut self, ui: &mut Ui, shared: &mut Shared) -> Result<Squad, String> {
        section(ui, "Crew");
        let script = self.scripts[self.script].clone();
        let fielded = self.squad.for_budget(script.label.points);
        let shown = fielded.clone().unwrap_or_else(|_| self.squad.clone());
        ui.horizontal(|ui| {
            self.library.chooser(ui, "squad", 220.0, &mut self.squad);
            for (label, model) in [("Change", Some(&shown)), ("New", None)] {
                if ui.button(label).clicked() {
                    let builder = Builder::new(
                        model,
                        &self.library,
                        SideId(0),
                        script.label.points,
                        Voyage::MAX_CREW,
                        &mut shared.seeds,
                    );
                    shared.open(builder);
                }
            }
        });
        squads::faces(ui, &shared.art, &shown, theme::side_colour(SideId(0)));
        note(ui, &shown.about);
        self.library.show_faults(ui);
        let squad = fielded?;
        Voyage::reason_cannot_start(&script, &squad, self.is_for_two).map_or(Ok(squad), Err)
    }

    fn ask_to_abandon(&mut self, place: usize, shared: &mut Shared) {
        let answer = ask(
            &shared.egui,
            "Abandon this voyage?",
            "It cannot be brought back.",
            &["Keep it", "Abandon it"],
        );
        let Some(answer) = answer.or(shared.input.take(Command::Cancel).then_some(0)) else {
            return;
        };
        self.to_abandon = None;
        if answer == 1
            && shared
                .report(files::remove(&self.under_way[place].0))
                .is_some()
        {
            drop(self.under_way.remove(place));
        }
    }
}

fn take_squad(
    mut built: MessageReader<SquadBuilt>,
    mut new_voyage: ResMut<NewVoyage>,
    folders: Res<Folders>,
) {
    for SquadBuilt { squad, .. } in built.read() {
        new_voyage.library = SquadLibrary::read(&folders);
        new_voyage.squad = squad.clone();
    }
}

fn show(mut new_voyage: ResMut<NewVoyage>, mut shared: Shared) {
    if let Some(place) = new_voyage.to_abandon {
        return new_voyage.ask_to_abandon(place, &mut shared);
    }
    let ctx = shared.egui.clone();
    dialog(&ctx, "Voyage", 620.0, |ui| {
        let height = ctx.content_rect().height() - 170.0;
        let page = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                if !new_voyage.under_way.is_empty() {
                    section(ui, "Under way");
                    new_voyage.under_way(ui, &mut shared);
                    section(ui, "Or begin another");
                }
                new_voyage.terms(ui);
                new_voyage.crew(ui, &mut shared)
            });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let sail = ui
                .add_enabled_ui(page.inner.is_ok(), |ui| {
                    leading(main_button(ui, "Set sail"))
                })
                .inner;
            if side_button(ui, "Back").clicked() || shared.input.take(Command::Cancel) {
                shared.go(Screen::Title);
            }
            match page.inner {
                Ok(squad) if sail.clicked() => {
                    let script = new_voyage.scripts[new_voyage.script].clone();
                    let seed = shared.seeds.draw();
                    let voyage = Voyage::begin(
                        script,
                        &squad,
                        new_voyage.difficulty,
                        new_voyage.is_for_two,
                        seed,
                    );
                    ActiveVoyage::begin(voyage, &mut shared);
                }
                Ok(_) => {}
                Err(fault) => drop(ui.colored_label(BAD, fault)),
            }
        });
    });
}
