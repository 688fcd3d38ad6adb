//! The events of attacks, and of the defences against them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::house_rules::RuleModifier;
use crate::battle::model::Mode;
use crate::grid::Square;
use crate::level::{Body, CombatantId, Reaction, WeaponId};
use crate::rules::{Faces, Modifiers};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRoll {
    pub who: CombatantId,
    pub target: Body,
    pub weapon: WeaponId,
    pub mode: Mode,
    pub from: Square,
    pub at: Square,
    pub rounds: i32,
    pub modifiers: Modifiers,
    /// Each house rule's share of the modifiers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<RuleModifier>,
    /// The needed number. It is absent for a shotgun shell, whose `roll` is a total on the flechette dice.
    pub needed: Option<i32>,
    pub roll: i32,
    /// The amount that is added to the roll for each further round. It is absent unless the attack is a burst of
    /// bullets.
    pub recoil: Option<i32>,
    /// The leftover die, or the flechette dice.
    pub dice: Faces,
    /// How many of `hits` came from the leftover die.
    pub leftover: i32,
    pub hits: i32,
    pub critical: bool,
    /// Whether a use of rocket boots braced the shot.
    #[serde(default)]
    pub boots: bool,
    /// The ranks of skill held back from a strike.
    #[serde(default)]
    pub guard: i32,
}

/// The target's dive took it out of sight or reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaded {
    pub who: CombatantId,
    pub target: CombatantId,
    pub weapon: WeaponId,
    pub rounds: i32,
}

/// An attack under fog in which a side saw only the attacker or only the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HalfSeen {
    pub who: Option<CombatantId>,
    pub target: Option<CombatantId>,
}

/// A bystander's roll for stray flechettes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StraysRolled {
    pub who: CombatantId,
    pub dice: Faces,
    pub total: i32,
    pub flechettes: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suppressed {
    pub who: CombatantId,
    pub weapon: WeaponId,
    pub at: Square,
    pub rounds: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NerveRolled {
    pub who: CombatantId,
    pub needed: i32,
    pub roll: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thrown {
    pub who: CombatantId,
    pub weapon: WeaponId,
    pub at: Square,
    pub modifiers: Modifiers,
    /// Each house rule's share of the modifiers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<RuleModifier>,
    pub needed: i32,
    pub roll: i32,
    pub lands: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Exploded {
    pub weapon: WeaponId,
    pub at: Square,
}

/// A cloud of smoke has spread over these squares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SmokeSpread {
    pub at: Square,
    pub squares: Arc<[Square]>,
    /// The cloud clears at the end of this round.
    pub last_round: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SmokeCleared {
    pub at: Square,
    pub last_round: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reloaded {
    pub who: CombatantId,
    pub weapon: WeaponId,
}

/// A combatant has got back all the ammunition and grenades that it began with. This event is also the step that asks
/// for that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resupplied {
    pub who: CombatantId,
}

/// The rounds in a gun are lost. This event is also the step that asks for that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unloaded {
    pub who: CombatantId,
    pub weapon: WeaponId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrderSet {
    pub who: CombatantId,
    pub reaction: Reaction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dodged {
    pub who: CombatantId,
    pub needed: i32,
    pub roll: i32,
    pub degrees: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dived {
    pub who: CombatantId,
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResistRolled {
    pub who: CombatantId,
    pub needed: i32,
    pub roll: i32,
}
