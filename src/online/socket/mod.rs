//! A WebSocket that connects again whenever it is dropped, and the system's secure random numbers.
//!
//! Both sides have the same items, and `native` describes them.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;
