//! An experiment that is running in the background.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

use bevy::platform::cell::SyncCell;
use bevy::tasks::AsyncComputeTaskPool;

use crate::game::egui::Context;
use crate::lab::{Experiment, ExperimentError, Progress, Results};

pub struct Job {
    pub experiment: Arc<Experiment>,
    pub progress: Arc<Progress>,
    ending: SyncCell<Receiver<Result<Results, ExperimentError>>>,
}

pub enum JobUpdate {
    SoFar(Results),
    Done(Results),
    Failed(String),
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.stop();
    }
}

impl Job {
    pub fn start(ctx: &Context, experiment: Experiment) -> Self {
        let experiment = Arc::new(experiment);
        let window = ctx.clone();
        let progress = Arc::new(Progress::new(move |_| window.request_repaint()));
        let (sender, receiver) = sync_channel(1);
        let job = Self {
            experiment: experiment.clone(),
            progress: progress.clone(),
            ending: SyncCell::new(receiver),
        };
        let ctx = ctx.clone();
        let task = async move {
            if sender.send(experiment.run(&progress)).is_ok() {
                ctx.request_repaint();
            }
        };
        AsyncComputeTaskPool::get().spawn(task).detach();
        job
    }

    /// Returns the job's latest update. It must not be called again once the job is done or has failed.
    pub fn news(&mut self) -> Option<JobUpdate> {
        match self.ending.get().try_recv() {
            Ok(Ok(results)) => Some(JobUpdate::Done(results)),
            Ok(Err(fault)) => Some(JobUpdate::Failed(in_brief(&fault.to_string()))),
            Err(TryRecvError::Empty) => {
                let news = self.progress.take_news();
                news.filter(|results| results.answer.games() > 0)
                    .map(JobUpdate::SoFar)
            }
            Err(TryRecvError::Disconnected) => panic!("the lab panicked"),
        }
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
