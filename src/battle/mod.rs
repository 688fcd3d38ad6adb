//! The battle: an ECS world, the schedule that resolves orders in it, and saves.
//!
//! An [`Order`] is checked against a [`View`] and refused, or the systems resolve it and emit [`Event`]s.

mod board;
mod check;
mod components;
mod defence;
mod event;
mod forecast;
mod history;
mod horizon;
pub mod json;
mod order;
mod refusal;
mod save;
mod soundness;
mod systems;
#[cfg(test)]
pub mod tests;
mod turn;
mod undo;
mod view;
mod volley;
pub mod words;
mod world;

pub use board::{Arena, Board, Slide, Stop};
pub use check::Plan;
pub use components::{Fighter, Guarding, Magazine, Pace};
pub use defence::{Defence, dive_squares};
pub use event::{Deed, Event, Fall, PushCause};
pub use forecast::Forecast;
pub use history::{Entry, History, Step};
pub use horizon::Horizon;
pub use order::{NamedOrder, Order, read_orders};
pub use refusal::Refusal;
pub use save::{Save, Seat, Table};
pub use turn::{Attack, Mode, Outcome, Question, Victory};
pub use undo::Undo;
pub use view::View;
pub use volley::{Engagement, Footing};
pub use world::{Battle, Snapshot};
