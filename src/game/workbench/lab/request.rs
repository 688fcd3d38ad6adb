//! What the lab or the solver asks the Playtest tab to do.

use crate::battle::Save;
use crate::lab::Variant;

/// A battle for the Playtest tab to open.
pub enum PlaytestRequest {
    Play(Variant),
    /// A finished battle, and the name of its variant.
    Watch(String, Box<Save>),
}
