//! One side, looking at the whole battle through the fog.

use std::ops::Deref;

use super::sight;
use crate::battle::state::{CloudState, CombatantState, Observer, View};
use crate::grid::Square;
use crate::level::{Body, CombatantId, ObjectId, SideId};

/// An [`Observer`] together with the whole battle, so that it can also say which squares and objects the side sees.
pub struct Viewer<'a> {
    pub whole: &'a View,
    observer: Observer<'a>,
}

impl<'a> Deref for Viewer<'a> {
    type Target = Observer<'a>;

    fn deref(&self) -> &Observer<'a> {
        &self.observer
    }
}

impl<'a> Viewer<'a> {
    pub fn new(whole: &'a View, side: SideId) -> Self {
        Self {
            whole,
            observer: whole.observer(side),
        }
    }

    pub fn sees_body(&self, body: Body) -> bool {
        match body {
            Body::Combatant(who) => self.sees(who),
            Body::Object(object) => self.sees_object(object),
        }
    }

    /// Returns the standing combatants of the side's team, whose sight the side shares.
    pub fn members(&self) -> impl Iterator<Item = &'a CombatantState> {
        self.whole.friends_of(self.side)
    }

    pub fn has_in_sight(&self, square: Square) -> bool {
        self.members()
            .any(|member| self.whole.map().in_sight(member.at(), square))
    }

    pub fn sees_object(&self, object: ObjectId) -> bool {
        self.would_see(object, self.whole.object_states()[object.index()].at)
    }

    pub fn would_see(&self, object: ObjectId, at: Square) -> bool {
        self.members()
            .any(|member| sight::notices_object(self.whole, member, object, at))
    }

    /// Whether the side sees both the actor and the target of a house rule, where the rule has them.
    pub fn sees_all_of(&self, who: Option<CombatantId>, target: Option<Body>) -> bool {
        who.is_none_or(|who| self.sees(who)) && target.is_none_or(|body| self.sees_body(body))
    }

    pub fn knows_of_cloud(&self, at: Square, last_round: i32) -> bool {
        self.whole
            .state
            .clouds
            .iter()
            .any(|CloudState { cloud, discovered }| {
                (cloud.at, cloud.last_round) == (at, last_round) && discovered.0.contains(self.side)
            })
    }
}
