//! Tracks how much time a side has left.

use super::weights::PATIENT_ROUNDS;
use crate::battle::actions_in;
use crate::battle::queries::initiative;
use crate::battle::{CombatantState, View};
use crate::level::{Goal, Level, ListedGoal, SideId};

#[derive(Clone, Copy)]
pub struct Deadline {
    /// This is the last round before a draw, or before another side wins by surviving.
    last_round: i32,
    /// Whether the side wins by that round merely by surviving.
    is_on_our_side: bool,
}

impl Deadline {
    pub fn new(level: &Level, our_side: SideId) -> Self {
        let mut theirs = level.header.round_limit + 1;
        let mut ours = i32::MAX;
        for &ListedGoal { side, goal, .. } in level
            .all_goals
            .iter()
            .filter(|listed| listed.part_of.is_none())
        {
            match goal {
                Goal::Survive { rounds } if level.are_friends(side, our_side) => {
                    ours = ours.min(rounds)
                }
                Goal::Survive { rounds } => theirs = theirs.min(rounds),
                _ => {}
            }
        }
        Self {
            last_round: theirs.min(level.header.round_limit),
            is_on_our_side: ours < theirs,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Clock {
    round: i32,
    deadline: i32,
    pub is_on_our_side: bool,
}

impl Clock {
    pub fn new(round: i32, deadline: Deadline) -> Self {
        Self {
            round,
            deadline: deadline.last_round,
            is_on_our_side: deadline.is_on_our_side,
        }
    }

    /// Returns the number of rounds that remain after the current one.
    pub fn rounds_left(self) -> i32 {
        (self.deadline - self.round).max(0)
    }

    /// Returns a factor that falls from 1 at the start of the battle to 0, because waiting wins
    /// nothing.
    pub fn patience(self) -> f32 {
        let spent = (self.round - 1) as f32 / self.deadline.min(PATIENT_ROUNDS) as f32;
        (1.0 - spent).max(0.0)
    }

    /// Returns how many more actions a combatant can expect, including any that it is taking now.
    pub fn actions_left(self, view: &View, combatant: &CombatantState) -> f32 {
        let later = self.rounds_left() as f32 * actions_a_round(view, combatant);
        actions_this_round(view, combatant) as f32 + later
    }
}

/// Returns how many actions a combatant has left in this round, including any that it is taking
/// now.
pub fn actions_this_round(view: &View, combatant: &CombatantState) -> i32 {
    actions_in(
        combatant.initiative.score,
        initiative::action_cost(view, combatant),
    )
}

/// Returns a combatant's mean number of actions in a round. The last action needs only one tick,
/// which gives about half an action more than its initiative pays for.
pub fn actions_a_round(view: &View, combatant: &CombatantState) -> f32 {
    let score = initiative::mean_initiative(view, combatant);
    if score <= 0 {
        return f32::from(view.rules().sure_action);
    }
    (score as f32 / initiative::action_cost(view, combatant) as f32 + 0.5).max(1.0)
}
