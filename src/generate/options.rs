//! Defines the options that a ship is generated from.

use super::floor_plan::Size;
use super::mission::Mission;
use crate::level::{Squad, Theme};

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
