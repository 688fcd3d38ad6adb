//! The events of moving, and of seeing who has moved.

use serde::{Deserialize, Serialize};

use crate::battle::model::{Motion, Pace, Push, PushCause, Stop};
use crate::grid::{Offset, Path, Square};
use crate::level::{Body, CombatantId, WeaponId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    pub who: CombatantId,
    pub from: Square,
    pub path: Path,
    pub pace: Pace,
    /// Whether the walk stopped short, as when an unseen enemy or object was in the way.
    pub halted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jetted {
    pub who: CombatantId,
    pub weapon: WeaponId,
    pub direction: Offset,
    pub rounds: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pushed {
    pub who: Body,
    pub cause: PushCause,
    pub from: Square,
    pub to: Square,
    pub stop: Option<Stop>,
    pub drift: Offset,
}

impl Pushed {
    pub fn new(push: &Push, motion: &Motion) -> Self {
        Self {
            who: push.who,
            cause: push.cause,
            from: motion.from,
            to: motion.slide.to,
            stop: motion.slide.stop,
            drift: motion.drift,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Collided {
    /// The mover.
    pub who: Body,
    /// The body that the mover struck. It is absent if the mover struck terrain.
    pub target: Option<Body>,
    /// Where the mover stopped.
    pub at: Square,
    /// The step that was blocked.
    pub direction: Offset,
    /// The steps that were still to go.
    pub speed: i32,
    pub mover_dice: i32,
    pub target_dice: i32,
}

impl Collided {
    /// Returns each body that takes damage, with its number of dice, in the order that they are rolled.
    pub fn injuries(&self) -> impl Iterator<Item = (Body, i32)> + use<> {
        let target = self.target.map(|target| (target, self.target_dice));
        [(self.who, self.mover_dice)]
            .into_iter()
            .chain(target)
            .filter(|&(_, dice)| dice > 0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escaped {
    pub who: CombatantId,
    pub at: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrived {
    pub who: CombatantId,
    pub at: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovedByReferee {
    pub who: CombatantId,
    pub to: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpotRolled {
    pub who: CombatantId,
    pub target: CombatantId,
    pub needed: i32,
    pub roll: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighted {
    pub who: CombatantId,
    pub at: Square,
}

/// A side has lost sight of an enemy. This type also serves as the marker of where the enemy was last seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostSight {
    pub who: CombatantId,
    pub at: Square,
}
