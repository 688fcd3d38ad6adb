//! The moments of a battle, and the steps that any mechanic may need.
//!
//! ```text
//! BattleStart
//! └▶ RoundStart ─▶ NextAction ─▶ ActionStart ─▶ (orders) ─▶ ActionEnd
//!       ▲            │  ▲                                      │
//!       └─ RoundEnd ◀┘  └──────────────────────────────────────┘
//! ```

use crate::battle::events::{BattleEvent, HpSet, MovedByReferee};
use crate::battle::model::Question;
use crate::level::{CombatantId, GoalId, ObjectId, SideId};

#[derive(Clone, Debug, PartialEq)]
pub struct BattleStart;

#[derive(Clone, Debug, PartialEq)]
pub struct RoundStart;

/// Whoever has the highest score acts, or else the round ends.
#[derive(Clone, Debug, PartialEq)]
pub struct NextAction {
    /// Who has just acted, unless the round has just begun.
    pub after: Option<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ActionStart {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ActionEnd {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoundEnd;

/// An order has been resolved. This step follows one that house rules, a ram, an interruption or a referee may have
/// decided the battle in, or cut the action short.
#[derive(Clone, Debug, PartialEq)]
pub struct Settle;

/// Terrain, gravity or what blocks sight has changed. No mechanic has to add this step: `copy.rs` does.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardChanged;

/// Ends the action with no deed.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub who: CombatantId,
}

/// Someone pays for an action outside its own.
#[derive(Clone, Debug, PartialEq)]
pub struct PayForReaction {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PayForOpening {
    pub side: SideId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CountUse {
    pub who: CombatantId,
    pub object: ObjectId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeclareWinner {
    pub side: SideId,
}

/// Notes the parts that have been met, and lets whoever is waiting in an exit that this opens go.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewGoals;

#[derive(Clone, Debug, PartialEq)]
pub struct Leave {
    pub who: CombatantId,
    pub goal: GoalId,
}

/// A step that tells an event, for one that must wait until earlier steps have shown who witnesses it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tell(pub BattleEvent);

/// Stops the battle until the question is answered. The pending steps then go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask(pub Question);

/// The answer to a [`Choice`].
#[derive(Clone, Debug, PartialEq)]
pub struct Choose {
    pub is_accepted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RefereeMove(pub MovedByReferee);

#[derive(Clone, Debug, PartialEq)]
pub struct RefereeHp(pub HpSet);
