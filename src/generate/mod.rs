//! Generates a ship from a seed, as an ordinary level.
//!
//! A [`Ship`] is built in passes. `floor_plan` lays out its rooms, `hull` and `openings` build its
//! walls, `furniture` fills it, and `spawn_area` and `mission` decide where the sides start and
//! what they must do. Only the first team's part is built, and `symmetry` copies it for the others.
//! `check` plays each ship in turn and keeps the first fair one. The seed determines all of this.

mod berths;
mod check;
mod deck;
mod draft;
mod furniture;
mod handicap;
mod hull;
mod lore;
mod mission;
mod openings;
mod plan;
mod ship;
mod symmetry;
#[cfg(test)]
mod tests;

pub use self::check::Standard;
#[cfg(feature = "game")]
pub use self::check::{Approved, NoFairShip};
#[cfg(feature = "game")]
pub use self::draft::{Draft, Generated, Specification};
pub use self::lore::ship_name;
pub use self::mission::Mission;
pub use self::ship::{Party, Ship};
use crate::level::{Squad, Theme};
use crate::rules::field::choice;

choice!(Size {
    Small,
    Medium,
    Large
});

/// Describes the ship to generate. The seed chooses any option that is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub seed: u64,
    pub size: Size,
    pub theme: Option<Theme>,
    pub mission: Option<Mission>,
    pub name: Option<String>,
    /// The sides must form at least two teams.
    pub sides: Vec<SideOptions>,
    /// The squad that the seed chooses is scaled to these points. The fairness test uses that squad too.
    pub points: i32,
    pub fog: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SideOptions {
    /// A side without a name takes the name of its squad, or else of its colour.
    pub name: Option<String>,
    /// Sides with the same team number are allies.
    pub team: u8,
    pub squad: Option<Squad>,
}

impl Options {
    pub const MAX_SIDES: usize = 4;

    pub fn usual(seed: u64) -> Self {
        Self {
            seed,
            size: Size::Medium,
            theme: None,
            mission: None,
            name: None,
            sides: [1, 2].map(SideOptions::of_team).into(),
            points: Squad::USUAL_POINTS,
            fog: false,
        }
    }
}

impl SideOptions {
    pub fn of_team(team: u8) -> Self {
        Self {
            name: None,
            team,
            squad: None,
        }
    }
}
