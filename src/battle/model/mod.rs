//! The plain types that orders, steps, events and state are made of.

mod attack;
mod cause;
mod deed_kind;
mod motion;
mod order;
mod outcome;
mod question;
mod refusal;
mod sets;

pub use self::attack::{Attack, Details, Mode, Target};
pub use self::cause::{Cause, Credit, DamageSource, Delay, Shock};
pub use self::deed_kind::DeedKind;
pub use self::motion::{
    Blocked, Force, MAX_DRIFT_SPEED, Motion, Pace, Push, PushCause, Reachable, Slide, Stop,
};
pub use self::order::{NamedOrder, Order, OrderKind, read_orders};
pub use self::outcome::{Outcome, Victory};
pub use self::question::{Choice, Defence, DefenceQuestion, Question};
pub use self::refusal::{Refusal, ensure};
pub use self::sets::{CombatantSet, GoalSet};
