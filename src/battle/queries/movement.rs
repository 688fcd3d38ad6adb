//! How far a combatant can walk, and where to.

use super::context::RuleContext;
use super::numbers;
use crate::battle::model::{Pace, Reachable};
use crate::battle::state::{CombatantState, View};
use crate::grid::{Reach, Square};
use crate::rules::{Number, close_combat};

/// The length of a sprint, in squares.
pub fn speed(view: &View, walker: &CombatantState) -> i32 {
    numbers::adjusted(
        view,
        Number::Speed,
        RuleContext::of(walker),
        view.spec(walker).profile.speed,
    )
}

/// The most that a walk by this combatant may cost.
pub fn walking_budget(view: &View, walker: &CombatantState) -> i32 {
    budget_at_speed(view, speed(view, walker))
}

pub fn budget_at_speed(view: &View, speed: i32) -> i32 {
    view.rules()
        .walk_costs()
        .budget(speed.max(view.rules().step_squares))
}

/// Whether an enemy blocks a walker's way through a square. A walker can pass through its friends.
pub fn blocks(view: &View, walker: &CombatantState, square: Square) -> bool {
    view.occupant(square)
        .is_some_and(|other| !view.are_friends(walker, other))
}

/// Returns the pace and length of a walk to `to` that costs this much.
pub fn reachable_at_speed(view: &View, speed: i32, to: Square, cost: i32) -> Reachable {
    let squares = view.rules().walk_costs().squares(cost);
    Reachable {
        to,
        pace: Pace::covering(view.rules(), speed, squares),
        squares,
    }
}

/// Each square that the decider can move to now.
pub fn moves(view: &View) -> Vec<Reachable> {
    let Some(me) = view
        .decider()
        .filter(|me| view.question().is_none() && me.can_walk().is_ok())
    else {
        return Vec::new();
    };
    let costs = view.rules().walk_costs();
    let speed = speed(view, me);
    let reach = Reach::new(
        view.map(),
        costs,
        me.at(),
        budget_at_speed(view, speed),
        |square| blocks(view, me, square),
    );
    let free = reach
        .squares()
        .filter(|&(square, _)| view.occupant(square).is_none());
    free.map(|(square, cost)| reachable_at_speed(view, speed, square, cost))
        .collect()
}

/// The squares that must be covered before an Overbear.
pub fn run_up(view: &View, charger: &CombatantState) -> i32 {
    close_combat::run_up(view.rules(), speed(view, charger))
}
