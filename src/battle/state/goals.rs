//! How far each goal has got.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::observer::Observer;
use crate::battle::model::{GoalSet, Outcome};
use crate::grid::Area;
use crate::level::{Goal, GoalId, Level, SideId, SideSet};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// For each goal of the level: the rounds running that it has been held, or how many have escaped or used it.
    pub held: SmallVec<[i32; 8]>,
    /// The sides whose teams had nobody left when goals were last judged.
    pub wiped_out: SideSet,
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "GoalSet::is_empty")]
    pub met: GoalSet,
    /// The sides of those who have escaped since goals were last judged.
    #[serde(default)]
    pub escaping: SideSet,
    /// The sides that a house rule has said win.
    #[serde(default)]
    pub decreed: SideSet,
}

/// A goal, or a part of one, that can count now.
#[derive(Clone, Copy)]
pub struct OpenGoal {
    pub id: GoalId,
    pub side: SideId,
    pub goal: Goal,
    /// As [`View::held`].
    pub held: i32,
}

impl Standings {
    pub fn fresh(level: &Level) -> Self {
        Self {
            held: level.goals().map(|_| 0).collect(),
            ..Self::default()
        }
    }

    /// A side cannot tell how another team's goals are going, and must suppose that every side still survives.
    /// It does know a count of rounds held, for as long as it sees one of the holding side's team in the area.
    pub fn known_part(
        &self,
        observer: &Observer,
        round: i32,
        sees_team_in: impl Fn(SideId, Area) -> bool,
    ) -> Self {
        let level = observer.level;
        let team = level.team(observer.side);
        let mut part = Self {
            wiped_out: self.wiped_out & team,
            escaping: self.escaping & team,
            decreed: SideSet::default(),
            ..self.clone()
        };
        let all = level.goal_ids().zip(&level.all_goals);
        for (id, listed) in all.filter(|(_, listed)| !team.contains(listed.side)) {
            part.held[id.index()] = match listed.goal {
                Goal::Survive { .. } if listed.part_of.is_none() => round - 1,
                Goal::Hold { area, .. } if sees_team_in(listed.side, area) => self.held[id.index()],
                _ => 0,
            };
            part.met.set(id, false);
        }
        part
    }

    /// Whether a goal is neither met nor waiting for an earlier part of its mission.
    pub fn can_count(&self, level: &Level, id: GoalId) -> bool {
        let has_its_turn = |whole: GoalId| match level.goal(whole).goal {
            Goal::InOrder(parts) => parts.ids().find(|&part| !self.met.contains(part)) == Some(id),
            _ => true,
        };
        !self.met.contains(id)
            && level
                .goal(id)
                .part_of
                .is_none_or(|whole| has_its_turn(whole) && self.can_count(level, whole))
    }
}
