//! Provides the ships that squads are measured on.

use std::num::NonZeroUsize;
use std::ops::{Add, Range};
use std::sync::Arc;

use crate::generate::{Mission, Ship, SideSetup};
use crate::lab::Study;
use crate::lab::statistics::Estimate;
use crate::level::{Level, Squad};
use crate::rules::DiceRoller;

/// Holds generated ships that cycle through every mission in which the teams have the same task.
pub struct Arena {
    ships: Vec<Ship>,
    seed: u64,
}

/// Counts the results of one squad's battles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Score {
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    pub fn rate(self) -> Estimate {
        Estimate::rate(self.wins, self.games())
    }

    pub fn reversed(self) -> Self {
        Self {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

impl Arena {
    const SHIPS: usize = 120;
    /// A bout has two battles from each end of the ship, so that neither the ship nor the order of
    /// the sides favours a squad.
    pub const GAMES_IN_A_BOUT: u64 = 4;

    pub fn new(seed: u64) -> Self {
        let mut dice = DiceRoller::new(seed);
        let missions = Mission::ALL
            .iter()
            .filter(|mission| mission.is_even())
            .cycle();
        Self {
            ships: missions
                .take(Self::SHIPS)
                .map(|&mission| Ship::unchecked(&mut dice, mission))
                .collect(),
            seed: dice.seed(),
        }
    }

    /// Plays bouts on the caller's thread, and returns the score of `squad`. A bout's number picks
    /// its ship and its dice.
    pub fn bouts(&self, squad: &Squad, rival: &Squad, numbers: Range<u64>) -> Score {
        let bout = |number| {
            self.game(number, 0, [squad, rival]) + self.game(number, 1, [rival, squad]).reversed()
        };
        numbers.map(bout).fold(Score::default(), Add::add)
    }

    fn game(&self, bout: u64, half: u64, squads: [&Squad; 2]) -> Score {
        const EACH_END: u64 = Arena::GAMES_IN_A_BOUT / 2;
        let ship = &self.ships[bout as usize % self.ships.len()];
        let parties = [0, 1].map(|team| SideSetup {
            name: &squads[team].name,
            team,
            squad: squads[team],
        });
        let (level, _) = Level::read(&ship.level(&parties, false));
        let first = self.seed + Self::GAMES_IN_A_BOUT * bout + EACH_END * half;
        let tally = Study::quick(
            Arc::new(level),
            first..first + EACH_END,
            NonZeroUsize::new(1),
        );
        Score {
            wins: tally.wins[0],
            losses: tally.wins[1],
            draws: tally.draws,
        }
    }
}
