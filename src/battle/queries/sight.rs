//! Who knows of whom, in the dark and under fog.

use crate::battle::events::LostSight;
use crate::battle::state::{CombatantState, Contact, View};
use crate::grid::{Square, Terrain};
use crate::level::{CombatantId, ObjectId, SideId};

/// Whether the battle has fog or darkness. With neither, everyone knows everyone, so awareness need not be tracked.
pub fn has_fog_or_darkness(view: &View) -> bool {
    view.level().header.fog || view.map().has_darkness()
}

/// Whether darkness keeps someone on `square` from being noticed from `observer`.
pub fn conceals(view: &View, square: Square, observer: Square) -> bool {
    view.map().at(square) == Terrain::Dark && observer.distance(square) > view.rules().dark_sight
}

/// Whether the observer knows this enemy in spite of any darkness.
pub fn knows(view: &View, observer: &CombatantState, enemy: &CombatantState) -> bool {
    !conceals(view, enemy.at(), observer.at()) || has_noticed(view, observer.id(), enemy.id())
}

/// Whether a standing observer has another combatant in sight, and knows that it is there. Darkness hides no friend.
pub fn sees(view: &View, observer: &CombatantState, other: &CombatantState) -> bool {
    !observer.health.out
        && other.health.away.is_none()
        && view.map().in_sight(observer.at(), other.at())
        && (view.are_friends(observer, other) || knows(view, observer, other))
}

/// Whether the observer would know this enemy even on a dark square.
pub fn has_noticed(view: &View, observer: CombatantId, enemy: CombatantId) -> bool {
    view.state.awareness[enemy.index()]
        .known_to
        .contains(observer)
}

/// The enemies that the view's side has seen, and does not see now.
pub fn last_seen(view: &View) -> impl Iterator<Item = LostSight> {
    let all = view.level().combatant_ids().zip(&view.state.contacts);
    all.filter_map(
        |(who, contacts)| match contacts.by_side[view.side?.index()] {
            Contact::LastSeen(at) => Some(LostSight { who, at }),
            Contact::Never | Contact::Seen(_) | Contact::Fallen => None,
        },
    )
}

/// Where a side's members have ended their actions since it last lost sight of an enemy, the newest first.
pub fn lookouts(view: &View, side: SideId) -> &[Square] {
    let squares = &view.state.searched_squares.0[side.index()];
    squares.as_deref().unwrap_or_default()
}

/// Whether a combatant can see an object on this square. A wall hides the middle of its door from an angle, so seeing
/// the floor in front of a door counts as seeing the door.
pub fn notices_object(view: &View, me: &CombatantState, object: ObjectId, at: Square) -> bool {
    let map = view.map();
    let is_threshold =
        |&square: &Square| !(square - at).is_diagonal() && map.at(square).is_walkable();
    let sees_threshold = || {
        at.neighbours()
            .filter(is_threshold)
            .any(|square| map.in_sight(me.at(), square))
    };
    map.is_object_in_sight(me.at(), at)
        || (view.level().object(object).door().is_some() && sees_threshold())
}
