//! The commands and their flags.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueHint};

use super::Failure;
use crate::battle::{Battle, Effort, Save, Seat, Table};
use crate::lab::{Study, Sweep};
use crate::level::{Level, Loaded, Override, Pack, Source};
use crate::rules::Decimal;

/// A turn-based skirmish game in which a burst of autofire in microgravity throws the shooter across the deck.
///
/// With no command, opens the menu.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  driftfire play tutorial
  driftfire edit my-level.ron
  driftfire compare reference --set rules.leftover_die=false --games 10000"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open a battle in the window
    #[command(
        after_help = "Examples:\n  driftfire play reference --ai Blue\n  driftfire play evening.save"
    )]
    Play(Play),
    /// Open a level in the designer's workbench; a path with no file starts a new level
    #[command(after_help = "Example:\n  driftfire edit my-level.ron")]
    Edit(Subject),
    /// Report every problem in levels, or their rosters
    #[command(after_help = "Example:\n  driftfire check levels/*.ron")]
    Check(Check),
    /// Play a battle without the window and print its log
    #[command(
        after_help = "Examples:\n  driftfire run reference --seed 7\n  driftfire run duel.ron --orders orders.ron --dice 7,8,21 --json"
    )]
    Run(Run),
    /// Print the exact odds of one attack from the starting position
    #[command(
        after_help = "Example:\n  driftfire odds reference --attacker Di --target Eli --weapon g3a3 --burst --set 'combatants.Eli.at=(12, 12)'"
    )]
    Odds(Odds),
    /// Play many battles, computer against computer
    #[command(after_help = "Example:\n  driftfire sim reference --games 10000 --ai Blue=rush")]
    Sim(Batch),
    /// Play the same seeds with and without the changes given by --set and --with
    #[command(group = clap::ArgGroup::new("change").args(["set", "with"]).required(true).multiple(true))]
    #[command(
        after_help = "Examples:\n  driftfire compare reference --set combatants.Ada.hp=40 --games 10000\n  driftfire compare reference --with morale --games 10000"
    )]
    Compare(Batch),
    /// Play the same seeds for each value of one field
    #[command(
        after_help = "Example:\n  driftfire sweep reference --vary weapons.g3a3.recoil=20..60 --step 10 --games 2000"
    )]
    Sweep(SweepBatch),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  driftfire completions bash > ~/.local/share/bash-completion/completions/driftfire"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Subject {
    /// A path, or the name of a built-in level
    #[arg(value_hint = ValueHint::FilePath)]
    pub level: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args, Clone, Default)]
pub struct Changes {
    /// Lay a pack of house rules over the level: a path, or the name of a built-in pack
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath)]
    pub with: Vec<PathBuf>,
    /// Change a field, such as rules.leftover_die=false; the value is RON
    #[arg(long, value_name = "PATH=VALUE", num_args = 1)]
    pub set: Vec<Override>,
}

#[derive(Args)]
pub struct Players {
    /// Give a side to the computer; KIND is recruit, tactical (the default), expert, rush or random
    #[arg(long, value_name = "SIDE[=KIND]")]
    pub ai: Vec<String>,
    /// The playouts that expert spends on a decision [default: 1000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub effort: Option<Effort>,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub subject: Subject,
    /// Fixes the dice [default: a new one each time]
    #[arg(long)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub players: Players,
    /// Allow any order to be taken back, for playtests
    #[arg(long)]
    pub any_undo: bool,
}

#[derive(Args)]
pub struct Check {
    /// Paths, or names of built-in levels
    #[arg(required = true, value_hint = ValueHint::FilePath)]
    pub levels: Vec<PathBuf>,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub subject: Subject,
    /// Fixes the dice [default: 0]
    #[arg(long)]
    pub seed: Option<u64>,
    /// A RON list of orders to give; without it the computer plays to the end
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ai", "effort"])]
    pub orders: Option<PathBuf>,
    /// The faces of the first dice; then the seed takes over
    #[arg(long, value_name = "7,8,21", value_parser = crate::rules::parse_faces, allow_hyphen_values = true)]
    pub dice: Option<::std::vec::Vec<u32>>,
    /// Write the battle to this file when the run stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub players: Players,
    /// One JSON object a line: the events, then the state
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("manner").args(["burst", "suppress", "split", "overbear"]))]
pub struct Odds {
    #[command(flatten)]
    pub subject: Subject,
    #[arg(long, value_name = "NAME")]
    pub attacker: String,
    #[arg(long, value_name = "NAME")]
    pub target: String,
    /// A gun, melee weapon or grenade that the attacker carries, or "unarmed"
    #[arg(long, value_name = "ID", required_unless_present = "overbear")]
    pub weapon: Option<String>,
    /// Fire a burst
    #[arg(long)]
    pub burst: bool,
    /// Suppress the target's square
    #[arg(long)]
    pub suppress: bool,
    /// Split a strike, giving the second attack this many ranks
    #[arg(long, value_name = "RANKS")]
    pub split: Option<u8>,
    /// Overbear an adjacent target, as if after the run that it needs
    #[arg(long)]
    pub overbear: bool,
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    pub subject: Subject,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Study::MAX_GAMES))]
    pub games: u64,
    /// Game i uses this seed plus i
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub players: Players,
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    #[arg(long)]
    pub csv: bool,
}

#[derive(Args)]
pub struct SweepBatch {
    #[command(flatten)]
    pub batch: Batch,
    /// The field and its values, both ends included
    #[arg(long, value_name = "PATH=FROM..TO")]
    pub vary: Sweep,
    /// [default: 1 between whole numbers, otherwise a tenth of the range]
    #[arg(long, value_parser = |text: &str| Decimal::parse(text).ok_or("this is not a number"))]
    pub step: Option<Decimal>,
}

/// Opens something that must be a level.
pub fn level_source(path: &std::path::Path) -> Result<Source, Failure> {
    let source = Source::open(path)?;
    if source.is_save() {
        Save::read(&source)?;
        return Err(format!("{} is a save, and this command needs a level", source.label).into());
    }
    Ok(source)
}

/// Prints what looks wrong with a level to standard error, each thing once however many versions have it.
#[derive(Default)]
pub struct WarningPrinter {
    told: BTreeSet<String>,
}

impl WarningPrinter {
    pub fn load(&mut self, source: &Source, changes: &Changes) -> Result<Arc<Level>, Failure> {
        let Loaded { level, warnings } = source.load_and_warn(&changes.packs()?, &changes.set)?;
        for warning in warnings.reports() {
            if self.told.insert(warning.clone()) {
                // A closed standard error is no reason to stop.
                let _ = writeln!(io::stderr(), "{warning}\n");
            }
        }
        Ok(Arc::new(level))
    }

    pub fn count(&self) -> usize {
        self.told.len()
    }
}

impl Changes {
    pub fn packs(&self) -> Result<Vec<Pack>, Failure> {
        self.with.iter().map(|path| Ok(Pack::open(path)?)).collect()
    }
}

impl Subject {
    pub fn load(&self) -> Result<Arc<Level>, Failure> {
        WarningPrinter::default().load(&level_source(&self.level)?, &self.changes)
    }

    /// A save as it stands, or a level's battle at its first decision.
    pub fn battle(
        &self,
        seed: Option<u64>,
        default_seed: u64,
        dice: &[u32],
    ) -> Result<Save, Failure> {
        let source = Source::open(&self.level)?;
        if !source.is_save() {
            let level = WarningPrinter::default().load(&source, &self.changes)?;
            let battle = Battle::new(level, seed.unwrap_or(default_seed), dice);
            return Ok(Save {
                battle: battle.map_err(|wrong| format!("--dice: {wrong}"))?,
                table: Table::default(),
            });
        }
        let mut save = Save::read(&source)?;
        if seed.is_some() || !self.changes.set.is_empty() || !self.changes.with.is_empty() {
            return Err(
                "a save carries its own level and dice, so --seed, --set and --with cannot be used with it"
                    .into(),
            );
        }
        save.battle.enter_dice(dice);
        Ok(save)
    }
}

impl Players {
    /// Gives the named sides to the computer. Sides with no seat yet get `others`.
    pub fn seat(&self, level: &Level, seats: &mut Vec<Seat>, others: Seat) -> Result<(), Failure> {
        const KINDS: [(&str, Seat); 5] = [
            ("recruit", Seat::Recruit),
            ("tactical", Seat::Tactical),
            ("expert", Seat::Expert),
            ("rush", Seat::Rush),
            ("random", Seat::Random),
        ];
        seats.resize(level.sides.len(), others);
        for argument in &self.ai {
            let (side, kind) = argument
                .rsplit_once('=')
                .filter(|_| level.find_side(argument).is_err())
                .unwrap_or((argument, "tactical"));
            let Some(&(_, seat)) = KINDS.iter().find(|known| known.0 == kind) else {
                let hint = crate::level::suggestion(kind, KINDS.map(|known| known.0));
                return Err(format!("--ai: there is no computer player `{kind}`{hint}").into());
            };
            seats[level
                .find_side(side)
                .map_err(|cause| format!("--ai: {cause}"))?
                .index()] = seat;
        }
        Ok(())
    }
}

impl Batch {
    pub fn study(&self, levels: Vec<Arc<Level>>) -> Result<Study, Failure> {
        let mut seats = Vec::new();
        self.players.seat(&levels[0], &mut seats, Seat::Tactical)?;
        let threads = self
            .threads
            .and_then(|threads| NonZeroUsize::new(threads.into()));
        Ok(Study {
            levels,
            seats,
            effort: self.players.effort.unwrap_or_default(),
            first_seed: self.seed,
            games: self.games,
            threads,
        })
    }
}
