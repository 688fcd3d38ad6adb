//! The machinery under the mechanics: what they register with, and what runs and stores what they register.

mod entities;
mod mirror;
mod registry;
mod resolver;
mod roster;
mod run_order;
mod state;
mod steps;
mod type_table;

pub use entities::{ByCombatant, Id, Things};
pub use mirror::Mirror;
pub use registry::Registry;
pub use resolver::{Agendas, Resolver, Target};
#[cfg(test)]
pub use roster::Touches;
pub use state::{Known, Rows, Saved, Slot};
pub use steps::{Agenda, Battles, On, Purpose, Step};
