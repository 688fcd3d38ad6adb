//! One side, as the fog treats it. A side sees whatever its team does.

use crate::battle::model::CombatantSet;
use crate::level::{CombatantId, Level, SideId};

#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub level: &'a Level,
    pub side: SideId,
    /// Everyone of its team.
    pub friends: CombatantSet,
    /// Its friends, and the enemies that they have in sight or saw fall.
    pub seen: CombatantSet,
}

impl Observer<'_> {
    pub fn sees(&self, who: CombatantId) -> bool {
        self.seen.contains(who)
    }

    /// Whether a combatant is of its team, which has no secrets from it.
    pub fn is_friend(&self, who: CombatantId) -> bool {
        self.friends.contains(who)
    }

    pub fn is_with(&self, side: SideId) -> bool {
        self.level.are_friends(self.side, side)
    }
}
