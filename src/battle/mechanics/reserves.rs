//! Combatants who wait off the board until a house rule brings them on.

use bevy_ecs::prelude::*;

use crate::battle::events::Arrived;
use crate::battle::state::View;
use crate::battle::steps::{
    Agenda, AnnounceSightings, Arrive, LookAround, Passage, Place, SetAway, Tell,
};
use crate::grid::{Path, Square};

/// Finds the nearest free square by walking distance, so that nobody arrives behind a wall while there is room on this
/// side of it.
fn nearest_free(view: &View, wanted: Square) -> Option<Square> {
    let map = view.map();
    let is_free =
        |&square: &Square| map.at(square).is_walkable() && view.occupant(square).is_none();
    if is_free(&wanted) {
        return Some(wanted);
    }
    let costs = view.rules().walk_costs();
    let walks = map.walking_costs_to(costs, std::iter::once(wanted), |_, _| true);
    map.squares()
        .filter(is_free)
        .min_by_key(|&square| (walks[map.index(square)], costs.least(square - wanted)))
}

pub fn arrive(InRef(&Arrive { who }): InRef<Arrive>, view: Res<View>, mut agenda: ResMut<Agenda>) {
    let Some(at) = nearest_free(&view, view[who].at()) else {
        return;
    };
    agenda.add(Place { who, at });
    agenda.add(SetAway { who, away: None });
    agenda.add(LookAround { who });
    agenda.add(Tell(Arrived { who, at }.into()));
    agenda.add(AnnounceSightings);
    agenda.add(Passage {
        who,
        from: None,
        route: Path::from([at]),
    });
}
