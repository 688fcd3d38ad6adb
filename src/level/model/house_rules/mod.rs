//! Holds a level's house rules and parameters, compiled and ready to play.

mod collection;
mod effects;
mod event;
mod order_limit;
mod rule;
mod scope;

pub use collection::HouseRules;
pub use effects::{Damage, EFFECTS, Effect, MessageId, Spot, Who};
pub use event::Event;
pub use order_limit::OrderLimit;
pub use rule::{Change, HouseRule, OnRule, RuleId};
pub use scope::{event_of, scope_of};
