//! Runs Bevy systems in a fixed order, one step at a time. It knows nothing of the game.
//!
//! A *step* is a value that asks for something to be done. A [`StepSchedule`] lists the systems that take each kind of
//! step. A system may add further steps to the [`StepQueue`], and those are resolved before the next system runs, which
//! is what fixes the order of the dice.
//!
//! Bevy's observers work much like this. But several observers of one event run in no promised order, and a
//! chain of them cannot be paused for a player's answer.

mod conditions;
mod handle;
mod schedule;
mod step_queue;
mod system;

pub use self::handle::ResourceHandle;
pub use self::schedule::{Handles, StepSchedule};
pub use self::step_queue::{StepEnum, StepQueue, StepVariant};
