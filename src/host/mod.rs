//! The host of a battle, which owns the battle, its dice, undo and the computer players.
//!
//! A client has only one side's knowledge and events, and talks to its host through the [`Host`] trait.
//! [`LocalHost`] is the host that runs in the same program as its client.

mod computer;
mod local;
mod protocol;
mod replay;
pub mod search;

pub use self::local::LocalHost;
pub use self::protocol::{
    ComputerTurn, Excerpt, Host, OrderReceipt, OrderRequest, Replay, Status, Update, WaitingFor,
};
