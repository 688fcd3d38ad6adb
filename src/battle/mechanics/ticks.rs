//! Losing ticks, and the optional rule `sure_action`, under which a combatant never loses its first action of a round.
//!
//! Under that rule, a combatant's score never falls below 1 until it has acted. Any later actions that it loses are
//! counted, so that the track can show them.

use crate::battle::model::Delay;
use crate::battle::queries::initiative;
use crate::battle::state::{CombatantState, Initiative, LostActions, View};

/// A loss of ticks.
pub struct Loss {
    pub cause: Delay,
    /// The ticks that come off this round's score.
    pub now: i32,
    /// The ticks that come off the next round's roll.
    pub owed: i32,
}

/// Applies a loss. Returns the ticks that are really lost, which leaves out any that a sure action protects.
pub fn lose(
    initiative: &mut Initiative,
    view: &View,
    combatant: &CombatantState,
    loss: Loss,
) -> i32 {
    /// This limit prevents overflow, however often rules stun a combatant.
    const MOST_BEHIND: i32 = 100_000_000;
    let before = initiative.score;
    let taken = if initiative.has_sure_action {
        loss.now.min(before - 1)
    } else {
        loss.now
    };
    initiative.score = (before - taken).max(-MOST_BEHIND);
    initiative.debt = (initiative.debt + loss.owed).min(MOST_BEHIND);
    if view.rules().sure_action {
        let cost = initiative::action_cost(view, combatant);
        let more =
            initiative::actions_in(before, cost) - initiative::actions_in(initiative.score, cost);
        if more > 0 || loss.owed > 0 {
            let so_far = initiative.lost.map_or(0, |lost| lost.count);
            initiative.lost = Some(LostActions {
                count: so_far.saturating_add(more.try_into().unwrap_or(u8::MAX)),
                cause: loss.cause,
            });
        }
    }
    taken + loss.owed
}

/// Returns a combatant's initiative for a new round, given its roll and any debt from the round before.
pub fn for_new_round(view: &View, combatant: &CombatantState, rolled: i32) -> Initiative {
    let Initiative { debt, lost, .. } = combatant.initiative;
    if !view.rules().sure_action {
        return Initiative {
            score: rolled - debt,
            ..Initiative::default()
        };
    }
    let mut initiative = Initiative {
        score: rolled.max(1),
        has_sure_action: true,
        ..Initiative::default()
    };
    if let Some(LostActions { cause, .. }) = lost {
        let loss = Loss {
            cause,
            now: debt,
            owed: 0,
        };
        lose(&mut initiative, view, combatant, loss);
    }
    initiative
}
