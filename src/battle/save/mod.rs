//! Saves: a snapshot with its own level, rules, generator and history.

mod history;
mod table;
mod version_1;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::table::{Effort, Seat, Table};
use super::{Battle, History, Snapshot, View};
use crate::files::{check_replaceable, write_atomically};
use crate::level::{Level, Node, Source};
use crate::sealed::{Broken, Seal};

const VERSION: u64 = 2;
const SEAL: Seal = Seal {
    key: "driftfire_save",
    version: VERSION,
};

pub struct Save {
    pub battle: Battle,
    pub table: Table,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0} is a damaged save: {1}")]
    Damaged(String, &'static str),
    #[error(
        "{0} is a version {1} save, which needs a newer Driftfire; this one reads up to version {VERSION}"
    )]
    Newer(String, u64),
    #[error("cannot save to {0}: the battle is past the limit of 64 MiB for a save")]
    TooLarge(String),
    #[error(
        "cannot save to {0}: it is a level or some other file, and a save replaces only a save"
    )]
    NotASave(String),
    #[error("cannot save to {0}: {1}")]
    Unwritable(String, std::io::Error),
}

#[derive(Serialize, Deserialize)]
struct Contents<State, H> {
    /// RON, with every value spelt out.
    level: String,
    table: Table,
    state: State,
    history: H,
}

impl Save {
    pub fn text(battle: &Battle, table: &Table) -> String {
        let level = battle.level().spelt_out().inline();
        let contents = Contents {
            level,
            table: table.clone(),
            state: battle.snapshot().saved(),
            history: battle.history(),
        };
        SEAL.close(&contents)
    }

    pub fn write(battle: &Battle, table: &Table, path: &Path) -> Result<(), SaveError> {
        let text = Self::text(battle, table);
        let label = path.display().to_string();
        if text.len() > Source::MAX_SAVE_BYTES {
            return Err(SaveError::TooLarge(label));
        }
        Self::check_destination(path)?;
        write_atomically(path, &text).map_err(|error| SaveError::Unwritable(label, error))
    }

    /// A save may take the place of nothing, of an empty file, or of another save.
    pub fn check_destination(path: &Path) -> Result<(), SaveError> {
        let label = path.display().to_string();
        check_replaceable(path).map_err(|error| SaveError::Unwritable(label.clone(), error))?;
        let is_empty = !path.metadata().is_ok_and(|file| file.len() > 0);
        if is_empty || Source::read(path).is_ok_and(|old| SEAL.is_on(&old.text)) {
            Ok(())
        } else {
            Err(SaveError::NotASave(label))
        }
    }

    pub fn read(source: &Source) -> Result<Self, SaveError> {
        let damaged = |cause| SaveError::Damaged(source.label.clone(), cause);
        let (version, line) = SEAL.open(&source.text).map_err(|broken| match broken {
            Broken::Damaged(cause) => damaged(cause),
            Broken::Newer(version) => SaveError::Newer(source.label.clone(), version),
        })?;
        let unreadable = |_| damaged("its battle cannot be read");
        let contents: Contents<serde_json::Value, History> =
            serde_json::from_str(line).map_err(unreadable)?;
        let level = Node::parse(&contents.level)
            .ok()
            .map(|document| Level::read_spelt_out(&document));
        let (level, _) = level
            .filter(|(_, problems)| problems.is_empty())
            .ok_or_else(|| damaged("its level cannot be read"))?;
        let opening = View::opening(Arc::new(level));
        let saved = match version {
            1 => version_1::upgrade(contents.state, &contents.history, &opening),
            _ => serde_json::from_value(contents.state),
        };
        let snapshot = Snapshot::load(&saved.map_err(unreadable)?, &opening);
        let snapshot = snapshot.filter(|_| history::fits(&contents.history, opening.level()));
        let snapshot = snapshot.ok_or_else(|| damaged("its battle does not fit its level"))?;
        Ok(Self {
            battle: Battle::resume(opening, &snapshot, contents.history),
            table: contents.table,
        })
    }
}
