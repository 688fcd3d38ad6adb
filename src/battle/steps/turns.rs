//! The steps that make up the turn cycle, and the steps that any mechanic may need.
//!
//! ```text
//! BattleStart
//! └▶ RoundStart ─▶ NextAction ─▶ ActionStart ─▶ (orders) ─▶ ActionEnd
//!       ▲            │  ▲                                      │
//!       └─ RoundEnd ◀┘  └──────────────────────────────────────┘
//! ```

use crate::battle::events::{BattleEvent, HpSet, MovedByReferee};
use crate::battle::model::{Action, Attack, Question};
use crate::level::{CombatantId, GoalId, ObjectId, SideId};

#[derive(Clone, Debug, PartialEq)]
pub struct BattleStart;

#[derive(Clone, Debug, PartialEq)]
pub struct RoundStart;

/// Whoever has the highest score acts, or else the round ends.
#[derive(Clone, Debug, PartialEq)]
pub struct NextAction {
    /// The combatant that has just acted, or `None` if the round has just begun.
    pub after: Option<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ActionStart {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ActionEnd {
    pub who: CombatantId,
    pub action: Action,
}

impl ActionEnd {
    pub fn after(attack: &Attack) -> Self {
        Self {
            who: attack.who,
            action: Action::Attack(attack.mode),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoundEnd;

/// Checks whether an order has decided the battle or cut the action short, as a house rule, a ram, an interruption or a
/// referee can. This step comes after the rest of the order has been resolved.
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

/// A combatant pays the ticks for something that it does outside its own action, such as a defence.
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

/// Records the goals and parts of goals that have been met. If that opens an exit, any combatant that is waiting in the
/// exit leaves.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewGoals;

#[derive(Clone, Debug, PartialEq)]
pub struct Leave {
    pub who: CombatantId,
    pub goal: GoalId,
}

/// Logs an event. This step is for an event that must wait until earlier steps have shown who witnesses it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tell(pub BattleEvent);

/// Stops the battle until the question is answered. The pending steps then go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask(pub Question);

/// The answer to a [`Choice`](crate::battle::model::Choice).
#[derive(Clone, Debug, PartialEq)]
pub struct Choose {
    pub is_accepted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RefereeMove(pub MovedByReferee);

#[derive(Clone, Debug, PartialEq)]
pub struct RefereeHp(pub HpSet);
