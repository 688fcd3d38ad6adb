//! The window and the commands share these exit statuses.

/// A shell expects this status from a program that was ended by Ctrl-C.
pub const INTERRUPTED: u8 = 130;
