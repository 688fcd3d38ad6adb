//! The optional rule `squad_turns`: each side takes all its actions for a round together.
//!
//! A side that has had its turn has no ticks left to lose to stun or to spend on a defence. Those ticks come off its
//! next round instead, because otherwise going first would cost nothing.

#[cfg(any(test, feature = "game"))]
use crate::battle::events::Activated;
use crate::battle::state::{CombatantState, View};
#[cfg(any(test, feature = "game"))]
use crate::level::Level;
use crate::level::{CombatantId, SideId};

/// Whether this round is played in squad turns. Without fog, opening moves go in tick order, because the last side
/// would otherwise see all the others' moves before making its own. Under fog, that side sees little, and every change
/// of side would need a hand-over.
#[inline]
fn is_round_in_squads(view: &View) -> bool {
    let rules = view.rules();
    rules.squad_turns && (!rules.opening_move || view.level().header.fog || view.round() > 1)
}

/// The side whose turn goes on after one of its combatants has acted.
#[inline]
pub fn squad_still_acting(view: &View, after: Option<CombatantId>) -> Option<SideId> {
    let side = view[after.filter(|_| is_round_in_squads(view))?].side();
    let is_ready =
        |combatant: &CombatantState| combatant.side() == side && combatant.initiative.score > 0;
    view.standing().any(is_ready).then_some(side)
}

/// Whether the side that goes first in this round pays ticks for it. If the sides start within range, a whole squad's
/// first volley would otherwise decide the battle.
pub fn round_opens_at_a_cost(view: &View) -> bool {
    let rules = view.rules();
    rules.squad_turns && rules.opening_cost > 0 && view.round() == 1
}

/// The part of a stun that comes off the next round.
pub fn stun_put_off(view: &View, victim: &CombatantState, ticks: i32) -> i32 {
    if view.rules().squad_turns {
        (ticks - victim.initiative.score.max(0)).max(0)
    } else {
        0
    }
}

/// Reorders a track that is in tick order, so that each side's actions are together and the acting side's come first.
#[cfg(any(test, feature = "game"))]
pub fn group_into_squads(view: &View, track: &mut [Activated]) {
    if !is_round_in_squads(view) {
        return;
    }
    let side_of = |who| view.level().combatant(who).side.index();
    let actors = view
        .active()
        .into_iter()
        .chain(track.iter().map(|action| action.who));
    let mut first_places = [None; Level::MAX_SIDES];
    for (place, who) in actors.enumerate() {
        first_places[side_of(who)].get_or_insert(place);
    }
    track.sort_by_key(|action| first_places[side_of(action.who)]);
}
