//! The machinery under the mechanics: what they register with, and what runs and stores what they register.

mod entities;
mod mirror;
mod registry;
mod state;
mod steps;

pub use entities::{ByCombatant, Id, Things};
pub use mirror::Mirror;
pub use registry::Registry;
pub use state::{Known, Rows, Saved, Slot};
pub use steps::{Agenda, Resolver, Step};

/// What the engine itself keeps in the world. None of it is state: it is history, or follows from state.
#[cfg(test)]
pub fn own_types() -> [std::any::TypeId; 5] {
    use std::any::TypeId;
    [
        TypeId::of::<Id>(),
        TypeId::of::<entities::Roster>(),
        TypeId::of::<Agenda>(),
        TypeId::of::<super::View>(),
        TypeId::of::<super::History>(),
    ]
}
