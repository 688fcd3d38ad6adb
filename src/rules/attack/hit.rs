//! Describes the quality of a hit, and lets mechanics adjust hits and their damage.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Records how well one projectile hit. Flechettes and fragments have no degrees of success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Quality {
    pub degrees: Option<i32>,
    pub critical: bool,
}

impl Quality {
    pub const PLAIN: Self = Self {
        degrees: None,
        critical: false,
    };
}

pub type Hits = SmallVec<[Quality; 12]>;

/// Lets a battle's mechanics change the hits and damage that one attack's dice give.
pub trait AttackAdjuster: Copy {
    /// Adjusts the number of hits of a successful attack. `first` is the quality of its first hit.
    fn hits(&self, hits: i32, _fired: i32, _first: Quality) -> i32 {
        hits
    }

    /// Adjusts one hit's damage, after its bonus and before armour.
    fn damage(&self, damage: i32, _quality: Quality) -> i32 {
        damage
    }

    /// Returns whether a hit's damage can depend on the number of hits.
    fn counts_hits(&self) -> bool {
        false
    }

    /// Returns the adjuster to use for the damage of an attack with this many hits.
    fn with_hits(self, _hits: usize) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
pub struct NoAdjustment;

impl AttackAdjuster for NoAdjustment {}
