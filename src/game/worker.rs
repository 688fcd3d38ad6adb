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
pub struct Worker<Question, Answer> {
    answered: Option<(Question, Answer)>,
    working: Option<(Question, SyncCell<Receiver<Answer>>)>,
}

impl<Question, Answer> Default for Worker<Question, Answer> {
    fn default() -> Self {
        Self {
            answered: None,
            working: None,
        }
    }
}

impl<Question: PartialEq + Clone, Answer: Send + 'static> Worker<Question, Answer> {
    /// How long to wait for a result. It is long enough for an ordinary one to arrive in the frame that asks for it.
    const PATIENCE: Duration = Duration::from_millis(2);

    /// Returns the result for this key if it is ready. Otherwise it starts the work, and the window is woken when that
    /// ends.
    pub fn ask<Work>(
        &mut self,
        ctx: &Context,
        question: &Question,
        prepare: impl FnOnce() -> Work,
    ) -> Option<&Answer>
    where
        Work: FnOnce() -> Answer + Send + 'static,
    {
        self.collect(Duration::ZERO);
        if self.working.is_none()
            && self
                .answered
                .as_ref()
                .is_none_or(|answered| answered.0 != *question)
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
            self.working = Some((question.clone(), SyncCell::new(receiver)));
            self.collect(Self::PATIENCE);
        }
        self.answered
            .as_ref()
            .filter(|answered| answered.0 == *question)
            .map(|answered| &answered.1)
    }

    /// Returns the last result, which may be for an earlier key.
    pub fn latest(&self) -> Option<&Answer> {
        self.answered.as_ref().map(|answered| &answered.1)
    }

    fn collect(&mut self, patience: Duration) {
        let Some((question, mut receiver)) = self.working.take() else {
            return;
        };
        match receiver.get().recv_timeout(patience) {
            Ok(answer) => self.answered = Some((question, answer)),
            Err(RecvTimeoutError::Timeout) => self.working = Some((question, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a background calculation panicked"),
        }
    }
}
