//! The voyage that is being played, and its file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};

use crate::battle::Save;
use crate::game::folders::{Folders, listing, modified, store, unused_path};
use crate::game::frame::Phase;
use crate::game::play::Session;
use crate::game::screens::contest::Contest;
use crate::game::screens::{Dialog, Screen};
use crate::game::shared::Shared;
use crate::voyage::{Stage, Voyage};

pub const EXTENSION: &str = "voyage";

#[derive(Resource)]
pub struct Logbook {
    voyage: Voyage,
    pub path: PathBuf,
    /// Changes with every step.
    pub revision: u64,
    /// How many orders the stored battle has had.
    orders: Option<usize>,
    writing: Option<Task<Result<(), String>>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        keep_battle
            .run_if(in_state(Screen::Battle))
            .in_set(Phase::Store),
    );
}

/// The newest first.
pub fn stored(folders: &Folders) -> Vec<PathBuf> {
    let mut paths = listing(&folders.saves());
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|found| found == EXTENSION));
    paths.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
    paths
}

impl Logbook {
    pub fn begin(voyage: Voyage, shared: &mut Shared) {
        let path = unused_path(&shared.folders.saves(), &voyage.name, EXTENSION);
        if shared.report(store(&path, &voyage.text())).is_some() {
            Self::resume(voyage, &path, shared);
        }
    }

    pub fn resume(voyage: Voyage, path: &Path, shared: &mut Shared) {
        shared.commands.insert_resource(Self {
            voyage,
            path: path.into(),
            revision: 0,
            orders: None,
            writing: None,
        });
        shared.go(Dialog::None);
        shared.go(Screen::Voyage);
    }

    pub fn voyage(&self) -> &Voyage {
        &self.voyage
    }

    /// The only way to change the voyage, so that every step is saved.
    pub fn step(&mut self, shared: &mut Shared, step: impl FnOnce(&mut Voyage)) {
        self.start_step(shared, step);
        self.finish(shared);
        self.orders = None;
        shared.egui.request_repaint();
    }

    /// The disk is waited for on another thread.
    fn start_step(&mut self, shared: &mut Shared, step: impl FnOnce(&mut Voyage)) {
        self.finish(shared);
        step(&mut self.voyage);
        self.revision += 1;
        let path = self.path.clone();
        let text = self.voyage.text();
        self.writing = Some(IoTaskPool::get().spawn(async move { store(&path, &text) }));
    }

    fn finish(&mut self, shared: &mut Shared) {
        if let Some(written) = self.writing.take().map(block_on) {
            shared.report(written);
        }
    }

    fn keep(&mut self, session: &Session, lane: usize, shared: &mut Shared) {
        let orders = session.battle.history().steps.len();
        if self.orders.replace(orders) != Some(orders) {
            let save = Some(Save::text(&session.battle, &session.table));
            self.start_step(shared, |voyage| voyage.stage = Stage::Aboard { lane, save });
        }
    }
}

/// Whenever the battle waits for a person, or the window is closing.
fn keep_battle(
    logbook: Option<ResMut<Logbook>>,
    session: Res<Session>,
    contest: Res<Contest>,
    mut shared: Shared,
) {
    if let (Some(mut logbook), Contest::Voyage { lane }) = (logbook, *contest) {
        if session.is_at_rest() || shared.input.close_requested {
            logbook.keep(&session, lane, &mut shared);
        }
        if shared.input.close_requested {
            logbook.finish(&mut shared);
        }
    }
}

/// As the battle leaves the screen.
pub fn flush(
    logbook: Option<ResMut<Logbook>>,
    session: Res<Session>,
    contest: Res<Contest>,
    mut shared: Shared,
) {
    if let (Some(mut logbook), Contest::Voyage { lane }) = (logbook, *contest) {
        logbook.keep(&session, lane, &mut shared);
        logbook.finish(&mut shared);
    }
}

/// Gives up the battle on screen.
pub fn retreat(
    mut logbook: ResMut<Logbook>,
    session: Res<Session>,
    mut contest: ResMut<Contest>,
    mut shared: Shared,
) {
    if let Contest::Voyage { lane } = std::mem::replace(&mut *contest, Contest::Single) {
        logbook.step(&mut shared, |voyage| {
            voyage.board(lane);
            voyage.debrief(&session.battle);
        });
        shared.go(Screen::Voyage);
    }
}
