//! Under fog, each side knows an object as it last saw it, or else as the level begins it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ObjectChanged, ObjectState, Objects};
use crate::battle::engine::{Battles, Id, Known, On, Registry};
use crate::battle::schedule::{LookAround, Stage};
use crate::battle::view::Viewer;
use crate::battle::{Fighter, View};
use crate::grid::Square;
use crate::level::{Level, ObjectId, SideId};

pub fn plugin(registry: &mut Registry) {
    let has_news = |look: &LookAround, view: &View| {
        view.level().header.fog && news_for(view, &view[look.who]).next().is_some()
    };
    registry
        .register_resource("object_memory", Known::Partly(Memory::known_part), |_| {
            Memory::default()
        })
        .add_invariant(|view| {
            let mut sides = view.resource::<Memory>().0.iter().flatten();
            sides.all(|objects| objects.could_be_of(view.level()))
        })
        .only_in(Battles::WithPhysics, |registry| {
            registry
                .add_system_if(Stage::Sight, look_around, has_news)
                .add_system_if(Stage::Sight, watch, |_, view| view.level().header.fog);
        });
}

/// By side. `None` until it has seen something change.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Memory([Option<Arc<Objects>>; Level::MAX_SIDES]);

impl Memory {
    fn known_part(&self, _: Option<Id>, &Viewer { side, .. }: &Viewer) -> Option<Self> {
        let mut part = Self::default();
        part.0[side.index()] = self.0[side.index()].clone();
        Some(part)
    }

    fn recall(&self, level: &Level, side: SideId, id: ObjectId) -> ObjectState {
        let objects = self.0[side.index()].as_ref();
        objects.map_or_else(
            || ObjectState::fresh(level.object(id)),
            |objects| objects[id],
        )
    }

    fn learn(&mut self, level: &Level, side: SideId, id: ObjectId, state: ObjectState) {
        for side in level.team(side).iter() {
            let objects =
                self.0[side.index()].get_or_insert_with(|| Arc::new(Objects::fresh(level)));
            Arc::make_mut(objects)[id] = state;
        }
    }
}

pub fn known_objects(_: &Objects, _: Option<Id>, viewer: &Viewer) -> Option<Objects> {
    viewer.whole.resource::<Memory>().0[viewer.side.index()]
        .as_deref()
        .cloned()
}

impl Viewer<'_> {
    pub fn sees_object(&self, object: ObjectId) -> bool {
        self.would_see(object, self.whole.object_states()[object.index()].at)
    }

    pub fn would_see(&self, object: ObjectId, at: Square) -> bool {
        self.members()
            .any(|member| notices(self.whole, member, object, at))
    }
}

/// A door is set in a wall, which hides its middle from a slant. So the floor before it will do.
fn notices(view: &View, me: &Fighter, object: ObjectId, at: Square) -> bool {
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

/// What someone would learn of an object by looking, if anything.
fn news(view: &View, me: &Fighter, id: ObjectId) -> Option<ObjectState> {
    let known = view
        .resource::<Memory>()
        .recall(view.level(), me.side(), id);
    let truth = ObjectState {
        pushed_by: None,
        ..view.object_states()[id.index()]
    };
    if known == truth || me.health.out {
        None
    } else if notices(view, me, id, truth.at) {
        Some(truth)
    } else {
        (!known.gone && known.at != truth.at && notices(view, me, id, known.at))
            .then(|| known.removed())
    }
}

fn news_for(view: &View, me: &Fighter) -> impl Iterator<Item = (ObjectId, ObjectState)> {
    let ids = (0..view.level().objects.len() as u16).map(ObjectId);
    ids.filter_map(|id| Some((id, news(view, me, id)?)))
}

fn look_around(
    On {
        step: look, view, ..
    }: On<LookAround>,
    mut memory: ResMut<Memory>,
) {
    let me = &view[look.who];
    for (id, state) in news_for(view, me) {
        memory.learn(view.level(), me.side(), id, state);
    }
}

fn watch(
    On {
        step: &ObjectChanged(id),
        view,
        ..
    }: On<ObjectChanged>,
    mut memory: ResMut<Memory>,
) {
    let mut sightings: Vec<_> = view
        .standing()
        .filter_map(|me| Some((me.side(), news(view, me, id)?)))
        .collect();
    // One who sees where it went knows better than one who sees only that it has left.
    sightings.sort_by_key(|(_, state)| state.at == view.object_states()[id.index()].at);
    for (side, state) in sightings {
        memory.learn(view.level(), side, id, state);
    }
}
