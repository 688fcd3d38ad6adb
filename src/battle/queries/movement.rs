//! How far a combatant can walk, and where to.

use super::context::RuleContext;
use super::{forbidden, numbers};
use crate::battle::model::{Pace, Reachable, Waypoints};
use crate::battle::state::{CombatantState, View};
use crate::grid::{Path, Reach, Square};
use crate::rules::{Number, close_combat};

/// The length of a sprint, in squares.
#[inline]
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

/// Returns the cheapest path to a square by way of some others, with its cost, if a walker of this speed can take it.
#[inline]
pub fn route(
    view: &View,
    walker: &CombatantState,
    via: Waypoints,
    to: Square,
    speed: i32,
) -> Option<(i32, Path)> {
    let leg = |from, to, spent: i32| {
        let budget = budget_at_speed(view, speed) - spent;
        view.map()
            .walk(view.rules().walk_costs(), from, to, budget, |square| {
                blocks(view, walker, square)
            })
    };
    if via.is_empty() {
        return leg(walker.at(), to, 0);
    }
    let (mut cost, mut path) = (0, Vec::new());
    for stop in via.iter().chain([to]) {
        let from = path.last().copied().unwrap_or(walker.at());
        let (more, squares) = leg(
            from,
            Some(stop).filter(|&stop| view.map().contains(stop))?,
            cost,
        )?;
        cost += more;
        path.extend_from_slice(&squares);
    }
    Some((cost, path.into()))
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
    let may_be_forbidden = !view.level().house_rules.forbids.is_empty();
    free.map(|(square, cost)| reachable_at_speed(view, speed, square, cost))
        .filter(|&end| !may_be_forbidden || forbidden::against_walk(view, me, end).is_none())
        .collect()
}

/// The squares that must be covered before an Overbear.
pub fn run_up(view: &View, charger: &CombatantState) -> i32 {
    close_combat::run_up(view.rules(), speed(view, charger))
}
