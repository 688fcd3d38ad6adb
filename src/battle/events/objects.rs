//! The events of doors, consoles and things that break.

use serde::{Deserialize, Serialize};

use crate::battle::model::{Credit, DamageSource};
use crate::grid::Square;
use crate::level::{CombatantId, ObjectId, WeaponId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoorMoved {
    /// This is absent if a house rule moved the door, or if the side saw only the door.
    pub who: Option<CombatantId>,
    pub object: ObjectId,
    pub at: Square,
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConsoleUsed {
    pub who: CombatantId,
    pub object: ObjectId,
    pub at: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Destroyed {
    pub object: ObjectId,
    pub cause: DamageSource,
    pub by: Option<CombatantId>,
    pub weapon: Option<WeaponId>,
    pub at: Square,
}

impl Destroyed {
    pub fn new(object: ObjectId, at: Square, cause: DamageSource, credit: Option<Credit>) -> Self {
        let by = credit.and_then(Credit::author);
        let weapon = credit.and_then(Credit::weapon);
        Self {
            object,
            cause,
            by,
            weapon,
            at,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Breached {
    pub object: ObjectId,
    pub at: Square,
}
