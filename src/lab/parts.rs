//! Plays a study as many short jobs, for a browser, which has workers but no threads.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::num::NonZeroUsize;
use std::task::Poll;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::executor::Executor;
use super::findings::Findings;
use super::progress::Progress;
use super::runner::{FIRST_REPORT_AFTER, REPORT_EVERY, SeedRunner, Study};
use crate::jobs::{self, Job};
use crate::level::as_text;

/// A worker is idle between parts, so longer ones waste less time, and shorter ones give results sooner.
const LONGEST_PART: Duration = Duration::from_millis(500);
const LONGEST_WITHOUT_PAUSE: Duration = Duration::from_millis(20);

/// Plays a study's battles number `first`, `first + step` and so on, until they or the time run out. It plays at
/// least one.
#[derive(Serialize, Deserialize)]
pub struct StudyPart {
    study: Study,
    first: u64,
    step: usize,
    time: Duration,
}

thread_local! {
    /// The worlds and tables of the last part, with its study. The next part is usually of the same one.
    static LAST_RUNNER: RefCell<Option<(Study, SeedRunner)>> = const { RefCell::new(None) };
}

impl Job for StudyPart {
    type Output = Findings;

    fn run(self) -> Findings {
        let study = self.study;
        let mut runner = (LAST_RUNNER.take())
            .filter(|(last, _)| last.effort == study.effort && last.versions == study.versions)
            .map_or_else(|| SeedRunner::new(&study), |(_, runner)| runner);
        let mut findings = study.empty_findings();
        let never_stopped = Progress::default();
        let began = Instant::now();
        for index in (self.first..study.games).step_by(self.step) {
            runner.play(study.seed(index), &mut findings, &never_stopped);
            if began.elapsed() >= self.time {
                break;
            }
        }
        LAST_RUNNER.set(Some((study, runner)));
        findings
    }
}

/// Deals the seeds of each study into equal shares, and keeps one part of each share running.
pub struct InParts<RunPart> {
    shares: usize,
    run_part: RunPart,
    began: Instant,
    /// When the page last had a chance to run.
    resumed: Cell<Instant>,
}

impl<RunPart: AsyncFn(StudyPart) -> Findings> InParts<RunPart> {
    pub fn new(shares: NonZeroUsize, run_part: RunPart) -> Self {
        Self {
            shares: shares.get(),
            run_part,
            began: Instant::now(),
            resumed: Cell::new(Instant::now()),
        }
    }

    async fn play_share(&self, study: &Study, mut first: u64, report: &impl Fn(&mut Findings)) {
        while first < study.games {
            self.pause().await;
            let part = StudyPart {
                study: study.clone(),
                first,
                step: self.shares,
                // Early parts are short, because a designer who is dragging a field soon replaces the experiment.
                time: self.began.elapsed().clamp(FIRST_REPORT_AFTER, LONGEST_PART),
            };
            let mut findings = (self.run_part)(part).await;
            self.resumed.set(Instant::now());
            first += findings.games() * self.shares as u64;
            report(&mut findings);
        }
    }
}

impl<RunPart: AsyncFn(StudyPart) -> Findings> Executor for InParts<RunPart> {
    async fn play(
        &self,
        study: &Study,
        progress: &Progress,
        watch: impl Fn(&Findings) + Sync,
    ) -> Findings {
        // The levels are written one at a time now, so that sending the first part does not stall the page.
        for version in study.versions.iter().take_while(|_| !progress.is_stopped()) {
            as_text::text_of(&version.level);
            self.pause().await;
        }
        let total = RefCell::new(study.empty_findings());
        let watched = Cell::new(None::<Instant>);
        let watch_now_and_then = |total: &Findings| {
            if watched.get().is_none_or(|at| at.elapsed() > REPORT_EVERY) {
                watch(total);
                watched.set(Some(Instant::now()));
            }
        };
        let report = |latest: &mut Findings| {
            study.report(
                latest,
                &mut total.borrow_mut(),
                progress,
                watch_now_and_then,
            );
        };
        let mut shares: Vec<_> = (0..self.shares as u64)
            .map(|first| Box::pin(self.play_share(study, first, &report)))
            .collect();
        poll_fn(|context| {
            if progress.poll_stopped(context).is_ready() {
                return Poll::Ready(());
            }
            shares.retain_mut(|share| share.as_mut().poll(context).is_pending());
            match shares.is_empty() {
                true => Poll::Ready(()),
                false => Poll::Pending,
            }
        })
        .await;
        // This cancels any parts that are still running.
        drop(shares);
        total.into_inner()
    }

    async fn pause(&self) {
        if self.resumed.get().elapsed() > LONGEST_WITHOUT_PAUSE {
            jobs::let_page_run().await;
            self.resumed.set(Instant::now());
        }
    }
}
