//! Defines the sides of a level and the alliances between them.

use super::goal::Goal;
use super::side_id::{MAX_SIDES, SideId, SideSet};
use crate::grid::Area;
use crate::level::document::MAX_NAME;
use crate::rules::field::{Kind, described};

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub name: String,
    /// Meeting any one of these goals wins. The parts of combined goals are in the level's list.
    pub goals: Vec<Goal>,
    pub allegiance: Allegiance,
    pub deployment: Option<Area>,
}

described!(
    /// The plain fields of a side.
    Allegiance {
        "" {
            team: Option<String> = None, Kind::Text(MAX_NAME), "", "Sides of one team are friends, share sight and win together.";
            neutral: bool = false, Kind::Flag, "", "The computer plays it. It cannot win, and need not be put out.";
        }
    }
);

/// Caches the alliances that follow from each side's allegiance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Teams {
    /// Holds the allies of each side. Every side is its own ally.
    pub(super) friends: [SideSet; MAX_SIDES],
    /// Holds the sides that are not neutral.
    pub(super) contenders: SideSet,
}

impl Teams {
    pub fn new(sides: &[Side]) -> Self {
        let all = || (0..).map(SideId).zip(sides);
        let mut teams = Self::default();
        for (id, side) in all() {
            let team = &side.allegiance.team;
            let friends = all().filter(|(other, it)| {
                *other == id || (team.is_some() && it.allegiance.team == *team)
            });
            teams.friends[id.index()] = friends.map(|(other, _)| other).collect();
            teams.contenders.set(id, !side.allegiance.neutral);
        }
        teams
    }

    pub fn has_rivals(&self) -> bool {
        self.contenders
            .iter()
            .any(|side| !(self.contenders - self.friends[side.index()]).is_empty())
    }
}
