//! Combatants who wait off the board until a house rule brings them on.

use bevy_ecs::prelude::*;

use crate::battle::events::Arrived;
use crate::battle::queries::placement;
use crate::battle::state::View;
use crate::battle::steps::{
    Agenda, AnnounceSightings, Arrive, LookAround, Passage, Place, SetAway, Tell,
};
use crate::grid::Path;

pub fn arrive(InRef(&Arrive { who }): InRef<Arrive>, view: Res<View>, mut agenda: ResMut<Agenda>) {
    let Some(at) = placement::nearest_free(&view, who, view[who].at()) else {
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
