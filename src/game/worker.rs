//! Work that is usually instant but may not be, kept off the window's thread.

use bevy::app::{TaskPoolOptions, TaskPoolPlugin};

use super::egui::Context;
use crate::jobs::{self, Job, Pending};

/// Sets up enough threads on any machine that a long search delays neither the odds nor a save.
pub fn task_pools() -> TaskPoolPlugin {
    let mut options = TaskPoolOptions::default();
    options.async_compute.min_threads = 4;
    options.io.min_threads = 3;
    TaskPoolPlugin {
        task_pool_options: options,
    }
}

/// Runs one job at a time in the background, and keeps the result of the last one.
pub struct Worker<Key, Output> {
    finished: Option<(Key, Output)>,
    working: Option<(Key, Pending<Output>)>,
}

impl<Key, Output> Default for Worker<Key, Output> {
    fn default() -> Self {
        Self {
            finished: None,
            working: None,
        }
    }
}

impl<Key: PartialEq + Clone, Output: Send + 'static> Worker<Key, Output> {
    /// Returns the result for this key if it is ready. Otherwise it starts the job, and the window is woken when that
    /// ends.
    pub fn ask<J: Job<Output = Output>>(
        &mut self,
        ctx: &Context,
        key: &Key,
        job: impl FnOnce() -> J,
    ) -> Option<&Output> {
        self.collect(Pending::take);
        if self.working.is_none()
            && self
                .finished
                .as_ref()
                .is_none_or(|finished| finished.0 != *key)
        {
            let ctx = ctx.clone();
            let pending = jobs::start(job(), move || ctx.request_repaint());
            self.working = Some((key.clone(), pending));
            self.collect(Pending::take_after_short_wait);
        }
        self.finished
            .as_ref()
            .filter(|finished| finished.0 == *key)
            .map(|finished| &finished.1)
    }

    /// Returns the last result, which may be for an earlier key.
    pub fn latest(&self) -> Option<&Output> {
        self.finished.as_ref().map(|finished| &finished.1)
    }

    fn collect(&mut self, take: fn(&mut Pending<Output>) -> Option<Output>) {
        if let Some(output) = self.working.as_mut().and_then(|(_, pending)| take(pending)) {
            self.finished = self.working.take().map(|(key, _)| (key, output));
        }
    }
}
