//! Defines the goals by which a side can win.

use serde::{Deserialize, Serialize};

use super::combatant::CombatantId;
use super::object::ObjectId;
use super::side_id::SideId;
use crate::grid::Area;

#[derive(Clone, Copy, Debug, PartialEq, strum::VariantNames)]
pub enum Goal {
    Kill(CombatantId),
    Reach(Area),
    Hold { area: Area, rounds: i32 },
    Survive { rounds: i32 },
    Use(ObjectId),
    Destroy(ObjectId),
    Escape { area: Area, count: i32 },
    All(GoalParts),
    InOrder(GoalParts),
}

/// Indexes the level's list of goals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalId(pub u16);

impl GoalId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Refers to the parts of a combined goal, which are consecutive in the level's list of goals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GoalParts {
    first: u16,
    count: u16,
}

impl GoalParts {
    pub fn new(first: usize, count: usize) -> Self {
        Self {
            first: first as u16,
            count: count as u16,
        }
    }

    pub fn ids(self) -> impl ExactSizeIterator<Item = GoalId> + Clone {
        (self.first..self.first + self.count).map(GoalId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListedGoal {
    pub side: SideId,
    pub goal: Goal,
    /// Names the combined goal that contains this one. A top-level goal, which wins the battle, has
    /// `None`.
    pub part_of: Option<GoalId>,
}

impl ListedGoal {
    /// Returns whether this is a top-level goal that is not staged, and so counts throughout the
    /// battle.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.part_of.is_none() && !self.goal.is_staged()
    }
}

impl Goal {
    pub fn area(self) -> Option<Area> {
        match self {
            Self::Reach(area) | Self::Hold { area, .. } | Self::Escape { area, .. } => Some(area),
            _ => None,
        }
    }

    pub fn parts(self) -> Option<GoalParts> {
        match self {
            Self::All(parts) | Self::InOrder(parts) => Some(parts),
            _ => None,
        }
    }

    /// Returns whether the goal can be met, or make progress, in the middle of an action.
    pub fn is_staged(self) -> bool {
        !matches!(
            self,
            Self::Kill(_) | Self::Reach(_) | Self::Hold { .. } | Self::Survive { .. }
        )
    }
}
