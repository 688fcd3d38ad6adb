//! What the player has won against the computer, and how hard that was.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::folders::{Folders, store};
use super::play::Session;
use crate::battle::Seat;
use crate::files;
use crate::level::Source;
use crate::voyage::Difficulty;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Victories {
    version: u32,
    /// The strongest computer player that has been beaten on each level, by the level's name.
    #[serde(default)]
    pub levels: BTreeMap<String, Seat>,
    /// The hardest difficulty at which each voyage has been won, by the voyage's name.
    #[serde(default)]
    pub voyages: BTreeMap<String, Difficulty>,
    /// The names of the trick shots that have been solved.
    #[serde(default)]
    pub trick_shots: BTreeSet<String>,
}

impl Default for Victories {
    fn default() -> Self {
        Self {
            version: VERSION,
            levels: BTreeMap::new(),
            voyages: BTreeMap::new(),
            trick_shots: BTreeSet::new(),
        }
    }
}

fn strength(seat: Seat) -> usize {
    match seat {
        Seat::Person => 0,
        Seat::Random => 1,
        Seat::Rush => 2,
        Seat::Recruit => 3,
        Seat::Tactical => 4,
        Seat::Expert => 5,
    }
}

impl Victories {
    /// Reads the file. The error is worded for the player.
    pub fn read(folders: &Folders) -> Result<Self, String> {
        let path = folders.victories();
        if !files::exists(&path) {
            return Ok(Self::default());
        }
        let source = Source::read(&path).map_err(|error| error.to_string())?;
        let fault = match ron::from_str::<Self>(&source.text) {
            Ok(victories) if victories.version <= VERSION => return Ok(victories),
            Ok(_) => "it needs a newer Driftfire".into(),
            Err(error) => error.to_string(),
        };
        Err(format!(
            "{} cannot be read, so wins are not being marked: {fault}",
            path.display()
        ))
    }

    /// Changes the file. If it cannot be read, it is left as it is.
    fn change(folders: &Folders, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let mut victories = Self::read(folders)?;
        victories.version = VERSION;
        change(&mut victories);
        let text =
            ron::ser::to_string_pretty(&victories, Default::default()).expect("it is plain data");
        store(&folders.victories(), &text)
    }

    /// Records a win. Only a fair win of people over the computer counts, and it counts as a win over the weakest
    /// computer player in the battle.
    pub fn mark_battle(folders: &Folders, session: &Session) -> Result<(), String> {
        let level = session.level();
        let person = session.table().people(level).iter().next();
        let rivals = person
            .into_iter()
            .flat_map(|side| level.rivals(side).iter());
        let weakest = rivals
            .map(|side| session.seat(side))
            .min_by_key(|&seat| strength(seat));
        let Some(beaten) = weakest
            .filter(|&seat| seat != Seat::Person && session.is_won() && !session.table().any_undo)
        else {
            return Ok(());
        };
        Self::change(folders, |victories| {
            let best = victories
                .levels
                .entry(level.header.name.clone())
                .or_insert(beaten);
            *best = std::cmp::max_by_key(*best, beaten, |&seat| strength(seat));
        })
    }

    pub fn mark_trick_shot(folders: &Folders, name: &str) -> Result<(), String> {
        Self::change(folders, |victories| {
            _ = victories.trick_shots.insert(name.into())
        })
    }

    pub fn mark_voyage(
        folders: &Folders,
        name: &str,
        difficulty: Difficulty,
    ) -> Result<(), String> {
        Self::change(folders, |victories| {
            let best = victories.voyages.entry(name.into()).or_insert(difficulty);
            *best = std::cmp::max_by_key(*best, difficulty, |&it| it as usize);
        })
    }
}
