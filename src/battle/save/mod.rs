//! Saves: a battle's state, with its own level, rules, dice and history.
//!
//! Pending steps are not stored, because their layout would then have to stay the same in every release. A save that is
//! made in the middle of an order holds the state from before that order, and loading it replays that order and its
//! answers. The same orders give the same events, so the battle arrives at the same question.

mod history;
mod player_setup;
pub mod validity;
mod version_1;
mod version_2;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::battle::events::{History, Mark};
use crate::battle::schedule::{Purpose, Schedule};
use crate::battle::snapshot::Snapshot;
use crate::battle::state::{BattleDice, State, View};
use crate::battle::world::{Battle, SetUp};
use crate::files;
use crate::files::{check_replaceable, write_atomically};
use crate::level::{Level, Node, Source};
use crate::sealed::FileError;
use crate::sealed::FileFormat;
use std::io::Read;

pub use self::player_setup::{Effort, PlayerSetup, Seat};

const VERSION: u64 = 3;
const FILE_FORMAT: FileFormat = FileFormat {
    key: "driftfire_save",
    version: VERSION,
};

pub struct Save {
    pub battle: Battle,
    pub table: PlayerSetup,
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
struct Contents<S, H> {
    /// The level as RON, with every value spelt out.
    level: String,
    table: PlayerSetup,
    state: S,
    history: H,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBattle {
    /// This is `None` if a question came before the battle's first action.
    between_orders: Option<StoredState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unfinished_order: Option<UnfinishedOrder>,
}

#[derive(Serialize, Deserialize)]
struct StoredState {
    state: State,
    dice: BattleDice,
}

#[derive(Serialize, Deserialize)]
struct UnfinishedOrder {
    /// The length of the history before the unfinished order.
    start: Mark,
    /// The dice as they are now, with any faces that have been entered by hand.
    dice: BattleDice,
}

impl StoredBattle {
    fn of(battle: &Battle) -> Self {
        let stored = |snapshot: &Snapshot| StoredState {
            state: snapshot.view.state.clone(),
            dice: snapshot.hidden.dice.clone(),
        };
        let now = battle.snapshot();
        if !battle.is_in_mid_order() {
            return Self {
                between_orders: Some(stored(&now)),
                unfinished_order: None,
            };
        }
        let start = now.order_start.as_deref();
        Self {
            between_orders: start.map(|(snapshot, _)| stored(snapshot)),
            unfinished_order: Some(UnfinishedOrder {
                start: start.map_or_else(Mark::default, |(_, mark)| mark.clone()),
                dice: now.hidden.dice,
            }),
        }
    }

    /// Rebuilds the battle. Returns `None` unless this level and this history could have led to it.
    fn resume(self, set_up: SetUp, history: History) -> Option<Battle> {
        let mut earlier = history.clone();
        if let Some(unfinished) = &self.unfinished_order {
            earlier.cut_to(&unfinished.start);
        }
        let already_given = earlier.steps.len();
        let mut battle = match self.between_orders {
            Some(StoredState { state, dice }) => {
                let view = validity::view_of(state, &set_up.opening)
                    .filter(|_| validity::could_be_dice(&dice))?;
                Battle::resume(set_up, &Snapshot::new(view, dice), earlier)
            }
            None if self.unfinished_order.is_none() => return None,
            None => {
                let mut battle = Battle::spawn(set_up);
                battle
                    .restart(history.full_seed(), &history.opening_dice)
                    .ok()?;
                battle
            }
        };
        if let Some(UnfinishedOrder { dice, .. }) = self.unfinished_order {
            for given in &history.steps[already_given..] {
                battle.enter_dice(&given.dice);
                battle.order(given.order).ok()?;
            }
            if battle.history().log(None) != history.log(None) {
                return None;
            }
            battle.set_dice(Some(dice).filter(validity::could_be_dice)?);
        }
        Some(battle)
    }
}

/// Whether some events, and the knowledge that they leave, fit the level of a view at its opening. A client checks what a
/// server tells it, because the code that shows a battle does not check its indices.
#[cfg(feature = "game")]
pub fn could_be_told(
    events: &[crate::battle::events::Entry],
    knowledge: &crate::battle::state::SideKnowledge,
    opening: &View,
) -> bool {
    validity::could_be_known(&knowledge.state, opening)
        && history::field_fits("", &serde_json::json!(events), opening.level())
}

impl Save {
    pub fn text(battle: &Battle, table: &PlayerSetup) -> String {
        let level = battle.level().spelt_out().inline();
        let contents = Contents {
            level,
            table: table.clone(),
            state: StoredBattle::of(battle),
            history: battle.history(),
        };
        FILE_FORMAT.close(&contents)
    }

    pub fn write(battle: &Battle, table: &PlayerSetup, path: &Path) -> Result<(), SaveError> {
        let text = Self::text(battle, table);
        let label = path.display().to_string();
        if text.len() > Source::MAX_SAVE_BYTES {
            return Err(SaveError::TooLarge(label));
        }
        Self::check_destination(path)?;
        write_atomically(path, &text).map_err(|error| SaveError::Unwritable(label, error))
    }

    /// Checks that a save may be written to a path. The path must be unused, or hold an empty file or another save.
    pub fn check_destination(path: &Path) -> Result<(), SaveError> {
        let label = path.display().to_string();
        check_replaceable(path).map_err(|error| SaveError::Unwritable(label.clone(), error))?;
        let is_empty = !files::open(path).is_ok_and(|mut file| file.read_exact(&mut [0]).is_ok());
        if is_empty || Source::read(path).is_ok_and(|old| FILE_FORMAT.is_on(&old.text)) {
            Ok(())
        } else {
            Err(SaveError::NotASave(label))
        }
    }

    pub fn read(source: &Source) -> Result<Self, SaveError> {
        Self::read_with(source, |_| {})
    }

    /// Reads a save, and gives its battle these [`SetUp::reactions`].
    pub(super) fn read_with(
        source: &Source,
        reactions: fn(&mut Schedule),
    ) -> Result<Self, SaveError> {
        let damaged = |cause| SaveError::Damaged(source.label.clone(), cause);
        let (version, line) = FILE_FORMAT
            .open(&source.text)
            .map_err(|broken| match broken {
                FileError::Damaged(cause) => damaged(cause),
                FileError::Newer(version) => SaveError::Newer(source.label.clone(), version),
            })?;
        let misfit = || damaged("its battle does not fit its level");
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
        let mut state = contents.state;
        if version == 1 {
            state = version_1::upgrade(state, &contents.history, opening.level())
                .map_err(unreadable)?;
        }
        if version <= 2 {
            state = version_2::upgrade(&state, &opening.state).ok_or_else(misfit)?;
        }
        let stored = serde_json::from_value::<StoredBattle>(state)
            .ok()
            .filter(|_| history::fits(&contents.history, opening.level()));
        let set_up = SetUp {
            reactions,
            ..SetUp::new(opening, Purpose::Play)
        };
        Ok(Self {
            battle: stored
                .and_then(|stored| stored.resume(set_up, contents.history))
                .ok_or_else(misfit)?,
            table: contents.table,
        })
    }
}
