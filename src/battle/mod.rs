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
#[cfg(not(target_family = "wasm"))]
mod parked;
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

pub use self::events::Entry;
pub use self::events::{BattleEvent, Collided, Deed, Hit, RuleModifier};
#[cfg(any(test, feature = "game"))]
pub use self::model::Defence;
#[cfg(feature = "game")]
pub use self::model::Delay;
pub use self::model::{
    Action, Attack, Choice, Credit, DamageSource, DeedKind, DefenceQuestion, Details, Force, Mode,
    NamedOrder, Order, OrderKind, Outcome, Pace, Push, PushCause, Reachable, Refusal, Shock,
    StandingAnswer, Stop, Target, Victory, Waypoints, read_orders,
};
#[cfg(not(target_family = "wasm"))]
pub use self::parked::ParkedBattle;
#[cfg(any(test, feature = "game"))]
pub use self::preview::Threat;
#[cfg(feature = "game")]
pub use self::preview::{BestDefence, Consequences, DriftPath, Forecast, Outlook};
pub use self::preview::{Chain, DiceModel, Injury, InjuryOutcome, Link};
pub use self::queries::attacks::Engagement;
pub use self::queries::context::{Attempt, RuleContext, Surroundings};
pub use self::queries::initiative::actions_in;
#[cfg(any(test, feature = "game"))]
pub use self::queries::sight_cache::SightCache;
#[cfg(feature = "game")]
pub use self::save::could_be_told;
pub use self::save::{Effort, PlayerSetup, Save, Seat};
pub use self::snapshot::Snapshot;
#[cfg(any(test, feature = "game"))]
pub use self::state::Cloud;
pub use self::state::SideKnowledge;
pub use self::state::{
    Board, CombatantState, Drift, Guarding, Health, HeldTag, Impact, Magazine, ObjectState,
    OpenGoal, View,
};
pub use self::steps::{Away, Plan};
pub use self::undo::Undo;
pub use self::world::Battle;
