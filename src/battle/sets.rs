//! Small sets that are cheap to copy.

use std::ops::BitAnd;

use serde::{Deserialize, Serialize};

use crate::level::{CombatantId, Level, SideId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CombatantSet([u64; Level::MAX_COMBATANTS / 64]);

impl CombatantSet {
    pub fn contains(&self, who: CombatantId) -> bool {
        self.0[who.index() / 64] >> (who.index() % 64) & 1 == 1
    }

    pub fn set(&mut self, who: CombatantId, is_member: bool) {
        let word = &mut self.0[who.index() / 64];
        let bit = who.index() % 64;
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

impl BitAnd for CombatantSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl FromIterator<CombatantId> for CombatantSet {
    fn from_iter<I: IntoIterator<Item = CombatantId>>(members: I) -> Self {
        let mut set = Self::default();
        for who in members {
            set.set(who, true);
        }
        set
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideSet(u8);

impl SideSet {
    pub fn contains(self, side: SideId) -> bool {
        self.0 >> side.0 & 1 == 1
    }

    pub fn set(&mut self, side: SideId, is_member: bool) {
        self.0 = self.0 & !(1 << side.0) | u8::from(is_member) << side.0;
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// This side if it is a member, and no other.
    pub fn only(self, side: SideId) -> Self {
        Self(self.0 & 1 << side.0)
    }
}

impl FromIterator<SideId> for SideSet {
    fn from_iter<I: IntoIterator<Item = SideId>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, side| bits | 1 << side.0))
    }
}
