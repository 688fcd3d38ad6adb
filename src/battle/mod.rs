//! The battle: a headless ECS world, and the mechanics that play in it.
//!
//! An [`Order`] is checked against a [`View`], and is either refused or becomes a [`Plan`]. The mechanics' systems
//! resolve the plan step by step, and report what happened as [`BattleEvent`]s.
//!
//! `docs/architecture.md` lists these modules in layers, and follows one order through them. `schedule.rs` has the
//! order of every system, and `mechanics/smoke.rs` is a small mechanic to begin with.

pub mod checks;
mod copy;
mod engine;
pub mod events;
mod fork;
pub mod json;
mod mechanics;
mod model;
mod out_of_turn;
pub mod preview;
pub mod proposals;
pub mod queries;
mod save;
mod schedule;
mod snapshot;
mod state;
pub mod steps;
#[cfg(test)]
pub mod tests;
mod undo;
pub mod words;
mod world;

pub use self::events::{BattleEvent, Collided, Deed, Entry, Hit, RuleModifier};
pub use self::model::{
    Attack, Credit, DeedKind, Defence, DefenceQuestion, Delay, Fall, Force, Mode, NamedOrder,
    Order, OrderKind, Outcome, Pace, Push, PushCause, Question, Reachable, Refusal, Shock, Stop,
    Target, Victory, read_orders,
};
pub use self::preview::{
    BestDefence, Chain, Consequences, DiceModel, DriftPath, Forecast, Injury, InjuryOutcome, Link,
    Outlook, Threat,
};
pub use self::queries::attacks::Engagement;
pub use self::queries::context::{Attempt, RuleContext, Surroundings};
pub use self::queries::initiative::actions_in;
pub use self::queries::sight_cache::SightCache;
pub use self::save::{Effort, PlayerSetup, Save, Seat};
pub use self::snapshot::Snapshot;
pub use self::state::{
    Board, Cloud, CombatantState, Drift, Guarding, Health, HeldTag, Impact, Magazine, ObjectState,
    OpenGoal, SideKnowledge, View,
};
pub use self::steps::{Away, Plan};
pub use self::undo::Undo;
pub use self::world::Battle;
