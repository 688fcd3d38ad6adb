//! Keeps the battle in progress in the player's data folder.

use std::thread::JoinHandle;

use crate::battle::Save;
use crate::game::desk::Desk;
use crate::game::folders::store;
use crate::game::play::Session;
use crate::level::Source;

pub struct Autosave {
    /// How many orders had been given when it was last written, or when the battle was opened.
    steps: usize,
    /// Whether the file is this battle's yet, rather than an earlier one's.
    claimed: bool,
    writing: Option<JoinHandle<Result<(), String>>>,
    /// A failure is reported once, not at every order.
    failed: bool,
}

impl Autosave {
    pub fn new(session: &Session) -> Self {
        Self { steps: session.battle.history().steps.len(), claimed: false, writing: None, failed: false }
    }

    /// Starts a write if the battle has moved on. The disk is waited for on another thread.
    pub fn keep(&mut self, session: &Session, desk: &mut Desk) {
        let steps = session.battle.history().steps.len();
        if steps == self.steps {
            return;
        }
        self.finish(desk);
        let (text, path) = (Save::text(&session.battle, &session.table), desk.folders.autosave());
        let (claims, over) =
            (!std::mem::replace(&mut self.claimed, true), session.battle.outcome().is_some());
        self.steps = steps;
        self.writing = Some(std::thread::spawn(move || {
            if text.len() > Source::MAX_SAVE_BYTES {
                return Err(
                    "This battle is past the limit of 64 MiB for a save, so the autosave stops here.".into(),
                );
            }
            let failed = |error| format!("Cannot move {}: {error}", path.display());
            // Starting a battle does not cost the player the one that was left unfinished.
            if claims && let Ok(earlier) = std::fs::read_to_string(&path) {
                store(&path.with_file_name("autosave-previous.save"), &earlier)?;
            }
            store(&path, &text)?;
            if over {
                std::fs::rename(&path, path.with_file_name("last-battle.save")).map_err(failed)
            } else {
                Ok(())
            }
        }));
    }

    /// Waits for a write that is under way.
    pub fn finish(&mut self, desk: &mut Desk) {
        if let Some(Ok(Err(error))) = self.writing.take().map(JoinHandle::join)
            && !std::mem::replace(&mut self.failed, true)
        {
            desk.tell(error);
        }
    }
}
