//! The steps of doors, consoles and things that break.

use crate::battle::model::{Attack, Credit};
use crate::grid::Square;
use crate::level::{CombatantId, ObjectId};

/// A shot or strike at an object, which cannot answer it.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackObject {
    pub attack: Attack,
    pub object: ObjectId,
    pub at: Square,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UseDoor {
    pub who: CombatantId,
    pub object: ObjectId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UseConsole {
    pub who: CombatantId,
    pub object: ObjectId,
}

/// A house rule opens or closes a door, even if it is locked.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveDoor {
    pub object: ObjectId,
    pub open: bool,
}

/// A step that follows every change to an object.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectChanged(pub ObjectId);

/// Sets off every destroyed canister and pane that has not gone off yet.
#[derive(Clone, Debug, PartialEq)]
pub struct SetOffBroken;

#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    pub object: ObjectId,
    pub at: Square,
    pub credit: Credit,
}
