//! House rules that put a combatant on another square, or stand one of the fallen up.

use super::on_step::OnStep;
use crate::battle::events::{Placed, Revived};
use crate::battle::queries::placement;
use crate::battle::steps::{
    AnnounceSightings, ComeBack, LieDown, LookAround, Place, Revive, StopWalk, Teleport, Tell,
};

pub fn teleport(OnStep(&Teleport { who, at }, view, _, agenda): OnStep<Teleport>) {
    agenda.add(StopWalk {
        who,
        is_logged: false,
    });
    let Some(at) = placement::nearest_free(view, who, at).filter(|&at| at != view[who].at()) else {
        return;
    };
    agenda.add(Place { who, at });
    agenda.add(LookAround { who });
    agenda.add(Tell(Placed { who, at }.into()));
    agenda.add(AnnounceSightings);
}

pub fn revive(OnStep(&Revive { who, hp }, view, _, agenda): OnStep<Revive>) {
    let Some(at) = placement::nearest_free(view, who, view[who].at()) else {
        return;
    };
    let hp = hp.min(view.level().combatant(who).profile.hp);
    agenda.add(Place { who, at });
    agenda.add(LieDown { who });
    agenda.add(ComeBack { who, hp });
    agenda.add(LookAround { who });
    agenda.add(Tell(Revived { who, at, hp }.into()));
    agenda.add(AnnounceSightings);
}
