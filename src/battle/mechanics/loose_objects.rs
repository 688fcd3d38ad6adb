//! Cargo and canisters being pushed about.

use super::on_step::OnStep;
use crate::battle::events::{Destroyed, Pushed};
use crate::battle::model::{DamageSource, Push, PushCause, Stop};
use crate::battle::queries::{pushes, triggers};
use crate::battle::state::{ById, ObjectState, View};
use crate::battle::steps::{ObjectChanged, Stopped, Trigger};
use crate::grid::{Offset, Terrain};
use crate::level::{Body, ObjectId};

pub fn push(OnStep(&push, view, mut log, agenda): OnStep<Push>, mut objects: ById<ObjectState>) {
    let Body::Object(object) = push.who else {
        return;
    };
    let Some(motion) = log.logging_rule_changes(|| pushes::motion(view, &push)) else {
        return;
    };
    let pushed = Pushed::new(&push, &motion);
    objects[object] = ObjectState {
        pushed_by: Some(push.credit),
        ..objects[object].after(&pushed)
    };
    log.tell(pushed);
    agenda.add(ObjectChanged(object));
    match pushed.stop {
        Some(Stop::Void) => {
            log.tell(Destroyed::new(
                object,
                pushed.to,
                DamageSource::Void,
                Some(push.credit),
            ));
            triggers::announce(agenda, view, || {
                Trigger::of_fall(push.who, DamageSource::Void, Some(push.credit))
            });
        }
        Some(Stop::Obstacle) => agenda.add(Stopped { push, motion }),
        Some(Stop::Gravity) | None => {}
    }
}

/// Returns each object whose square has become void, and each drifting object that is no longer weightless.
pub fn unsettled(view: &View) -> impl Iterator<Item = (ObjectId, Stop)> {
    view.objects().filter_map(|(id, state)| {
        if view.map().deck().at(state.at) == Terrain::Void && !view.level().object(id).is_pane() {
            return Some((id, Stop::Void));
        }
        (state.is_drifting() && !view.board().is_weightless(state.at))
            .then_some((id, Stop::Gravity))
    })
}

pub fn react_to_board_change(
    OnStep(_, view, mut log, agenda): OnStep,
    mut objects: ById<ObjectState>,
) {
    for (object, stop) in unsettled(view) {
        let at = objects[object].at;
        let pushed = Pushed {
            who: object.into(),
            cause: PushCause::Drift,
            from: at,
            to: at,
            stop: Some(stop),
            drift: Offset::ZERO,
        };
        objects[object] = objects[object].after(&pushed);
        match stop {
            Stop::Void => log.tell(Destroyed::new(object, at, DamageSource::Void, None)),
            _ => log.tell(pushed),
        }
        agenda.add(ObjectChanged(object));
        if stop == Stop::Void {
            triggers::announce(agenda, view, || {
                Trigger::of_fall(object.into(), DamageSource::Void, None)
            });
        }
    }
}
