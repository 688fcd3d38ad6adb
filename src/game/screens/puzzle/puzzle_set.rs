//! The two built-in sets of puzzles: the tutorial's lessons and the trick shots.

use std::sync::{Arc, LazyLock};

use strum::{EnumIter, IntoEnumIterator};

use crate::battle::PlayerSetup;
use crate::game::screens::start::{GameMode, PendingBattle};
use crate::game::shared::Shared;
use crate::grid::Square;
use crate::level::{Level, Source};

/// The square that each lesson's briefing calls "the flag", by the lesson's id.
const FLAGS: &[(&str, Square)] = &[
    ("line_it_up", Square::new(5, 4)),
    ("mind_your_friends", Square::new(5, 5)),
    ("keep_moving", Square::new(5, 3)),
];

#[derive(Clone, Copy, Debug, PartialEq, EnumIter)]
pub enum PuzzleSet {
    Tutorial,
    TrickShots,
}

pub struct Entry {
    id: String,
    pub level: Arc<Level>,
}

/// Where a puzzle comes in its set.
#[derive(Clone, Copy)]
pub struct PuzzlePosition {
    pub puzzle_set: PuzzleSet,
    index: usize,
    pub flag: Option<Square>,
}

fn load(sources: impl Iterator<Item = Source>) -> Vec<Entry> {
    let entry = |source: Source| Entry {
        level: Arc::new(
            source
                .load(&[])
                .expect("a test plays every built-in puzzle"),
        ),
        id: source.label,
    };
    sources.map(entry).collect()
}

impl PuzzleSet {
    pub fn entries(self) -> &'static [Entry] {
        static LESSONS: LazyLock<Vec<Entry>> = LazyLock::new(|| load(Source::lessons()));
        static TRICK_SHOTS: LazyLock<Vec<Entry>> = LazyLock::new(|| load(Source::trick_shots()));
        match self {
            Self::Tutorial => &LESSONS,
            Self::TrickShots => &TRICK_SHOTS,
        }
    }

    fn place(self, index: usize) -> Option<PuzzlePosition> {
        let id = &self.entries().get(index)?.id;
        let flag = FLAGS
            .iter()
            .find(|(lesson, _)| self == Self::Tutorial && lesson == id);
        Some(PuzzlePosition {
            puzzle_set: self,
            index,
            flag: flag.map(|&(_, square)| square),
        })
    }

    pub fn start(self, shared: &mut Shared) {
        start(shared, self.entries()[0].level.clone());
    }
}

pub fn start(shared: &mut Shared, level: Arc<Level>) {
    let pending = PendingBattle {
        table: PlayerSetup::solo(&level),
        level,
        seed: 0,
        game_mode: GameMode::Single,
    };
    pending.launch(shared);
}

impl PuzzlePosition {
    /// Finds a level among the built-in puzzles. Returns `None` if it is not one of them, or has been changed.
    pub fn of(level: &Level) -> Option<Self> {
        let is_it = |entry: &Entry| {
            entry.level.header.name == level.header.name
                && entry.level.fingerprint() == level.fingerprint()
        };
        PuzzleSet::iter()
            .find_map(|puzzle_set| puzzle_set.place(puzzle_set.entries().iter().position(is_it)?))
    }

    pub fn next(self) -> Option<Self> {
        self.puzzle_set.place(self.index + 1)
    }

    pub fn start(self, shared: &mut Shared) {
        start(shared, self.puzzle_set.entries()[self.index].level.clone());
    }

    /// Words the position, as in "Lesson 2 of 8".
    pub fn in_words(self) -> String {
        let noun = match self.puzzle_set {
            PuzzleSet::Tutorial => "Lesson",
            PuzzleSet::TrickShots => "Trick shot",
        };
        format!(
            "{noun} {} of {}",
            self.index + 1,
            self.puzzle_set.entries().len()
        )
    }
}
