//! Work that is usually instant but may not be, kept off the window's thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use bevy::app::{TaskPoolOptions, TaskPoolPlugin};
use bevy::platform::cell::SyncCell;
use bevy::tasks::AsyncComputeTaskPool;

use super::egui::Context;

/// Sets up enough threads on any machine that a long search delays neither the odds nor a save.
pub fn task_pools() -> TaskPoolPlugin {
    let mut options = TaskPoolOptions::default();
    options.async_compute.min_threads = 4;
    options.io.min_threads = 3;
    TaskPoolPlugin {
        task_pool_options: options,
    }
}

/// Runs one calculation at a time in the background, and keeps the result of the last one.
pub struct Worker<Key, Output> {
    finished: Option<(Key, Output)>,
    working: Option<(Key, SyncCell<Receiver<Output>>)>,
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
    /// How long to wait for a result. It is long enough for an ordinary one to arrive in the frame that asks for it.
    const SHORT_WAIT: Duration = Duration::from_millis(2);

    /// Returns the result for this key if it is ready. Otherwise it starts the work, and the window is woken when that
    /// ends.
    pub fn ask<Work>(
        &mut self,
        ctx: &Context,
        key: &Key,
        prepare: impl FnOnce() -> Work,
    ) -> Option<&Output>
    where
        Work: FnOnce() -> Output + Send + 'static,
    {
        self.collect(Duration::ZERO);
        if self.working.is_none()
            && self
                .finished
                .as_ref()
                .is_none_or(|finished| finished.0 != *key)
        {
            let (sender, receiver) = sync_channel(1);
            let work = prepare();
            let ctx = ctx.clone();
            let task = async move {
                if sender.send(work()).is_ok() {
                    ctx.request_repaint();
                }
            };
            AsyncComputeTaskPool::get().spawn(task).detach();
            self.working = Some((key.clone(), SyncCell::new(receiver)));
            self.collect(Self::SHORT_WAIT);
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

    fn collect(&mut self, wait: Duration) {
        let Some((key, mut receiver)) = self.working.take() else {
            return;
        };
        match receiver.get().recv_timeout(wait) {
            Ok(output) => self.finished = Some((key, output)),
            Err(RecvTimeoutError::Timeout) => self.working = Some((key, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a background calculation panicked"),
        }
    }
}
