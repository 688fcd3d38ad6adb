//! The battle: a headless ECS world, and the mechanics that play in it.
//!
//! An [`Order`] is checked against a [`View`] and refused, or becomes a [`Plan`]. The mechanics' systems
//! resolve that, step by step, and tell what happened as [`BattleEvent`]s.
//!
//! Begin with `mechanics/smoke.rs`, the smallest mechanic, and then `schedule.rs`. `engine` is the machinery
//! under them, and knows no rule.

mod board;
mod check;
mod deed_kind;
mod engine;
mod event;
mod fighter;
mod fork;
mod history;
pub mod json;
mod knowledge;
pub mod mechanics;
mod numbers;
mod order;
mod preview;
mod refusal;
mod save;
mod schedule;
mod sets;
mod sight_cache;
mod status;
#[cfg(test)]
pub mod tests;
mod undo;
mod view;
mod viewer;
pub mod words;
mod world;

pub use board::{Board, Slide, Stop};
pub use deed_kind::DeedKind;
pub use event::Deed;
pub use fighter::Fighter;
pub use history::{Entry, GivenOrder, History};
pub use knowledge::SideKnowledge;
pub use mechanics::attacks::{Attack, Engagement, Mode, Surroundings};
pub use mechanics::defence::{Defence, Guarding, Question};
pub use mechanics::goals::{OpenGoal, Outcome, Victory};
pub use mechanics::gravity::{Force, Push, PushCause};
pub use mechanics::house_rules::RuleModifier;
pub use mechanics::movement::{Pace, Reachable};
pub use mechanics::objects::ObjectState;
pub use mechanics::shooting::Magazine;
pub use mechanics::wounds::{Away, Fall};
pub use mechanics::{BattleEvent, Plan, events, plans};
pub use numbers::{Case, Details};
pub use order::{NamedOrder, Order, read_orders};
pub use preview::{
    BestDefence, Chain, Consequences, DriftPath, Fate, Forecast, Injury, Landed, Link, Outlook,
    Threat,
};
pub use refusal::Refusal;
pub use save::{Effort, Save, Seat, Table};
pub use sight_cache::SightCache;
pub use undo::Undo;
pub use view::View;
pub use world::{Battle, Snapshot};
