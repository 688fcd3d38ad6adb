//! Jobs on the threads of Bevy's task pool. Nothing is serialised.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::tasks::{AsyncComputeTaskPool, block_on};

use super::job::Job;

/// The output of work that has been started. If this is dropped, a browser abandons the job, and a thread finishes it.
pub struct Pending<Output>(SyncCell<Receiver<Output>>);

impl<Output> Pending<Output> {
    /// Returns the output if it is ready. It must not be called again after that.
    pub fn take(&mut self) -> Option<Output> {
        self.take_within(Duration::ZERO)
    }

    /// Like `take`, but waits long enough for an ordinary job to end in the frame that started it. A page cannot wait.
    pub fn take_after_short_wait(&mut self) -> Option<Output> {
        self.take_within(Duration::from_millis(2))
    }

    fn take_within(&mut self, wait: Duration) -> Option<Output> {
        match self.0.get().recv_timeout(wait) {
            Ok(output) => Some(output),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("a background calculation panicked"),
        }
    }
}

/// Starts a job, and calls `wake` once its output is ready.
pub fn start<J: Job>(job: J, wake: impl FnOnce() + Send + 'static) -> Pending<J::Output> {
    coordinate(async move || job.run(), wake)
}

/// Starts work that is not serialised, and calls `wake` once its output is ready. In a browser it runs on the page's
/// thread, so it must leave slow steps to [`run_part`], and call [`let_page_run`] between the others.
pub fn coordinate<Output: Send + 'static>(
    work: impl AsyncFnOnce() -> Output + Send + 'static,
    wake: impl FnOnce() + Send + 'static,
) -> Pending<Output> {
    let (sender, receiver) = sync_channel(1);
    let task = async move {
        if sender.send(block_on(work())).is_ok() {
            wake();
        }
    };
    AsyncComputeTaskPool::get().spawn(task).detach();
    Pending(SyncCell::new(receiver))
}

/// Returns how many parts work must be divided into to use every core, or `None` if it can start threads instead.
pub fn part_count() -> Option<NonZeroUsize> {
    None
}

/// Runs one part of divided work. No other kind of job waits for such parts.
pub async fn run_part<J: Job>(part: J) -> J::Output {
    part.run()
}

/// Lets a page draw and take input before the caller goes on.
pub async fn let_page_run() {}
