//! Keeps each unfinished battle in a file of its own in the player's data folder.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::battle::Battle;
use crate::files;
use crate::game::folders::{Folders, file_name, listing};
use crate::game::play::{LocalBattle, Session};
use crate::game::save_file::{PendingExit, SaveFile, SaveKind, Saving};
use crate::game::shared::Shared;
use crate::host::LocalHost;
use crate::level::Source;

const PREFIX: &str = "autosave";

pub fn is_autosave(folders: &Folders, path: &Path) -> bool {
    let name = file_name(path);
    let is_in_saves =
        || files::canonical(path).ok() == files::canonical(&folders.saves().join(&name)).ok();
    name.starts_with(PREFIX) && name.ends_with(".save") && files::is_file(path) && is_in_saves()
}

/// Returns the unfinished battle that was played last.
pub fn latest(folders: &Folders) -> Option<PathBuf> {
    let autosaves = listing(&folders.saves())
        .into_iter()
        .filter(|path| is_autosave(folders, path));
    autosaves.max_by_key(|path| files::modified(path))
}

#[derive(Resource)]
pub struct Autosave {
    /// How many orders had been given when the file was last written, or when the battle was opened.
    steps: usize,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        save_when_idle
            .run_if(resource_exists::<Autosave>)
            .in_set(Saving),
    );
}

/// Starts autosaving. If the battle was opened from an autosave, it carries on in that file.
pub fn begin(world: &mut World, battle: &Battle, opened_from: Option<&Path>) {
    let folders = world.resource::<Folders>();
    let stem = format!("{PREFIX}-{}", battle.level().header.name);
    let mut file = SaveFile::new(SaveKind::Battle, folders.saves(), stem);
    if let Some(path) = opened_from.filter(|path| is_autosave(folders, path))
        && let Ok(source) = Source::read(path)
    {
        file = file.continuing(path, &source.text);
    }
    world.insert_resource(file);
    world.insert_resource(Autosave {
        steps: battle.history().steps.len(),
    });
}

/// Saves one last time, and stops autosaving.
pub fn end(world: &mut World) {
    if world.contains_resource::<Autosave>() {
        let save = |mut autosave: ResMut<Autosave>,
                    mut file: ResMut<SaveFile>,
                    host: Res<LocalBattle>,
                    mut shared: Shared| {
            autosave.keep(&mut file, &host, &mut shared);
            file.wait(&mut shared);
        };
        world.run_system_cached(save).expect("its resources exist");
        world.remove_resource::<Autosave>();
        world.remove_resource::<SaveFile>();
    }
}

/// Saves whenever the battle waits for a person, or the player is leaving.
fn save_when_idle(
    mut autosave: ResMut<Autosave>,
    mut file: ResMut<SaveFile>,
    session: Res<Session>,
    host: Res<LocalBattle>,
    leaving: Option<Res<PendingExit>>,
    mut shared: Shared,
) {
    if session.is_at_rest() || leaving.is_some() {
        autosave.keep(&mut file, &host, &mut shared);
    }
}

impl Autosave {
    /// Starts a write if the battle has moved on.
    fn keep(&mut self, file: &mut SaveFile, host: &LocalHost, shared: &mut Shared) {
        let steps = host.order_count();
        if std::mem::replace(&mut self.steps, steps) == steps {
            return;
        }
        let text = host.save_text();
        if host.battle().outcome().is_some() {
            let path = shared.folders.saves().join("last-battle.save");
            file.write_final(shared, text, path);
        } else {
            file.write(shared, text);
        }
    }
}
