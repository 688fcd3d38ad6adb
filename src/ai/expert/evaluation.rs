//! Evaluates a side's position at the end of a playout.

use crate::ai::routes::Routes;
use crate::ai::tactical::sprints_to;
use crate::battle::queries::goals;
use crate::battle::{CombatantState, View};
use crate::grid::Area;
use crate::level::{Goal, GoalId, Level, ListedGoal, SideId};
use smallvec::SmallVec;

/// A draw is better than a loss, but worse than an even fight.
const DRAW: f32 = 0.2;
/// A win at the end of a playout counts this much less than one at its start, and a late loss
/// counts this much more.
const DELAY: f32 = 0.03;
/// A combatant that is still standing is worth this many extra hit points.
const LIFE: f32 = 24.0;
/// A point of integrity is worth this many hit points for each point of the armour's protection.
const ARMOUR: f32 = 0.06;
/// A side counts as `1 + GOAL * nearness²` times as strong, where its nearness to a goal runs from
/// 0 to 1.
const GOAL: f32 = 1.5;
/// A runner that is this many sprints from its goal has a nearness of one half.
const HALFWAY_SPRINTS: f32 = 4.0;
/// Standing alone in a `Hold` area counts as this many rounds held.
const HOLD_PRESENCE_ROUNDS: f32 = 0.6;
/// Being at an exit or a console counts for this share of having left by it or used it.
const UNFINISHED_SHARE: f32 = 0.7;

/// Returns a value from 0 for a loss to 1 for a win. `view` must show the whole battle.
pub fn evaluate(view: &View, side: SideId, share_played: f32, routes: &mut Routes) -> f32 {
    let level = view.level();
    let delay = DELAY * share_played;
    if let Some(outcome) = view.outcome() {
        return match outcome.winner() {
            Some(winner) if level.are_friends(winner, side) => 1.0 - delay,
            Some(_) => delay,
            None => DRAW,
        };
    }
    // Both arrays are indexed by the first side of each team. A combatant that has yet to arrive,
    // or has escaped, still counts.
    let mut strengths = [0.0; Level::MAX_SIDES];
    for combatant in view
        .combatants()
        .filter(|combatant| !combatant.has_fallen())
    {
        strengths[level.captain(combatant.side()).index()] += strength(view, combatant);
    }
    let mut nearest = [0.0_f32; Level::MAX_SIDES];
    for goal in level
        .goal_ids()
        .filter(|&goal| level.goal(goal).part_of.is_none())
    {
        let team = &mut nearest[level.captain(level.goal(goal).side).index()];
        *team = team.max(nearness(view, goal, routes));
    }
    // In a firefight, the odds grow faster than the square of strength.
    let odds = |side: SideId| {
        let nearness = nearest[side.index()];
        let strength = strengths[side.index()] * (1.0 + GOAL * nearness * nearness);
        strength * strength * strength
    };
    let share = odds(level.captain(side)) / level.contenders().iter().map(odds).sum::<f32>();
    // An unfinished battle is never as good as a win, nor as bad as a loss.
    2.0 * DELAY + (1.0 - 4.0 * DELAY) * share
}

fn strength(view: &View, combatant: &CombatantState) -> f32 {
    let armour = view.spec(combatant).armour.as_ref();
    let protection = armour.map_or(0, |armour| armour.pv) * combatant.health.integrity;
    LIFE + combatant.health.hp as f32 + ARMOUR * protection as f32
}

/// Returns how near a goal is to being met, from 0 to 1.
fn nearness(view: &View, id: GoalId, routes: &mut Routes) -> f32 {
    let ListedGoal { side, goal, .. } = *view.level().goal(id);
    let held = goals::held(view)[id.index()];
    // This adds up the nearness of the side's closest `runners` members.
    let mut closeness = |area: Area, runners: i32| -> f32 {
        let members = view.standing().filter(|combatant| combatant.side() == side);
        let mut sprints: SmallVec<[f32; 8]> = members
            .filter_map(|runner| sprints_to(view, runner, area, routes))
            .collect();
        sprints.sort_unstable_by(f32::total_cmp);
        sprints
            .iter()
            .take(runners as usize)
            .map(|sprints| HALFWAY_SPRINTS / (HALFWAY_SPRINTS + sprints))
            .sum()
    };
    match goal {
        _ if goals::is_met(view, id) => 1.0,
        Goal::Kill(kill_target) => {
            let kill_target = &view[kill_target];
            1.0 - kill_target.health.hp as f32 / view.spec(kill_target).profile.hp as f32
        }
        Goal::Reach(area) => closeness(area, 1),
        Goal::Escape { area, count } => {
            (held as f32 + UNFINISHED_SHARE * closeness(area, count - held)) / count as f32
        }
        Goal::Use(object) => {
            let beside =
                Area::around(view.level().object(object).start, 1).within(view.map().area());
            UNFINISHED_SHARE * closeness(beside, 1)
        }
        Goal::Destroy(object) => {
            1.0 - view.hp_of(object.into()) as f32
                / view.level().object(object).hp().unwrap_or(1) as f32
        }
        Goal::All(parts) => {
            parts
                .ids()
                .map(|part| nearness(view, part, routes))
                .sum::<f32>()
                / parts.ids().len() as f32
        }
        Goal::InOrder(parts) => {
            let met = parts
                .ids()
                .filter(|&part| goals::is_met(view, part))
                .count();
            let next = parts
                .ids()
                .nth(met)
                .map_or(0.0, |part| nearness(view, part, routes));
            (met as f32 + next) / parts.ids().len() as f32
        }
        Goal::Hold { area, rounds } => {
            f32::from(goals::is_held_by(view, side, area)) * (held as f32 + HOLD_PRESENCE_ROUNDS)
                / rounds as f32
        }
        Goal::Survive { rounds } => held as f32 / rounds as f32,
    }
}
