//! The plain types that orders, steps, events and state are made of.

mod action;
mod attack;
mod cause;
mod deed_kind;
mod details;
mod interruption;
mod motion;
mod order;
mod order_file;
mod outcome;
mod question;
mod refusal;
mod sets;
mod waypoints;

pub use self::action::Action;
pub use self::attack::{Attack, ByRule, Mode, Target};
pub use self::cause::{Cause, Credit, DamageSource, Delay, Shock};
pub use self::deed_kind::DeedKind;
pub use self::details::Details;
pub use self::interruption::{Pending, RuleCursor, RuleOffer};
pub use self::motion::{
    Blocked, Force, MAX_DRIFT_SPEED, Motion, Pace, Push, PushCause, Reachable, Slide, Stop,
};
pub use self::order::{NamedOrder, Order, OrderKind, StandingAnswer};
pub use self::order_file::read_orders;
pub use self::outcome::{Outcome, Victory};
pub use self::question::{Choice, Defence, DefenceQuestion, Question};
pub use self::refusal::{Refusal, ensure};
pub use self::sets::{CombatantSet, GoalSet};
pub use self::waypoints::Waypoints;
