//! Which combatants one side can see under fog. A side sees whatever its team does.

use crate::battle::model::CombatantSet;
use crate::level::{CombatantId, Level, SideId};

#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub level: &'a Level,
    pub side: SideId,
    /// Every combatant of the side's team.
    pub friends: CombatantSet,
    /// The side's friends, and the enemies that they have in sight or saw fall.
    pub seen: CombatantSet,
}

impl Observer<'_> {
    pub fn sees(&self, who: CombatantId) -> bool {
        self.seen.contains(who)
    }

    /// Whether a combatant is on the side's team, in which case nothing about it is hidden.
    pub fn is_friend(&self, who: CombatantId) -> bool {
        self.friends.contains(who)
    }

    pub fn is_with(&self, side: SideId) -> bool {
        self.level.are_friends(self.side, side)
    }
}
