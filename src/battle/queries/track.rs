//! The order in which a round's actions come.

#[cfg(any(test, feature = "game"))]
use super::{initiative, squad_turns};
use crate::battle::events::Activated;
#[cfg(any(test, feature = "game"))]
use crate::battle::state::CombatantState;
use crate::battle::state::View;

/// Returns a sort key that puts actions in the order that they are taken. Any sure action that has priority comes
/// first, and then the highest tick. Ties go to the side that wins ties, and then to the sides listed after it.
pub fn precedence(view: &View) -> impl Fn(&Activated) -> u64 {
    let level = view.level();
    let sides = level.sides.len();
    let tie_winner = view.state.turn.tie_winner.index();
    move |action| {
        let side = level.combatant(action.who).side.index();
        let places_behind = if side >= tie_winner {
            side - tie_winner
        } else {
            side + sides - tie_winner
        };
        let is_sure = || {
            let initiative = view[action.who].initiative;
            initiative.has_sure_action && initiative.score == action.tick
        };
        let must_wait = level.rules.sure_actions_first && !is_sure();
        let ticks_behind = action.tick.abs_diff(i32::MAX);
        // The parts are packed into one number, so that comparing two keys needs no branch.
        u64::from(must_wait) << 56
            | u64::from(ticks_behind) << 24
            | (places_behind as u64) << 16
            | u64::from(action.who.0)
    }
}

/// Up to `most` of this round's actions, in the order that they would come as things stand.
#[cfg(any(test, feature = "game"))]
pub fn upcoming(view: &View, most: usize) -> Vec<Activated> {
    let actions = |combatant: &CombatantState| {
        let who = combatant.id();
        let ticks = (1..=combatant.initiative.score)
            .rev()
            .step_by(initiative::action_cost(view, combatant) as usize);
        ticks.take(most).map(move |tick| Activated { who, tick })
    };
    let mut track: Vec<_> = view.standing().flat_map(actions).collect();
    track.sort_by_key(precedence(view));
    squad_turns::group_into_squads(view, &mut track);
    track.truncate(most);
    track
}
