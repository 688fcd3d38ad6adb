//! Runs an experiment with a progress bar, and prints its results or writes them as a report.

use std::io::{self, Write};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, Interrupted};
use super::subject::WarningPrinter;
use crate::files;
use crate::lab::page::{Page, csv};
use crate::lab::{Experiment, Progress, Results, html};

#[derive(Args, Default)]
pub struct Output {
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    #[arg(long)]
    pub csv: bool,
    /// Also write the results as one self-contained web page
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    pub report: Option<PathBuf>,
}

impl Output {
    /// Runs an experiment and prints its results.
    pub fn run(&self, experiment: &Experiment, out: &mut impl Write) -> Result<(), Failure> {
        let mut printer = WarningPrinter::default();
        for variant in experiment.levels()? {
            printer.print(&variant.warnings());
        }
        if let Some(path) = &self.report {
            check_report_path(path)?;
        }
        let (results, has_printed_findings) = play(experiment, !self.json && !self.csv, out)?;
        let reported = self.report.as_ref().map(|path| {
            files::write_atomically(path, &html::report(experiment, &results))
                .map_err(|error| cannot_write(path, error))
        });
        if self.json {
            writeln!(out, "{}", experiment.json(&results))?;
        } else if self.csv {
            if let Some(warning) = results.unused_rules_warning() {
                writeln!(
                    io::stderr(),
                    "warning: {}",
                    crate::level::printable(&warning)
                )?;
            }
            csv::table(experiment, &results).csv(out)?;
        } else if has_printed_findings {
            Page::of_check(experiment, &results).print(out)?;
        } else {
            Page::new(experiment, &results).print(out)?;
        }
        reported.transpose()?;
        match results.is_complete {
            true => Ok(()),
            false => Err(Interrupted.into()),
        }
    }
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Failure {
    format!("cannot write the report to {}: {cause}", path.display()).into()
}

/// Checks the report's path before any battle is played, so that a typing mistake neither wastes
/// the run nor overwrites a level.
fn check_report_path(path: &Path) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "html" && extension != "htm" {
        return Err(cannot_write(path, "its name must end in .html"));
    }
    if path
        .parent()
        .is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        return Err(cannot_write(path, "there is no such folder"));
    }
    files::check_writable(path).map_err(|error| cannot_write(path, error))
}

/// Runs an experiment with a progress bar, until it finishes or the user presses Ctrl-C. If `prints_early`, any findings
/// that come before a slow check are printed at once. Returns the results, and whether that happened.
fn play(
    experiment: &Experiment,
    prints_early: bool,
    out: &mut impl Write,
) -> Result<(Results, bool), Failure> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} battles")?;
    let bar = ProgressBar::new(0).with_style(style);
    let shown = bar.clone();
    let (sender, early_findings) = mpsc::channel();
    let finished = sender.clone();
    let progress = Progress::new(move |stage| {
        shown.set_message(stage.name);
        shown.set_length(stage.planned);
        shown.set_position(stage.played);
    });
    let progress = Arc::new(
        progress.with_early_findings(move |results| _ = sender.send(Some(results.clone()))),
    );
    #[cfg(not(target_family = "wasm"))]
    {
        let interrupted = progress.clone();
        ctrlc::set_handler(move || interrupted.stop())?;
    }
    let (results, printed) = std::thread::scope(|scope| {
        let run = scope.spawn(|| {
            let results = std::panic::catch_unwind(AssertUnwindSafe(|| experiment.run(&progress)));
            _ = finished.send(None);
            results
        });
        let early = early_findings
            .recv()
            .ok()
            .flatten()
            .filter(|_| prints_early);
        let printed = early.map(|results| {
            bar.suspend(|| {
                Page::before_check(experiment, &results)
                    .print(out)
                    .and_then(|()| out.flush())
            })
        });
        if matches!(printed, Some(Err(_))) {
            progress.stop();
        }
        (
            run.join()
                .flatten()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            printed,
        )
    });
    bar.finish_and_clear();
    let has_printed = printed.transpose()?.is_some();
    let results = results?;
    if let Some(warning) = results.runaways.warning() {
        writeln!(
            io::stderr(),
            "warning: {}",
            crate::level::printable(&warning)
        )?;
    }
    match (
        results.is_complete,
        results.answer.games(),
        experiment.batch.games,
    ) {
        (true, ..) => {}
        (false, played, games) if played < games => writeln!(
            io::stderr(),
            "Stopped after {played} of {}.",
            crate::wording::count(games as i64, "battle")
        )?,
        _ => writeln!(io::stderr(), "Stopped before the end.")?,
    }
    Ok((results, has_printed))
}
