//! One side, looking at the whole battle through the fog. It sees whatever its team does.

use super::engine::Id;
use super::sets::CombatantSet;
use super::{Fighter, View};
use crate::grid::Square;
use crate::level::{Body, CombatantId, SideId};

pub struct Viewer<'a> {
    pub side: SideId,
    pub whole: &'a View,
    /// Its team's members, and the enemies that they have in sight or saw fall.
    pub seen: CombatantSet,
}

impl<'a> Viewer<'a> {
    pub fn new(whole: &'a View, side: SideId) -> Self {
        Self {
            side,
            whole,
            seen: whole.seen_by(side),
        }
    }

    pub fn sees(&self, who: CombatantId) -> bool {
        self.seen.contains(who)
    }

    pub fn sees_body(&self, body: Body) -> bool {
        match body {
            Body::Combatant(who) => self.sees(who),
            Body::Object(object) => self.sees_object(object),
        }
    }

    /// Those whose eyes it has.
    pub fn members(&self) -> impl Iterator<Item = &'a Fighter> {
        self.whole.friends_of(self.side)
    }

    pub fn has_in_sight(&self, square: Square) -> bool {
        self.members()
            .any(|member| self.whole.map().in_sight(member.at(), square))
    }

    pub fn sees_entity(&self, id: Id) -> bool {
        if self.whole.is_combatant(id) {
            self.sees(id.combatant())
        } else {
            self.whole.is_discovered_by(self.side, id)
        }
    }

    pub fn is_with(&self, side: SideId) -> bool {
        self.whole.level().are_friends(self.side, side)
    }

    /// Whether someone is of its team, which has no secrets from it.
    pub fn is_friend(&self, who: CombatantId) -> bool {
        self.is_with(self.whole.level().combatant(who).side)
    }
}
