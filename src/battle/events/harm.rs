//! The events of wounds and falls.

use serde::{Deserialize, Serialize};

use crate::battle::model::{DamageSource, Shock};
use crate::grid::Square;
use crate::level::{Body, CombatantId, WeaponId};
use crate::rules::Faces;
use crate::rules::stun::Severity;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Damaged {
    /// The combatant or object that was damaged.
    pub who: Body,
    pub by: Option<CombatantId>,
    pub weapon: Option<WeaponId>,
    pub hits: Vec<Hit>,
    pub damage: i32,
    /// The hit points that were really lost, which is `damage` capped at the hit points that the victim had.
    pub lost: i32,
    pub hp: i32,
    /// This is absent if no damage got through.
    pub severity: Option<Severity>,
    /// Whether a collision caused the damage. Armour does not count against a collision.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub collision: bool,
    /// Whether a house rule's `Hurt` caused the damage. Armour does not count against that either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub house_rule: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub dice: Faces,
    /// The total of the dice, including their flat bonus.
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
    pub cause: DamageSource,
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
