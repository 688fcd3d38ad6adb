//! Reads the arguments of the lab's commands: `driftfire sim`, `compare`, `sweep`, `explain` and `tune`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueHint};

use super::failure::Failure;
use super::lab_output::Output;
use super::subject::{Changes, Players, Subject, level_source};
use crate::battle::{Effort, Seat};
use crate::lab::tune::{self, TuningTarget};
use crate::lab::{
    self, Experiment, ExperimentKind, LevelArguments, Study, Values, Variant, VariedField, explain,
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
