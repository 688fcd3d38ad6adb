//! Steps. A step is a value, such as `Push { who, .. }`, that asks for something to be done.
//!
//! One mechanic asks another for something by adding its step to the [`Agenda`]. `schedule` lists the systems that
//! take each step. A few events double as the step that asks for them.

mod attacks;
mod harm;
mod house_rules;
mod motion;
mod objects;
mod plan;
mod sight;
mod step;
mod turns;

pub use self::attacks::*;
pub use self::harm::*;
pub use self::house_rules::*;
pub use self::motion::*;
pub use self::objects::*;
pub use self::plan::Plan;
pub use self::sight::*;
pub use self::step::{Agenda, Offer, PendingSteps, Sequence, Step};
pub use self::turns::*;
