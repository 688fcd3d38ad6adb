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
    /// For each goal of the level, this counts the consecutive rounds that it has been held or the combatants that have
    /// escaped by it. For a `Use` goal, it is 1 once the object has been used.
    pub held: SmallVec<[i32; 8]>,
    /// The sides whose teams had nobody left when goals were last judged.
    pub wiped_out: SideSet,
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "GoalSet::is_empty")]
    pub met: GoalSet,
    /// The teams of the combatants that have escaped since goals were last judged.
    #[serde(default)]
    pub escaping: SideSet,
    /// The sides that a house rule has declared to be winners.
    #[serde(default)]
    pub decreed: SideSet,
}

/// A goal, or a part of one, that can count now.
#[derive(Clone, Copy)]
pub struct OpenGoal {
    pub id: GoalId,
    pub side: SideId,
    pub goal: Goal,
    /// The goal's count in [`Standings::held`].
    pub held: i32,
}

impl Standings {
    pub fn fresh(level: &Level) -> Self {
        Self {
            held: level.goals().map(|_| 0).collect(),
            ..Self::default()
        }
    }

    /// A side cannot tell how another team's goals are going. It must assume that a side still survives, until the
    /// round in which that side would have won has passed. It does know how many rounds an area has been held, while it
    /// sees a member of the holding team in that area.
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
                Goal::Survive { rounds } if listed.part_of.is_none() && round <= rounds => {
                    round - 1
                }
                Goal::Hold { area, .. } if sees_team_in(listed.side, area) => self.held[id.index()],
                _ => 0,
            };
            part.met.set(id, false);
        }
        part
    }

    /// Whether a goal is neither met already nor waiting for an earlier part of a combined goal.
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
