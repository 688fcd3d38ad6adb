//! An experiment that is running in the background.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use crate::game::egui::Context;
use crate::jobs::{self, Pending};
use crate::lab::parts::InParts;
use crate::lab::{Experiment, ExperimentError, Progress, Results};

pub struct LabJob {
    pub experiment: Arc<Experiment>,
    pub progress: Arc<Progress>,
    ending: Pending<Result<Results, ExperimentError>>,
}

pub enum JobUpdate {
    SoFar(Results),
    Done(Results),
    Failed(String),
}

impl Drop for LabJob {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

impl LabJob {
    pub fn start(ctx: &Context, experiment: Experiment) -> Self {
        let experiment = Arc::new(experiment);
        let redraw = redraw_ever_less_often(ctx.clone());
        let progress = Arc::new(Progress::new(move |_| redraw()));
        let ctx = ctx.clone();
        Self {
            experiment: experiment.clone(),
            progress: progress.clone(),
            ending: jobs::coordinate(
                async move || run(&experiment, &progress).await,
                move || ctx.request_repaint(),
            ),
        }
    }

    /// Returns the job's latest update. It must not be called again once the job is done or has failed.
    pub fn news(&mut self) -> Option<JobUpdate> {
        match self.ending.take() {
            Some(Ok(results)) => Some(JobUpdate::Done(results)),
            Some(Err(fault)) => Some(JobUpdate::Failed(in_brief(&fault.to_string()))),
            None => {
                let news = self.progress.take_news();
                news.filter(|results| results.answer.games() > 0)
                    .map(JobUpdate::SoFar)
            }
        }
    }
}

/// Returns a function that asks for a frame, unless it did so lately. A result soon stops changing much, and without a
/// GPU each frame takes the processor away from the battles.
fn redraw_ever_less_often(ctx: Context) -> impl Fn() + Send + Sync {
    const LONGEST_WAIT: Duration = Duration::from_secs(2);
    let began = Instant::now();
    let due = Mutex::new(began);
    move || {
        let now = Instant::now();
        if let Ok(mut due) = due.lock()
            && now >= *due
        {
            *due = now + ((now - began) / 4).min(LONGEST_WAIT);
            ctx.request_repaint();
        }
    }
}

async fn run(experiment: &Experiment, progress: &Progress) -> Result<Results, ExperimentError> {
    match jobs::part_count() {
        Some(shares) => {
            experiment
                .run_on(&InParts::new(shares, jobs::run_part), progress)
                .await
        }
        None => experiment.run(progress),
    }
}

/// Returns the cause and the place of a level's first problem, on one line.
fn in_brief(message: &str) -> String {
    let lines: Vec<_> = message
        .trim_start_matches("error: ")
        .lines()
        .take(2)
        .map(str::trim)
        .collect();
    lines
        .join(" ")
        .replace("--> --set", "with")
        .replace("-->", "in")
}
