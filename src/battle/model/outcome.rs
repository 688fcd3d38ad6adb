//! How a battle ends.

use serde::{Deserialize, Serialize};

use crate::level::{Goal, Level, SideId, SideSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Outcome {
    Won {
        /// The side that met the goal or, if there was no goal, the first side of the winning team.
        side: SideId,
        how: Victory,
    },
    OutOfTime,
    AllFell,
    /// Two teams won at once.
    DeadHeat,
}

impl Outcome {
    pub fn winner(self) -> Option<SideId> {
        if let Self::Won { side, .. } = self {
            Some(side)
        } else {
            None
        }
    }

    /// Returns every side of the winning team.
    pub fn winners(self, level: &Level) -> SideSet {
        self.winner()
            .map_or(SideSet::default(), |side| level.team(side))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Victory {
    LastStanding,
    Kill,
    Reach,
    Hold,
    Survive,
    Use,
    Destroy,
    Escape,
    All,
    InOrder,
    HouseRule,
}

impl Victory {
    pub fn by(goal: Goal) -> Self {
        match goal {
            Goal::Kill(_) => Self::Kill,
            Goal::Reach(_) => Self::Reach,
            Goal::Hold { .. } => Self::Hold,
            Goal::Survive { .. } => Self::Survive,
            Goal::Use(_) => Self::Use,
            Goal::Destroy(_) => Self::Destroy,
            Goal::Escape { .. } => Self::Escape,
            Goal::All(_) => Self::All,
            Goal::InOrder(_) => Self::InOrder,
        }
    }
}
