//! The voyage that is being played, and its file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::files;
use crate::game::folders::{Folders, listing};
use crate::game::play::{LocalBattle, Session};
use crate::game::save_file::{PendingExit, SaveFile, SaveKind, Saving};
use crate::game::screens::start::GameMode;
use crate::game::shared::Shared;
use crate::game::states::{Dialog, Screen};
use crate::level::Source;
use crate::voyage::{Stage, Voyage};

/// This resource exists, with its [`SaveFile`], from when a voyage is opened until the player leaves it.
#[derive(Resource)]
pub struct ActiveVoyage {
    voyage: Voyage,
    /// This changes with every step.
    pub revision: u64,
    /// How many orders the stored battle has had.
    orders: Option<usize>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_battle.run_if(in_state(Screen::Battle)).in_set(Saving),
    )
    .add_systems(OnEnter(Screen::Title), close)
    .add_systems(OnEnter(Screen::NewVoyage), close);
}

/// Lists the stored voyages, with the newest first.
pub fn stored(folders: &Folders) -> Vec<PathBuf> {
    let extension = SaveKind::Voyage.extension();
    let mut paths = listing(&folders.saves());
    paths.retain(|path| {
        files::is_file(path) && path.extension().is_some_and(|found| found == extension)
    });
    paths.sort_by_cached_key(|path| std::cmp::Reverse(files::modified(path)));
    paths
}

fn new_file(voyage: &Voyage, shared: &Shared) -> SaveFile {
    SaveFile::new(
        SaveKind::Voyage,
        shared.folders.saves(),
        voyage.name.clone(),
    )
}

impl ActiveVoyage {
    pub fn begin(voyage: Voyage, shared: &mut Shared) {
        let mut file = new_file(&voyage, shared);
        file.write(shared, voyage.text());
        file.wait(shared);
        Self::open(voyage, file, shared);
    }

    /// Resumes a stored voyage. `source` is what the file at `path` holds now.
    pub fn resume(source: &Source, path: &Path, shared: &mut Shared) {
        if let Some(voyage) = shared.report(Voyage::read(source)) {
            let file = new_file(&voyage, shared).continuing(path, &source.text);
            Self::open(voyage, file, shared);
        }
    }

    fn open(voyage: Voyage, file: SaveFile, shared: &mut Shared) {
        shared.commands.insert_resource(Self {
            voyage,
            revision: 0,
            orders: None,
        });
        shared.commands.insert_resource(file);
        shared.go(Dialog::None);
        shared.go(Screen::Voyage);
    }

    pub fn voyage(&self) -> &Voyage {
        &self.voyage
    }

    /// Changes the voyage and saves it. This is the only way to change it, so every step is saved.
    pub fn step(
        &mut self,
        file: &mut SaveFile,
        shared: &mut Shared,
        step: impl FnOnce(&mut Voyage),
    ) {
        self.start_step(file, shared, step);
        file.wait(shared);
        self.orders = None;
        shared.egui.request_repaint();
    }

    fn start_step(
        &mut self,
        file: &mut SaveFile,
        shared: &mut Shared,
        step: impl FnOnce(&mut Voyage),
    ) {
        step(&mut self.voyage);
        self.revision += 1;
        file.write(shared, self.voyage.text());
    }
}

fn close(world: &mut World) {
    if world.remove_resource::<ActiveVoyage>().is_some() {
        world.remove_resource::<SaveFile>();
    }
}

/// Saves whenever the battle waits for a person, or the player is leaving it.
fn keep_battle(
    active_voyage: Option<ResMut<ActiveVoyage>>,
    file: Option<ResMut<SaveFile>>,
    session: Res<Session>,
    host: If<Res<LocalBattle>>,
    game_mode: Res<GameMode>,
    leaving: Option<Res<PendingExit>>,
    mut shared: Shared,
) {
    let orders = host.order_count();
    if let (Some(mut active_voyage), Some(mut file), GameMode::Voyage { lane }) =
        (active_voyage, file, *game_mode)
        && (session.is_at_rest() || leaving.is_some())
        && active_voyage.orders.replace(orders) != Some(orders)
    {
        let save = Some(host.save_text());
        active_voyage.start_step(&mut file, &mut shared, |voyage| {
            voyage.stage = Stage::Aboard { lane, save }
        });
    }
}

/// Gives up the battle on screen.
pub fn retreat(
    mut active_voyage: ResMut<ActiveVoyage>,
    mut file: ResMut<SaveFile>,
    host: Res<LocalBattle>,
    mut game_mode: ResMut<GameMode>,
    mut shared: Shared,
) {
    if let GameMode::Voyage { lane } = std::mem::replace(&mut *game_mode, GameMode::Single) {
        active_voyage.step(&mut file, &mut shared, |voyage| {
            voyage.board(lane);
            voyage.debrief(host.battle());
        });
        shared.go(Screen::Voyage);
    }
}

/// A change to the voyage that a panel has asked for.
pub type Step = Box<dyn FnOnce(&mut Voyage)>;

pub fn progress(voyage: &Voyage) -> String {
    match voyage.stage {
        Stage::Won => "won".into(),
        Stage::Lost => "lost".into(),
        _ => format!(
            "ship {} of {}",
            voyage.leg() + 1,
            voyage.chart.legs.len() + 1
        ),
    }
}
