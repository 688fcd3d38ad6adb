//! Generated ships: an ordinary level from a seed.
//!
//! A [`Ship`] is drawn in passes: `plan` lays out its rooms, `hull` and `openings` build its walls, `furniture`
//! fills it, and `berths` and `mission` say where sides start and what they want. Only one team's part is drawn,
//! and `symmetry` gives the others the same. `check` plays each ship that is drawn, and keeps the first that is
//! fair. All of it follows from the seed.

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

/// What is left as `None` is chosen by the seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub seed: u64,
    pub size: Size,
    pub theme: Option<Theme>,
    pub mission: Option<Mission>,
    pub name: Option<String>,
    /// Of at least two teams.
    pub sides: Vec<SideOptions>,
    /// For the squad that the seed chooses, which the ship is also checked with.
    pub points: i32,
    pub fog: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SideOptions {
    /// With none, it takes its squad's, or else its colour's.
    pub name: Option<String>,
    /// Sides with the same number are friends.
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
