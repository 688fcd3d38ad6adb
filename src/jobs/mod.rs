//! Work in the background, on a thread of a task pool or in one of a browser's workers.
//!
//! Both sides have the same items, and `native` describes them.

#[cfg(target_family = "wasm")]
mod browser;
mod job;
#[cfg(any(test, target_family = "wasm"))]
pub mod message;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use self::browser::*;
pub use self::job::Job;
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;
