//! Who is playing a battle. This is not part of the battle's state.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[cfg(feature = "game")]
use crate::level::{Level, SideId, SideSet};

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Person,
    Recruit,
    Tactical,
    Expert,
    Rush,
    Random,
}

impl Seat {
    pub const COMPUTERS: [Self; 5] = [
        Self::Recruit,
        Self::Tactical,
        Self::Expert,
        Self::Rush,
        Self::Random,
    ];

    /// Returns the name that `--ai` uses.
    pub fn name(self) -> &'static str {
        ["person", "recruit", "tactical", "expert", "rush", "random"][self as usize]
    }
}

/// The playouts that `expert` spends on a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Effort(u32);

#[derive(Debug, thiserror::Error)]
#[error("the effort is a whole number from 1 to {}", Effort::MAX)]
pub struct BadEffort;

impl Effort {
    pub const MAX: u32 = 100_000;
    /// Roughly the lowest effort at which `expert` is clearly better than `tactical`.
    pub const MODEST: Self = Self(200);

    pub fn playouts(self) -> u32 {
        self.0
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self(1000)
    }
}

impl TryFrom<u32> for Effort {
    type Error = BadEffort;

    fn try_from(playouts: u32) -> Result<Self, BadEffort> {
        let is_allowed = (1..=Self::MAX).contains(&playouts);
        is_allowed.then_some(Self(playouts)).ok_or(BadEffort)
    }
}

impl FromStr for Effort {
    type Err = BadEffort;

    fn from_str(text: &str) -> Result<Self, BadEffort> {
        text.parse::<u32>().map_err(|_| BadEffort)?.try_into()
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerSetup {
    /// Who plays each side. In the window, a person plays any side that has no entry.
    pub seats: Vec<Seat>,
    #[serde(default)]
    pub effort: Effort,
    pub any_undo: bool,
}

#[cfg(feature = "game")]
impl PlayerSetup {
    /// Gives the first side that can win to a person, and the rest to the computer.
    pub fn solo(level: &Level) -> Self {
        let first = level.contenders().iter().next();
        let seat = |side| {
            if Some(side) == first {
                Seat::Person
            } else {
                Seat::Tactical
            }
        };
        Self {
            seats: level.side_ids().map(seat).collect(),
            ..Self::default()
        }
    }

    /// Returns the sides that people play. A person never plays a neutral side.
    pub fn people(&self, level: &Level) -> SideSet {
        let is_persons = |side: &SideId| {
            self.seats
                .get(side.index())
                .is_none_or(|&seat| seat == Seat::Person)
        };
        level.contenders().iter().filter(is_persons).collect()
    }

    /// Whether to play with squad turns. Without them, people who play against one another under fog would change seats
    /// at nearly every action.
    pub fn wants_squad_turns(&self, level: &Level, fog: bool) -> bool {
        level.rules.squad_turns || (fog && self.has_rival_people(level))
    }

    /// Whether people play against one another, and so have secrets under fog.
    pub fn has_rival_people(&self, level: &Level) -> bool {
        let people = self.people(level);
        people
            .iter()
            .any(|side| !(people & level.rivals(side)).is_empty())
    }
}
