//! The exit statuses that the window and the commands share.

/// What a shell expects of a program that was ended by Ctrl-C.
pub const INTERRUPTED: u8 = 130;
