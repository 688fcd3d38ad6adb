//! When effects run within a frame, and when they are cleared.

use bevy::prelude::*;

/// Marks an entity that is despawned when the board cuts to another moment, another side's view or another screen.
#[derive(Component, Default)]
pub struct TransientEffect;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectStage {
    /// Running effects advance first, so that a new effect is drawn at its very start.
    Tick,
    Enter,
    Spawn,
    Move,
}
