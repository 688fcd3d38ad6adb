//! The names of the two variants that always exist.

pub const EDITED: &str = "Edited level";

pub const OPENED: &str = "As opened";
