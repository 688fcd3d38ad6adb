//! How much time a side has left.

use super::weights::PATIENT_ROUNDS;
use crate::battle::{Fighter, View};
use crate::level::Goal;

#[derive(Clone, Copy)]
pub struct Clock {
    round: i32,
    /// The last round before a draw, or before another side wins by surviving.
    deadline: i32,
    /// Whether the side wins by then merely by surviving.
    pub is_on_our_side: bool,
}

impl Clock {
    pub fn new(view: &View, me: &Fighter) -> Self {
        let mut deadline = view.level().header.round_limit + 1;
        let mut ours = i32::MAX;
        for (side, goal) in view.level().goals() {
            match goal {
                Goal::Survive { rounds } if side == me.side() => ours = ours.min(rounds),
                Goal::Survive { rounds } => deadline = deadline.min(rounds),
                _ => {}
            }
        }
        Self {
            round: view.round(),
            deadline: deadline.min(view.level().header.round_limit),
            is_on_our_side: ours < deadline,
        }
    }

    /// After this one.
    pub fn rounds_left(self) -> i32 {
        (self.deadline - self.round).max(0)
    }

    /// From 1 at the start to 0, since waiting wins nothing.
    pub fn patience(self) -> f32 {
        let spent = (self.round - 1) as f32 / self.deadline.min(PATIENT_ROUNDS) as f32;
        (1.0 - spent).max(0.0)
    }

    /// How many someone can expect, any that it is now taking included.
    pub fn actions_left(self, view: &View, fighter: &Fighter) -> f32 {
        let later = self.rounds_left() as f32 * actions_a_round(view, fighter);
        actions_this_round(view, fighter) as f32 + later
    }
}

/// Any that it is now taking included.
pub fn actions_this_round(view: &View, fighter: &Fighter) -> i32 {
    let cost = view.action_cost(fighter);
    (fighter.initiative.score.max(0) + cost - 1) / cost
}

/// On average. The last needs only one tick, which gives about half an action more than the score pays for.
pub fn actions_a_round(view: &View, fighter: &Fighter) -> f32 {
    let roll = view.rules().initiative_dice.rounded_mean();
    let score = roll + view.combatant(fighter).initiative_bonus();
    if score <= 0 {
        return 0.0;
    }
    (score as f32 / view.action_cost(fighter) as f32 + 0.5).max(1.0)
}
