//! Runs the lab's commands: `driftfire sim`, `compare`, `sweep`, `explain` and `tune`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use clap::{Args, Subcommand, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, Interrupted};
use super::subject::{Changes, Players, Subject, WarningPrinter, level_source};
use crate::battle::{Effort, Seat};
use crate::files;
use crate::lab::page::{Page, csv};
use crate::lab::tune::{self, TuningTarget};
use crate::lab::{
    self, Experiment, ExperimentKind, LevelArguments, Progress, Results, Study, Values, Variant,
    VariedField, explain, html,
};
use crate::rules::Decimal;

#[derive(Subcommand)]
pub enum LabCommand {
    /// Play many battles, computer against computer
    #[command(after_help = "Example:\n  driftfire sim reference --games 10000 --ai Blue=rush")]
    #[command(mut_arg("games", |games| games.required(true)))]
    Sim {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        batch: Batch,
    },
    /// Play the same seeds on two levels, or without and with the changes given by --set, --with and --squad
    #[command(override_usage = "driftfire compare [OPTIONS] --games <N> <LEVEL> [SECOND]")]
    #[command(group = clap::ArgGroup::new("change").args(["second", "set", "with", "squad"]).required(true).multiple(true))]
    #[command(
        after_help = "Examples:\n  driftfire compare old.ron new.ron --games 10000\n  driftfire compare reference --set combatants.Ada.hp=40 --games 10000\n  driftfire compare reference --with morale --games 10000 --report morale.html"
    )]
    #[command(mut_arg("games", |games| games.required(true)))]
    Compare {
        #[command(flatten)]
        subject: Subject,
        /// The level to compare it with; --set, --with and --squad then change only this one
        #[arg(value_hint = ValueHint::FilePath)]
        second: Option<PathBuf>,
        #[command(flatten)]
        measure: MeasureFlag,
        #[command(flatten)]
        batch: Batch,
    },
    /// Play the same seeds for each value of one field, or over a grid of two
    #[command(
        after_help = "Examples:\n  driftfire sweep reference --vary weapons.g3a3.recoil=20..60 --step 10 --games 2000\n  driftfire sweep reference --vary combatants.Ada.hp=20,40,60 --vary fog=false,true --games 2000"
    )]
    #[command(mut_arg("games", |games| games.required(true)))]
    Sweep {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        fields: Fields,
        #[command(flatten)]
        measure: MeasureFlag,
        #[command(flatten)]
        batch: Batch,
    },
    /// Rank what each combatant, weapon, kind of deed and house rule is worth in percentage points of win rate, by taking it away
    #[command(after_help = "Example:\n  driftfire explain reference --report why.html")]
    #[command(mut_arg("games", |games| games.help("Battles for each thing that is taken away [default: 2000]")))]
    #[command(mut_arg("effort", |effort| effort.help("How many times expert (Hard) plays ahead for each decision [default: 200]")))]
    Explain {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        check: Check,
        #[command(flatten)]
        batch: Batch,
    },
    /// Find the smallest change to a field, or to several, that makes a side win as often as you want
    #[command(
        after_help = "Example:\n  driftfire tune reference --vary combatants.Ada.hp=10..120 --side Red --target 0.6"
    )]
    #[command(mut_arg("games", |games| games.help("The most battles to play for one value, and the number that confirm the answer [default: 10000]")))]
    #[command(mut_arg("effort", |effort| effort.help("How many times expert (Hard) plays ahead for each decision [default: 200, or 1000 if --ai names expert]")))]
    Tune {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        fields: Fields,
        /// The side whose win rate is tuned
        #[arg(
            long,
            value_name = "NAME",
            required_unless_present = "measure",
            conflicts_with = "measure"
        )]
        side: Option<String>,
        #[command(flatten)]
        measure: MeasureFlag,
        /// The win rate that it should have, or the mean that --measure should have [default for a win rate: 0.5]
        #[arg(long, value_name = "NUMBER", value_parser = parse_target, allow_negative_numbers = true, required_unless_present = "side")]
        target: Option<f64>,
        #[command(flatten)]
        check: Check,
        #[command(flatten)]
        batch: Batch,
    },
}

#[derive(Args)]
pub struct Batch {
    /// Battles for each version of the level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Study::MAX_GAMES))]
    games: Option<u64>,
    /// The seed of the first battle; each later battle adds 1
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many battles to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
pub struct MeasureFlag {
    /// A figure to measure in place of win rates, such as rounds, idle_rounds, deeds.burst or house_rules.ID
    #[arg(long, value_name = "FIGURE")]
    measure: Option<String>,
}

#[derive(Args)]
pub struct Check {
    /// The most battles to check the answer with, with expert (Hard) on every side; they are slow, and 0 skips them [default: --games / 5, up to 400]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=Study::MAX_GAMES))]
    expert_games: Option<u64>,
}

impl Check {
    fn limit(&self, games: u64) -> u64 {
        self.expert_games
            .unwrap_or(lab::default_expert_games(games))
    }
}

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

#[derive(Args)]
pub struct Fields {
    /// A field and its values: a range with both ends included, or a list as in PATH=a,b,c; repeatable
    #[arg(long, value_name = "PATH=FROM..TO", required = true)]
    vary: Vec<VariedField>,
    /// The gap between the values of a range; give one for all the ranges, or one for each in order
    #[arg(long, value_parser = |text: &str| Decimal::parse(text).ok_or("this is not a number"))]
    step: Vec<Decimal>,
}

fn parse_target(text: &str) -> Result<f64, &'static str> {
    let rate = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    rate.ok()
        .filter(|rate| (0.0..f64::INFINITY).contains(rate))
        .ok_or("a win rate is from 0 to 1, such as 0.5, or is written as 50%; any other target is a number that is not negative")
}

impl Fields {
    fn with_steps(&self) -> Result<Vec<VariedField>, Failure> {
        let mut fields = self.vary.clone();
        let mut steps: Vec<_> = fields
            .iter_mut()
            .filter_map(|field| match &mut field.values {
                Values::Range { step, .. } => Some(step),
                Values::List(_) => None,
            })
            .collect();
        if self.step.len() > steps.len() || (self.step.len() > 1 && self.step.len() < steps.len()) {
            return Err(
                "give one --step for all the ranges, or one for each; a list takes none".into(),
            );
        }
        for (step, &given) in steps.iter_mut().zip(self.step.iter().cycle()) {
            **step = Some(given);
        }
        Ok(fields)
    }
}

fn variant(level: &Path, changes: &Changes) -> Result<Variant, Failure> {
    let recipe = LevelArguments {
        level: level.to_string_lossy().into(),
        with: changes
            .with
            .iter()
            .map(|pack| pack.to_string_lossy().into())
            .collect(),
        squads: changes.squad.clone(),
        set: changes.set.clone(),
    };
    let source = level_source(level)?;
    let label = source.label.clone();
    let mut variant = Variant::load(source, &changes.layers()?, recipe)?;
    // A link is too long to serve as a name.
    variant.name = variant.name.replacen(&variant.recipe.level, &label, 1);
    Ok(variant)
}

impl LabCommand {
    fn batch(&self) -> &Batch {
        let (Self::Sim { batch, .. }
        | Self::Compare { batch, .. }
        | Self::Sweep { batch, .. }
        | Self::Explain { batch, .. }
        | Self::Tune { batch, .. }) = self;
        batch
    }

    fn measure(&self) -> Option<&String> {
        match self {
            Self::Compare { measure, .. }
            | Self::Sweep { measure, .. }
            | Self::Tune { measure, .. } => measure.measure.as_ref(),
            Self::Sim { .. } | Self::Explain { .. } => None,
        }
    }

    pub fn experiment(&self) -> Result<Experiment, Failure> {
        let batch = self.batch();
        let (games, effort) = match self {
            Self::Explain { .. } => (explain::DEFAULT_GAMES, Effort::MODEST),
            _ => (tune::DEFAULT_GAMES, Effort::default()),
        };
        let games = batch.games.unwrap_or(games);
        let whole = |subject: &Subject| variant(&subject.level, &subject.changes);
        let (question, subject) = match self {
            Self::Sim { subject, .. } => (ExperimentKind::Simulate, whole(subject)?),
            Self::Compare {
                subject, second, ..
            } => {
                let base = variant(&subject.level, &Changes::default())?;
                (
                    ExperimentKind::Compare { base },
                    variant(second.as_ref().unwrap_or(&subject.level), &subject.changes)?,
                )
            }
            Self::Sweep {
                subject, fields, ..
            } => (
                ExperimentKind::Sweep {
                    fields: fields.with_steps()?,
                },
                whole(subject)?,
            ),
            Self::Explain { subject, check, .. } => {
                let expert_games = check.limit(games);
                (ExperimentKind::Explain { expert_games }, whole(subject)?)
            }
            Self::Tune {
                subject,
                fields,
                side,
                target,
                check,
                ..
            } => {
                let aim = TuningTarget {
                    fields: fields.with_steps()?,
                    side: side.clone().unwrap_or_default(),
                    target: target.unwrap_or(0.5),
                    expert_games: check.limit(games),
                };
                (ExperimentKind::Tune(aim), whole(subject)?)
            }
        };
        let mut experiment = Experiment {
            subject,
            question,
            batch: lab::Batch {
                players: lab::Players::default(),
                first_seed: batch.seed,
                games,
                measure: self.measure().cloned(),
                threads: batch
                    .threads
                    .and_then(|threads| NonZeroUsize::new(threads.into())),
            },
        };
        let levels: Vec<_> = experiment
            .variants()
            .iter()
            .map(|variant| &*variant.level)
            .collect();
        let seats = batch.players.by_name(&levels)?;
        let only_checks =
            matches!(self, Self::Tune { .. }) && seats.values().all(|&seat| seat != Seat::Expert);
        let effort =
            batch
                .players
                .effort
                .unwrap_or(if only_checks { Effort::MODEST } else { effort });
        experiment.batch.players = lab::Players { seats, effort };
        Ok(experiment)
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        self.batch().output.run(&self.experiment()?, out)
    }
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
