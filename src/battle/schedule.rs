//! The order of everything: the moments of a battle, and the stages within each step.
//!
//! ```text
//! BattleStart
//! └▶ RoundStart ─▶ NextAction ─▶ ActionStart ─▶ (orders) ─▶ ActionEnd
//!       ▲            │  ▲                                      │
//!       └─ RoundEnd ◀┘  └──────────────────────────────────────┘
//! ```
//!
//! Each order is followed by `Settle`, if house rules or a referee could have cut the action short.
//!
//! An attack is `Declare`d, answered by its defender, and `Deliver`ed. Hits then become `Harm`, which may
//! lead to `Stun` or `PutOut`, and recoil becomes a `Push`. Each of those steps is defined by its mechanic.

use super::engine::{On, Registry};
use crate::level::CombatantId;

/// When several systems take one step, they run in this order. All that one asks for is resolved
/// before the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Costs are paid, and notes are taken of how things stand.
    Prepare,
    /// The step's own mechanic does what it asks.
    Resolve,
    /// Other mechanics bring their state up to date.
    React,
    /// Hits move what they struck.
    Impact,
    /// Recoil, blasts and drift move people and things.
    Push,
    /// What that broke goes off.
    Aftermath,
    /// What stays on the board appears, or goes.
    Linger,
    /// Who sees whom is worked out, and told.
    Sight,
    /// House rules fire.
    HouseRules,
    /// Goals are checked, and the battle may end.
    Judge,
    RollInitiative,
    /// The battle goes on to its next moment.
    Continue,
}

pub struct BattleStart;

pub struct RoundStart;

/// Whoever has the highest score acts, or else the round ends.
pub struct NextAction {
    /// Who has just acted, unless the round has just begun.
    pub after: Option<CombatantId>,
}

pub struct ActionStart {
    pub who: CombatantId,
}

pub struct ActionEnd {
    pub who: CombatantId,
}

pub struct RoundEnd;

/// An order has been resolved, and the battle is about to wait for the next.
pub struct Settle;

/// Terrain, gravity or what blocks sight has changed. The engine adds this step by itself.
pub struct BoardChanged;

/// Someone's place or state has changed, so what it and its enemies know of one another may have too.
pub struct LookAround {
    pub who: CombatantId,
}

/// The looking is over for now, and each side can be told whom it has found and lost.
pub struct AnnounceSightings;

pub fn plugin(registry: &mut Registry) {
    go_on(registry, |_: &BattleStart| RoundStart);
    go_on(registry, |_: &RoundStart| NextAction { after: None });
    go_on(registry, |end: &ActionEnd| NextAction {
        after: Some(end.who),
    });
    go_on(registry, |_: &RoundEnd| RoundStart);
}

/// Has one moment follow another, unless the battle is over by then.
fn go_on<From: Send + Sync + 'static, To: Send + Sync + 'static>(
    registry: &mut Registry,
    next: impl Fn(&From) -> To + Copy + Send + Sync + 'static,
) {
    let go_on = move |On {
                          step, view, agenda, ..
                      }: On<From>| {
        if view.outcome().is_none() {
            agenda.add(next(step));
        }
    };
    registry.add_system(Stage::Continue, go_on);
}
