//! Identifies one side of a level, or a set of sides.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

pub const MAX_SIDES: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SideId(pub u8);

impl SideId {
    pub fn index(self) -> usize {
        self.0.into()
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

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns a set that holds only this side, or an empty set if the side is not a member.
    pub fn only(self, side: SideId) -> Self {
        Self(self.0 & 1 << side.0)
    }

    /// Returns the sides in the level's order.
    pub fn iter(self) -> impl Iterator<Item = SideId> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let side = (left != 0).then(|| SideId(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(side)
        })
    }
}

impl FromIterator<SideId> for SideSet {
    fn from_iter<I: IntoIterator<Item = SideId>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, side| bits | 1 << side.0))
    }
}

impl BitAnd for SideSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SideSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for SideSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
