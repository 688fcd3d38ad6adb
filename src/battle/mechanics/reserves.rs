//! Combatants who wait off the board until a house rule brings them on.

use super::on_step::OnStep;
use crate::battle::events::Arrived;
use crate::battle::queries::placement;
use crate::battle::steps::{AnnounceSightings, Arrive, LookAround, Passage, Place, SetAway, Tell};
use crate::grid::Path;

pub fn arrive(OnStep(&Arrive { who }, view, _, agenda): OnStep<Arrive>) {
    let Some(at) = placement::nearest_free(view, who, view[who].at()) else {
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
