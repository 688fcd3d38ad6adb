//! A battle without its world, for keeping many at once.

use super::events::History;
use super::snapshot::Snapshot;
use super::world::{Battle, SetUp};

/// A world and its systems take about 350 kB, which is more than all the rest of an ordinary battle.
pub struct ParkedBattle {
    set_up: SetUp,
    snapshot: Snapshot,
    history: History,
}

impl ParkedBattle {
    pub fn new(battle: &Battle) -> Self {
        Self {
            set_up: battle.set_up.clone(),
            snapshot: battle.snapshot(),
            history: battle.history().clone(),
        }
    }

    /// Gives the battle a new world, in which it goes on exactly as it would have.
    pub fn resume(self) -> Battle {
        Battle::resume(self.set_up, &self.snapshot, self.history)
    }
}
