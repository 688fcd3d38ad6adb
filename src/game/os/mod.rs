//! What the game needs from the system that it runs on, besides files, jobs and sound.
//!
//! Both sides have the same items, and `native` describes them.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod fonts;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;
