//! The events of a level's own rules.

use serde::{Deserialize, Serialize};

use crate::grid::{Square, Terrain};
use crate::level::formula::{ParameterId, TagId};
use crate::level::house_rules::MessageId;
use crate::level::{Body, CombatantId, RuleId};
use crate::rules::{Decimal, Number};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleFired {
    pub rule: RuleId,
    pub who: Option<CombatantId>,
    pub target: Option<Body>,
    /// `needed` and `roll` are both absent for a rule with no `chance`.
    pub needed: Option<i32>,
    pub roll: Option<i32>,
}

/// A rule's condition held, but its `chance` roll failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChanceFailed(pub RuleFired);

/// A rule has changed a number. For damage, `before` and `after` are totals over the hits that the rule changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    pub rule: RuleId,
    pub number: Number,
    pub who: Option<CombatantId>,
    pub target: Option<Body>,
    pub before: i32,
    pub after: i32,
}

/// One rule's part of a needed number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleModifier {
    pub rule: RuleId,
    pub percent: i32,
}

/// This rule reached the limit on what house rules may do in one order, so no more rules fire until the next order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RanAway {
    pub rule: RuleId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterSet {
    pub parameter: ParameterId,
    pub value: Decimal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub text: MessageId,
}

/// A combatant has been given a tag. This event is also the step that asks for that. If the combatant already has the
/// tag, it lasts until the later of the two rounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tagged {
    pub who: CombatantId,
    pub tag: TagId,
    pub last_round: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Untagged {
    pub who: CombatantId,
    pub tag: TagId,
}

/// A zone's gravity has changed. This event and [`TerrainChanged`] are also the steps that ask for those changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GravityChanged {
    /// The zone's index in the level's list.
    pub zone: usize,
    pub g: Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainChanged {
    pub from: Square,
    pub to: Square,
    pub terrain: Terrain,
}
