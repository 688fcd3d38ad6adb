//! Lets tests reach into a battle's world, as a mechanic's system would.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy_ecs::prelude::*;

use super::Battle;
use crate::battle::copy;
use crate::battle::schedule::{Schedule, on};
use crate::battle::steps::{BoardChanged, ReviewGoals};

impl Battle {
    pub(in crate::battle) fn edit(&mut self, change: impl FnOnce(&mut World)) {
        change(&mut self.world);
        self.world.flush();
        let has_board_changed = Arc::new(AtomicBool::new(false));
        let flag = has_board_changed.clone();
        // Every system in `copy` runs after any system that has `Commands`, so this empty system makes them all run.
        let mut copy_all = Schedule::default();
        copy::add_systems(&mut copy_all);
        copy_all.add(on::<ReviewGoals>().run(|_: Commands| {}));
        copy_all.add(on::<BoardChanged>().run(move || flag.store(true, Relaxed)));
        copy_all.resolve(
            ReviewGoals.into(),
            &mut self.pending,
            &mut self.world,
            &mut self.whole,
            &mut self.history,
        );
        if has_board_changed.load(Relaxed) {
            self.resolve(BoardChanged);
        }
        self.refresh_side_view();
    }

    /// Returns the world, after registering every component and resource that any system uses.
    pub(in crate::battle) fn world_with_every_system(&mut self) -> &mut World {
        self.schedule.initialize_all(&mut self.world);
        &mut self.world
    }

    /// Returns how many component removals the world still has on record.
    pub(in crate::battle) fn removals_noted(&self) -> usize {
        self.world
            .removed_components()
            .iter()
            .map(|(_, notes)| notes.len())
            .sum()
    }
}
