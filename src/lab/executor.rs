//! The way that an experiment has its studies played.
//!
//! An experiment is `async` so that a web page, which cannot wait for its workers, can run one.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::findings::Findings;
use super::progress::Progress;
use super::runner::Study;
use super::tally::Tally;

pub trait Executor {
    /// Does what [`Study::run_watched`] does.
    async fn play(
        &self,
        study: &Study,
        progress: &Progress,
        watch: impl Fn(&Findings) + Sync,
    ) -> Findings;

    /// An experiment calls this after each level that it reads, since hundreds of those would stall a page.
    async fn pause(&self);

    /// Plays a study of one version.
    async fn tally(&self, study: &Study, progress: &Progress) -> Tally {
        self.play(study, progress, |_| {}).await.tallies.remove(0)
    }
}

/// Plays each study on threads of its own. It blocks, and never suspends.
pub struct OnThreads;

impl Executor for OnThreads {
    async fn play(
        &self,
        study: &Study,
        progress: &Progress,
        watch: impl Fn(&Findings) + Sync,
    ) -> Findings {
        study.run_watched(progress, watch)
    }

    async fn pause(&self) {}
}

/// Returns the output of a future that never suspends.
pub fn run_to_end<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => unreachable!("work on threads never suspends"),
    }
}
