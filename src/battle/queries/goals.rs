//! Which goals can count now, and which have been met.

use crate::battle::state::{CombatantState, OpenGoal, View};
use crate::grid::{Area, Square};
use crate::level::{CombatantId, Goal, GoalId, ListedGoal, SideId};

/// Whether a combatant would meet a `Reach` goal by ending its action where it stands.
pub fn has_reached_goal(view: &View, actor: &CombatantState) -> bool {
    open(view).any(|open| is_reached(open.side, open.goal, actor))
}

pub fn is_reached(side: SideId, goal: Goal, actor: &CombatantState) -> bool {
    let is_inside = matches!(goal, Goal::Reach(area) if area.contains(actor.at()));
    is_inside && side == actor.side() && !actor.health.out
}

/// For each goal of the level, returns the consecutive rounds that it has been held, or how many combatants have
/// escaped by it, as far as the view knows.
pub fn held(view: &View) -> &[i32] {
    &view.state.standings.held
}

/// Whether a goal has been met, as far as the view knows.
pub fn is_met(view: &View, goal: GoalId) -> bool {
    view.state.standings.met.contains(goal)
}

#[inline]
pub fn open(view: &View) -> impl Iterator<Item = OpenGoal> {
    let level = view.level();
    let standings = &view.state.standings;
    let all = level.goal_ids().zip(&level.all_goals).zip(&standings.held);
    all.filter(|((id, listed), _)| listed.is_plain() || standings.can_count(level, *id))
        .map(|((id, &ListedGoal { side, goal, .. }), &held)| OpenGoal {
            id,
            side,
            goal,
            held,
        })
}

/// Whether a side's team has someone in an area, and no rival is there.
pub fn is_held_by(view: &View, side: SideId, area: Area) -> bool {
    let rivals = view.level().rivals(side);
    let mut inside = view
        .standing()
        .filter(|combatant| area.contains(combatant.at()));
    view.friends_of(side)
        .any(|friend| area.contains(friend.at()))
        && !inside.any(|combatant| rivals.contains(combatant.side()))
}

/// Returns the open `Escape` goal that a combatant leaves by, if there is one. `is_in` says whether the combatant is in
/// an area, or has entered it.
pub fn exit_for(view: &View, who: CombatantId, is_in: impl Fn(Area) -> bool) -> Option<GoalId> {
    let me = &view[who];
    let is_exit = |open: &OpenGoal| {
        open.side == me.side() && matches!(open.goal, Goal::Escape { area, .. } if is_in(area))
    };
    open(view)
        .find(is_exit)
        .filter(|_| !me.health.out)
        .map(|open| open.id)
}

/// Whether someone would leave the board on entering this square.
pub fn is_exit_for(view: &View, who: CombatantId, square: Square) -> bool {
    exit_for(view, who, |area| area.contains(square)).is_some()
}
