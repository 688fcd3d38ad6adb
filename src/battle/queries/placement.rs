//! Where a combatant can be put.

use crate::battle::state::{CombatantState, View};
use crate::grid::{Square, Terrain};
use crate::level::CombatantId;

pub fn is_free(view: &View, square: Square) -> bool {
    view.map().at(square).is_walkable() && view.occupant(square).is_none()
}

/// Whether a combatant has fallen, and has not been lost in the void.
pub fn is_lying_on_deck(view: &View, combatant: &CombatantState) -> bool {
    combatant.has_fallen() && view.map().at(combatant.at()) != Terrain::Void
}

/// Finds the nearest free square by walking distance, so that nobody arrives behind a wall while there is room on this
/// side of it. The combatant's own square counts as free.
pub fn nearest_free(view: &View, who: CombatantId, wanted: Square) -> Option<Square> {
    let map = view.map();
    let is_open =
        |&square: &Square| is_free(view, square) || view.board().occupant(square) == Some(who);
    if is_open(&wanted) {
        return Some(wanted);
    }
    let costs = view.rules().walk_costs();
    let walks = map.walking_costs_to(costs, std::iter::once(wanted), |_, _| true);
    map.squares()
        .filter(is_open)
        .min_by_key(|&square| (walks[map.index(square)], costs.least(square - wanted)))
}
