//! The events of wounds and falls.

use serde::{Deserialize, Serialize};

use crate::battle::model::{Fall, Shock};
use crate::grid::Square;
use crate::level::{Body, CombatantId, WeaponId};
use crate::rules::Faces;
use crate::rules::stun::Severity;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Damaged {
    /// The one harmed.
    pub who: Body,
    pub by: Option<CombatantId>,
    pub weapon: Option<WeaponId>,
    pub hits: Vec<Hit>,
    pub damage: i32,
    /// The part of `damage` that there were hit points left to take.
    pub lost: i32,
    pub hp: i32,
    /// Absent when nothing got through.
    pub severity: Option<Severity>,
    /// Whether it came of a collision, against which armour does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub collision: bool,
    /// Whether it came of a house rule's `Hurt`, against which armour does not count either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub house_rule: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub dice: Faces,
    /// The dice with their flat part.
    pub rolled: i32,
    pub degrees: Option<i32>,
    pub bonus: i32,
    pub critical: bool,
    pub damage: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmourWrecked {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stunned {
    pub who: CombatantId,
    pub cause: Shock,
    pub dice: Faces,
    pub relief: i32,
    pub lost: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnockedDown {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fell {
    pub who: CombatantId,
    pub cause: Fall,
    pub by: Option<CombatantId>,
    pub weapon: Option<WeaponId>,
    pub at: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Healed {
    pub who: CombatantId,
    pub gained: i32,
    pub hp: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HpSet {
    pub who: CombatantId,
    pub hp: i32,
}
