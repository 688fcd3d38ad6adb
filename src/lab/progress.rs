//! Tracks how far a run has got, and lets another thread stop it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;
#[cfg(feature = "game")]
use std::task::{Context, Poll};

use super::Results;
use super::runaways::Runaways;
use super::tally::Tally;
use super::unused_rules::RuleUse;
use crate::level::Level;

#[derive(Clone, Default)]
pub struct Stage {
    /// Tells the user what the current battles are being played for.
    pub name: &'static str,
    pub played: u64,
    pub planned: u64,
}

pub struct Progress {
    stage: Mutex<Stage>,
    so_far: Mutex<Option<Results>>,
    runaways: Mutex<Runaways>,
    rule_use: Mutex<RuleUse>,
    on_findings: Box<dyn Fn(&Results) + Send + Sync>,
    is_stopped: AtomicBool,
    wake_on_stop: Mutex<Option<Waker>>,
    on_change: Box<dyn Fn(&Stage) + Send + Sync>,
}

impl Default for Progress {
    fn default() -> Self {
        Self::new(|_| {})
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Progress {
    /// Makes a tracker that calls `on_change` a few times a second, from the threads that play the battles.
    pub fn new(on_change: impl Fn(&Stage) + Send + Sync + 'static) -> Self {
        Self {
            stage: Mutex::default(),
            so_far: Mutex::default(),
            runaways: Mutex::default(),
            rule_use: Mutex::default(),
            on_findings: Box::new(|_| {}),
            is_stopped: AtomicBool::new(false),
            wake_on_stop: Mutex::default(),
            on_change: Box::new(on_change),
        }
    }

    /// Has `on_findings` called with the results, once only the slow check by `expert` is left.
    pub fn with_early_findings(
        self,
        on_findings: impl Fn(&Results) + Send + Sync + 'static,
    ) -> Self {
        Self {
            on_findings: Box::new(on_findings),
            ..self
        }
    }

    /// Stops the run. Unfinished battles are abandoned, and finished ones are kept.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
        if let Some(waker) = lock(&self.wake_on_stop).take() {
            waker.wake();
        }
    }

    /// Is ready once the run has been stopped. Only the last task to ask is woken.
    #[cfg(feature = "game")]
    pub(super) fn poll_stopped(&self, context: &Context) -> Poll<()> {
        *lock(&self.wake_on_stop) = Some(context.waker().clone());
        match self.is_stopped() {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    #[cfg(feature = "game")]
    pub fn stage(&self) -> Stage {
        lock(&self.stage).clone()
    }

    /// Returns the partial results, if they have changed since the last call.
    #[cfg(feature = "game")]
    pub fn take_news(&self) -> Option<Results> {
        lock(&self.so_far).take()
    }

    pub(super) fn publish(&self, results: Results) {
        *lock(&self.so_far) = Some(self.with_warnings(results));
    }

    /// Publishes results that lack only the check by `expert`.
    pub(super) fn publish_findings(&self, results: Results) {
        (self.on_findings)(&self.with_warnings(results.clone()));
        self.publish(results);
    }

    /// Notes which house rules ran away in a tally, and which applied at all. Every battle passes through here, so no kind
    /// of experiment can miss one.
    pub(super) fn note_rules(&self, level: &Level, tally: &Tally) {
        lock(&self.runaways).add(level, tally);
        lock(&self.rule_use).add(level, tally);
    }

    pub(super) fn with_warnings(&self, results: Results) -> Results {
        Results {
            runaways: lock(&self.runaways).clone(),
            unused_rules: lock(&self.rule_use).unused(),
            ..results
        }
    }

    pub(super) fn begin(&self, name: &'static str, planned: u64) {
        *lock(&self.stage) = Stage {
            name,
            played: 0,
            planned,
        };
        self.count(0);
    }

    pub(super) fn count(&self, battles: u64) {
        let mut stage = lock(&self.stage);
        stage.played += battles;
        (self.on_change)(&stage);
    }
}
