//! Small sets that are cheap to copy.

use std::ops::BitAnd;

use serde::{Deserialize, Serialize};

use crate::level::{CombatantId, GoalId, Level};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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

/// The derived comparison calls `memcmp`, which is slower for so few words.
impl PartialEq for CombatantSet {
    fn eq(&self, other: &Self) -> bool {
        let differences = self.0.iter().zip(&other.0).map(|(a, b)| a ^ b);
        differences.fold(0, |all, word| all | word) == 0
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
pub struct GoalSet([u64; Level::MAX_SIDES * Level::MAX_GOALS_AND_PARTS / 64]);

impl GoalSet {
    #[inline]
    pub fn contains(&self, goal: GoalId) -> bool {
        self.0[goal.index() / 64] >> (goal.index() % 64) & 1 == 1
    }

    pub fn set(&mut self, goal: GoalId, is_member: bool) {
        let word = &mut self.0[goal.index() / 64];
        let bit = goal.index() % 64;
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
