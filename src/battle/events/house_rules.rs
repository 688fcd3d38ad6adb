//! The events of a level's own rules.

use serde::{Deserialize, Serialize};

use crate::battle::model::StandingAnswer;
use crate::grid::{Square, Terrain};
use crate::level::formula::{CounterId, ParameterId, TagId};
use crate::level::house_rules::{MessageId, Roll};
use crate::level::{Body, CombatantId, RuleId, SideId, WeaponId};
use crate::rules::{Decimal, Faces, Number};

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

/// A combatant has been given a tag. If the combatant already has the tag, it lasts until the later of the two rounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tagged {
    pub who: CombatantId,
    pub tag: TagId,
    pub last_round: Option<i32>,
    /// The giver, if the tag remembers one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<CombatantId>,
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AbilityUsed {
    pub rule: RuleId,
    pub who: CombatantId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Body>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Square>,
    /// `needed` and `roll` are both absent for an ability with no `chance`.
    pub needed: Option<i32>,
    pub roll: Option<i32>,
}

impl AbilityUsed {
    pub fn has_failed(&self) -> bool {
        self.roll > self.needed
    }
}

/// A combatant's side has chosen not to let a rule fire.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declined {
    pub rule: RuleId,
    pub who: CombatantId,
}

/// This event is also the step that asks for the change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingAnswerSet {
    pub side: SideId,
    pub rule: RuleId,
    pub answer: StandingAnswer,
}

/// A rule has replaced the dice of the roll that follows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiceReplaced {
    pub rule: RuleId,
    pub of: Roll,
    pub who: Option<CombatantId>,
}

/// Dice have been rolled for the amount of an effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AmountRolled {
    pub rule: RuleId,
    pub dice: Faces,
    pub total: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counted {
    pub who: CombatantId,
    pub counter: CounterId,
    pub count: i32,
}

/// A rule has stopped a walk or, if there is a weapon, cancelled an attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Halted {
    pub who: CombatantId,
    pub weapon: Option<WeaponId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revived {
    pub who: CombatantId,
    pub at: Square,
    pub hp: i32,
}

/// A rule has put a combatant, standing or fallen, on a square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub who: CombatantId,
    pub at: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeaponGiven {
    pub who: CombatantId,
    pub weapon: WeaponId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeaponTaken {
    pub who: CombatantId,
    pub weapon: WeaponId,
}
