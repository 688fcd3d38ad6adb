//! The host of a battle, which owns the battle, its dice, undo and the computer players.
//!
//! A client has only one side's knowledge and events, and talks to its host through the [`Host`] trait.
//! [`LocalHost`] is the host that runs in the same program as its client, and `online` has the one that is on a server.

#[cfg(feature = "game")]
mod computer;
#[cfg(feature = "game")]
mod local;
#[cfg(feature = "game")]
mod protocol;
#[cfg(feature = "game")]
mod replay;
#[cfg(feature = "game")]
pub mod search;
mod update;

#[cfg(feature = "game")]
pub use self::local::LocalHost;
#[cfg(feature = "game")]
pub use self::protocol::{
    ComputerTurn, Host, OrderReceipt, OrderRequest, Replay, Status, WaitingFor,
};
pub use self::update::Excerpt;
#[cfg(feature = "game")]
pub use self::update::Update;
#[cfg(not(target_family = "wasm"))]
pub use self::update::excerpt;
