//! Runs Bevy systems in a fixed order, one step at a time. It knows nothing of the game.
//!
//! A *step* is a value that asks for something to be done. A [`StepSchedule`] lists the systems that take each kind of
//! step. A system may add further steps to its [`NewSteps`], and those are resolved before the next system runs, which
//! is what fixes the order of the dice.
//!
//! Bevy's observers work much like this. But several observers of one event run in no promised order, and a
//! chain of them cannot be paused for a player's answer.

mod copiers;
mod schedule;
mod step_queue;
mod system;
mod system_list;

pub use self::schedule::StepSchedule;
pub use self::step_queue::{NewSteps, StepEnum, StepQueue, StepVariant};
pub use self::system::{StepContext, StepInput};
pub use self::system_list::SystemList;
