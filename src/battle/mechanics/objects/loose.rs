//! Cargo and canisters being pushed about.

use bevy_ecs::prelude::*;

use super::{Destroyed, ObjectChanged, ObjectState, Objects};
use crate::battle::engine::{Battles, On, Registry};
use crate::battle::mechanics::gravity::{Push, Pushed, Stopped};
use crate::battle::mechanics::house_rules::Occasion;
use crate::battle::schedule::{BoardChanged, Stage};
use crate::battle::{Fall, PushCause, Stop, View};
use crate::grid::{Offset, Terrain};
use crate::level::{Body, ObjectId};

pub fn plugin(registry: &mut Registry) {
    registry.only_in(Battles::WithPhysics, |registry| {
        registry
            .add_system_if(Stage::Resolve, push, |push: &Push, _| {
                push.who.object().is_some()
            })
            .add_system_if(Stage::Push, follow_the_deck, |_, view| {
                unsettled(view).next().is_some()
            });
    });
}

impl ObjectState {
    pub fn after(self, pushed: &Pushed) -> Self {
        Self {
            at: pushed.to,
            drift: pushed.drift,
            gone: pushed.stop == Some(Stop::Void),
            ..self
        }
    }
}

fn push(
    On {
        step: &push,
        view,
        mut log,
        agenda,
    }: On<Push>,
    mut objects: ResMut<Objects>,
) {
    let Body::Object(object) = push.who else {
        return;
    };
    let Some(motion) = log.naming_rules(|| view.motion(&push)) else {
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
                Fall::Void,
                Some(push.credit),
            ));
            agenda.announce(view, || {
                Occasion::of_fall(push.who, Fall::Void, Some(push.credit))
            });
        }
        Some(Stop::Obstacle) => agenda.add(Stopped { push, motion }),
        Some(Stop::Gravity) | None => {}
    }
}

/// Each object that the deck has vanished from under, or that now has weight though it is adrift.
fn unsettled(view: &View) -> impl Iterator<Item = (ObjectId, Stop)> {
    view.objects().filter_map(|(id, state)| {
        if view.map().deck().at(state.at) == Terrain::Void && !view.level().object(id).is_pane() {
            return Some((id, Stop::Void));
        }
        (state.is_drifting() && !view.board().is_weightless(state.at))
            .then_some((id, Stop::Gravity))
    })
}

fn follow_the_deck(
    On {
        view,
        mut log,
        agenda,
        ..
    }: On<BoardChanged>,
    mut objects: ResMut<Objects>,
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
            Stop::Void => log.tell(Destroyed::new(object, at, Fall::Void, None)),
            _ => log.tell(pushed),
        }
        agenda.add(ObjectChanged(object));
        if stop == Stop::Void {
            agenda.announce(view, || Occasion::of_fall(object.into(), Fall::Void, None));
        }
    }
}
