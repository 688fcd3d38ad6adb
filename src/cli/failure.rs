//! Defines the ways in which a command can fail.

/// A command's error has a message that is ready to show to the user.
pub type Failure = Box<dyn std::error::Error>;

/// The user stopped a command with Ctrl-C. The command has already printed its partial results.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;
