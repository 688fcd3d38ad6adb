//! Clouds of smoke. Each is an entity, from when it spreads until it clears.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::events::SmokeSpread;
use crate::grid::Square;
use crate::level::SideSet;

/// A cloud blocks sight through its squares, except between adjacent squares. It has no other effect.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Cloud {
    /// Where the grenade went off.
    pub at: Square,
    pub squares: Arc<[Square]>,
    /// The cloud clears at the end of this round.
    pub last_round: i32,
}

impl From<&SmokeSpread> for Cloud {
    fn from(spread: &SmokeSpread) -> Self {
        Self {
            at: spread.at,
            squares: spread.squares.clone(),
            last_round: spread.last_round,
        }
    }
}

/// The sides that know of a cloud. Under fog, a side knows of one only once it has seen it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discovered(pub SideSet);

/// A later cloud has a higher number. Queries have no promised order, so they are sorted by this.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpawnOrder(pub u32);

/// A copy of a cloud's components.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CloudState {
    pub cloud: Cloud,
    pub discovered: Discovered,
}

impl CloudState {
    pub fn known_part(&self, observer: &Observer) -> Option<Self> {
        self.discovered.0.contains(observer.side).then(|| Self {
            cloud: self.cloud.clone(),
            discovered: Discovered(self.discovered.0.only(observer.side)),
        })
    }
}
