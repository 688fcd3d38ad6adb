//! Holds a level's house rules and parameters, compiled and ready to play.

mod collection;
mod description;
mod effects;
mod event;
mod order_limit;
mod rule;
mod scope;

pub use collection::HouseRules;
pub use effects::{
    Damage, EFFECTS, Effect, Heading, MessageId, Spot, WeaponChoice, Who, further_fields,
};
pub use event::Event;
pub use order_limit::OrderLimit;
pub use rule::{
    Ability, Change, Cost, DiceRule, Each, Forbid, Forbiddable, HouseRule, OnRule, OrderName, Roll,
    RuleId, TargetKind,
};
pub use scope::{event_of, forbidden_orders, scope_of};
