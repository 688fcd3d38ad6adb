//! How well a side stands when a playout stops.

use crate::ai::routes::Routes;
use crate::ai::tactical::sprints_to;
use crate::battle::{Fighter, View};
use crate::level::{Goal, Level, SideId};

/// A draw is better than a loss, but worse than an even fight.
const DRAW: f32 = 0.2;
/// How much less a win counts at the end of a playout than at its start; a loss counts as much more.
const DELAY: f32 = 0.03;
/// Being on one's feet at all is worth this many hit points.
const LIFE: f32 = 24.0;
/// The hit points that a point of integrity is worth, for each point of its armour's protection.
const ARMOUR: f32 = 0.06;
/// A side that is this near to a goal, from 0 to 1, stands as if it were `1 + GOAL * nearness²` times as strong.
const GOAL: f32 = 1.5;
/// A runner this many sprints from its goal is halfway there, in that sense.
const HALFWAY_SPRINTS: f32 = 4.0;
/// What standing alone in a `Hold` area is worth, in rounds held.
const FOOTHOLD: f32 = 0.6;

/// From 0 for a loss to 1 for a win. `view` is the whole battle.
pub fn standing(view: &View, side: SideId, share_played: f32, routes: &mut Routes) -> f32 {
    let delay = DELAY * share_played;
    if let Some(outcome) = view.outcome() {
        return match outcome.winner() {
            Some(winner) if winner == side => 1.0 - delay,
            Some(_) => delay,
            None => DRAW,
        };
    }
    let mut strengths = [0.0; Level::MAX_SIDES];
    for fighter in view.standing() {
        strengths[fighter.side().index()] += strength(view, fighter);
    }
    let mut nearest = [0.0_f32; Level::MAX_SIDES];
    for ((side, goal), &held) in view.level().goals().zip(view.held()) {
        let nearness = nearness(view, side, goal, held, routes);
        nearest[side.index()] = nearest[side.index()].max(nearness);
    }
    // In a firefight the odds go by more than the square of strength.
    let odds = |side: SideId| {
        let nearness = nearest[side.index()];
        let strength = strengths[side.index()] * (1.0 + GOAL * nearness * nearness);
        strength * strength * strength
    };
    let share = odds(side) / view.level().side_ids().map(odds).sum::<f32>();
    // An unfinished battle is never as good as a win, nor as bad as a loss.
    2.0 * DELAY + (1.0 - 4.0 * DELAY) * share
}

fn strength(view: &View, fighter: &Fighter) -> f32 {
    let armour = view.combatant(fighter).armour.as_ref();
    let protection = armour.map_or(0, |armour| armour.pv) * fighter.health.integrity;
    LIFE + fighter.health.hp as f32 + ARMOUR * protection as f32
}

/// From 0 to 1.
fn nearness(view: &View, side: SideId, goal: Goal, held: i32, routes: &mut Routes) -> f32 {
    match goal {
        Goal::Kill(mark) => {
            let mark = &view[mark];
            1.0 - mark.health.hp as f32 / view.combatant(mark).profile.hp as f32
        }
        Goal::Reach(area) => {
            let members = view.standing().filter(|fighter| fighter.side() == side);
            let sprints = members.filter_map(|runner| sprints_to(view, runner, area, routes));
            HALFWAY_SPRINTS / (HALFWAY_SPRINTS + sprints.fold(f32::INFINITY, f32::min))
        }
        Goal::Hold { area, rounds } => {
            let inside = || {
                view.standing()
                    .filter(|fighter| area.contains(fighter.at()))
            };
            let is_alone = inside().next().is_some() && inside().all(|other| other.side() == side);
            f32::from(is_alone) * (held as f32 + FOOTHOLD) / rounds as f32
        }
        Goal::Survive { rounds } => held as f32 / rounds as f32,
    }
}
