//! The optional rule `impact_push`: in microgravity, gunfire pushes what it hits.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::on_step::OnStep;
use crate::battle::model::Cause;
use crate::battle::queries::momentum;
use crate::battle::state::{Impact, Impacts};
use crate::battle::steps::{Deliver, LandHits};

pub fn note(InRef(step): InRef<LandHits>, mut impacts: ResMut<Impacts>) {
    if let Cause::Attack { who: attacker, .. } = step.origin {
        impacts.0.push((
            attacker,
            Impact {
                who: step.who,
                hits: step.hits.len() as i32,
                cause: step.cause,
            },
        ));
    }
}

pub fn shove(
    OnStep(Deliver { attack, .. }, view, mut log, agenda): OnStep<Deliver>,
    mut impacts: ResMut<Impacts>,
) {
    // Impacts from other attackers belong to an attack that this one has interrupted, so they are left in the list.
    let own = impacts
        .0
        .extract_if(.., |&mut (attacker, _)| attacker == attack.who);
    let own: SmallVec<[_; 4]> = own.map(|(_, impact)| impact).collect();
    for push in log.logging_rule_changes(|| momentum::impact_pushes(view, attack, &own)) {
        agenda.add(push);
    }
}
