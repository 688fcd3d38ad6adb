//! Under fog, each side knows an object as it last saw it, or else as it was when the battle began.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::queries::sight;
use crate::battle::state::{CombatantState, ObjectMemory, ObjectState, View};
use crate::battle::steps::{LookAround, ObjectChanged};
use crate::level::ObjectId;

/// Returns what a combatant would learn about an object by looking, or `None` if it would learn nothing new.
fn news(view: &View, me: &CombatantState, id: ObjectId) -> Option<ObjectState> {
    let known = view.state.object_memory.recall(view.level(), me.side(), id);
    let truth = ObjectState {
        pushed_by: None,
        ..view.object_states()[id.index()]
    };
    if known == truth || me.health.out {
        None
    } else if sight::notices_object(view, me, id, truth.at) {
        Some(truth)
    } else {
        (!known.gone && known.at != truth.at && sight::notices_object(view, me, id, known.at))
            .then(|| known.removed())
    }
}

fn news_for(view: &View, me: &CombatantState) -> impl Iterator<Item = (ObjectId, ObjectState)> {
    let ids = (0..view.level().objects.len() as u16).map(ObjectId);
    ids.filter_map(|id| Some((id, news(view, me, id)?)))
}

pub fn has_news(look: &LookAround, view: &View) -> bool {
    news_for(view, &view[look.who]).next().is_some()
}

pub fn look_around(OnStep(look, view, ..): OnStep<LookAround>, mut memory: ResMut<ObjectMemory>) {
    let me = &view[look.who];
    for (id, state) in news_for(view, me) {
        memory.learn(view.level(), me.side(), id, state);
    }
}

pub fn watch(
    OnStep(&ObjectChanged(id), view, ..): OnStep<ObjectChanged>,
    mut memory: ResMut<ObjectMemory>,
) {
    let mut sightings: Vec<_> = view
        .standing()
        .filter_map(|me| Some((me.side(), news(view, me, id)?)))
        .collect();
    // A combatant that sees where the object went knows more than one that sees only that it has left, so its sighting
    // is applied last.
    sightings.sort_by_key(|(_, state)| state.at == view.object_states()[id.index()].at);
    for (side, state) in sightings {
        memory.learn(view.level(), side, id, state);
    }
}
