//! Defines the commands and their flags. The doc comments on them are the text of `--help`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueHint};

use super::Failure;
use super::generate::Generate;
use super::lab::LabCommand;
use super::solve::Solve;
use super::squads::{Prices, Squads};
use super::voyage::Voyages;
use crate::battle::{Battle, Effort, Save, Seat, Table};
use crate::level::{
    Layer, Level, Loaded, Override, Pack, Problems, Source, Squad, split_assignment, suggestion,
};
use crate::voyage::Voyage;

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
    /// Open a level or a pack in the designer's workbench; a path with no file starts a new one
    #[command(
        after_help = "Examples:\n  driftfire edit my-level.ron\n  driftfire edit my-pack.ron --on billiards"
    )]
    Edit(Edit),
    /// Report every problem in levels, squads and voyages; if there is none, list what they contain
    #[command(after_help = "Example:\n  driftfire check levels/*.ron")]
    Check(Check),
    /// Play a battle without the window and print its log
    #[command(
        after_help = "Examples:\n  driftfire run reference --seed 7\n  driftfire run duel.ron --orders orders.ron --dice 7,8,21 --json"
    )]
    Run(Run),
    /// Print the odds of one attack from the starting position
    #[command(
        after_help = "Example:\n  driftfire odds reference --attacker Di --target Eli --weapon g3a3 --burst --set 'combatants.Eli.at=(12, 12)'"
    )]
    Odds(Odds),
    /// Print a shortest list of orders that wins a trick shot, or any small level, for its first side
    #[command(
        after_help = "Example:\n  driftfire solve mine.ron > orders.ron\n  driftfire run mine.ron --orders orders.ron"
    )]
    Solve(Solve),
    #[command(flatten)]
    Lab(LabCommand),
    /// Print a new ship, with squads and a mission, as an ordinary level
    #[command(
        after_help = "Examples:\n  driftfire generate --seed 4 > ship.ron\n  driftfire generate --seed 4 --mission siege --squad mine.ron --squad swarm"
    )]
    Generate(Generate),
    /// Play squads against one another on generated ships
    #[command(
        after_help = "Examples:\n  driftfire squads\n  driftfire squads mine.ron marines --games 2000"
    )]
    Squads(Squads),
    /// List the prices of squad members and gear, fit new prices, or search for a squad that is too strong for its price
    #[command(after_help = "Examples:\n  driftfire prices\n  driftfire prices --search 30")]
    Prices(Prices),
    /// Have the computer play whole voyages, and say how many it wins
    #[command(
        after_help = "Examples:\n  driftfire voyage --games 200\n  driftfire voyage mine.ron --difficulty hard --squad marines"
    )]
    Voyage(Voyages),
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
    /// Give a side a squad in place of its combatants: a path, or the name of a ready-made squad
    #[arg(long, value_name = "SIDE=SQUAD")]
    pub squad: Vec<String>,
    /// Change a field, such as rules.leftover_die=false; the value is RON
    #[arg(long, value_name = "PATH=VALUE", num_args = 1)]
    pub set: Vec<Override>,
}

#[derive(Args)]
pub struct Players {
    /// Give a side to the computer; KIND is recruit (Easy), tactical (Normal, the default), expert (Hard), rush or random
    #[arg(long, value_name = "SIDE[=KIND]")]
    pub ai: Vec<String>,
    /// How many times expert (Hard) plays ahead for each decision [default: 1000]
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
pub struct Edit {
    #[command(flatten)]
    pub subject: Subject,
    /// The level that a pack is tried on while it is edited [default: reference]
    #[arg(long, value_name = "LEVEL", value_hint = ValueHint::FilePath)]
    pub on: Option<PathBuf>,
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
    /// What the first dice show; the seed decides the rest
    #[arg(long, value_name = "7,8,21", value_parser = crate::rules::parse_faces, allow_hyphen_values = true)]
    pub dice: Option<::std::vec::Vec<u32>>,
    /// Write the battle to this file when the run stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub players: Players,
    /// Print one JSON object on each line: the events, then the final state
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

/// Opens the file of a level or a saved battle, and refuses a saved voyage.
fn source(path: &Path) -> Result<Source, Failure> {
    let source = Source::open(path)?;
    if Voyage::is_in(&source) {
        return Err(format!(
            "{} is a voyage under way; go on with it from the title screen",
            source.label
        )
        .into());
    }
    Ok(source)
}

/// Opens the file of a level, and refuses any kind of save.
pub fn level_source(path: &Path) -> Result<Source, Failure> {
    let source = source(path)?;
    if source.is_save() {
        Save::read(&source)?;
        return Err(format!("{} is a save, and this command needs a level", source.label).into());
    }
    Ok(source)
}

/// Prints a level's warnings to standard error. A warning that several versions of the level share is printed once.
#[derive(Default)]
pub struct WarningPrinter {
    told: BTreeSet<String>,
}

impl WarningPrinter {
    pub fn load(&mut self, source: &Source, changes: &Changes) -> Result<Arc<Level>, Failure> {
        let Loaded { level, warnings } = source.load_and_warn(&changes.layers()?, &changes.set)?;
        self.tell(&warnings);
        Ok(Arc::new(level))
    }

    pub fn tell(&mut self, warnings: &Problems) {
        for warning in warnings.reports() {
            if self.told.insert(warning.clone()) {
                // The command carries on even if standard error is closed.
                let _ = writeln!(io::stderr(), "{warning}\n");
            }
        }
    }

    pub fn count(&self) -> usize {
        self.told.len()
    }
}

impl Changes {
    pub fn layers(&self) -> Result<Vec<Layer>, Failure> {
        let mut layers = Vec::new();
        for path in &self.with {
            layers.push(Layer::Pack(Pack::open(path)?));
        }
        for posting in &self.squad {
            let (side, squad) =
                split_assignment(posting, |squad| Squad::open(squad.trim().as_ref()).is_ok())
                    .ok_or("--squad: write it as SIDE=SQUAD, such as Red=day_shift")?;
            layers.push(Layer::Squad {
                side: side.trim().into(),
                squad: Squad::open(squad.trim().as_ref())?,
            });
        }
        Ok(layers)
    }

    fn is_empty(&self) -> bool {
        self.with.is_empty() && self.squad.is_empty() && self.set.is_empty()
    }
}

impl Subject {
    pub fn load(&self) -> Result<Arc<Level>, Failure> {
        WarningPrinter::default().load(&level_source(&self.level)?, &self.changes)
    }

    /// Loads a saved battle, or starts a new battle on a level and runs it up to its first decision.
    pub fn battle(
        &self,
        seed: Option<u64>,
        default_seed: u64,
        dice: &[u32],
    ) -> Result<Save, Failure> {
        let source = source(&self.level)?;
        if !source.is_save() {
            let level = WarningPrinter::default().load(&source, &self.changes)?;
            let battle = Battle::new(level, seed.unwrap_or(default_seed), dice);
            return Ok(Save {
                battle: battle.map_err(|wrong| format!("--dice: {wrong}"))?,
                table: Table::default(),
            });
        }
        let mut save = Save::read(&source)?;
        if seed.is_some() || !self.changes.is_empty() {
            return Err(
                "a save carries its own level and dice, so --seed, --set, --with and --squad cannot be used with it"
                    .into(),
            );
        }
        save.battle.enter_dice(dice);
        Ok(save)
    }
}

impl Players {
    /// Gives the sides named by `--ai` to the computer. Any other side that has no player yet gets `others`.
    pub fn seat(&self, level: &Level, seats: &mut Vec<Seat>, others: Seat) -> Result<(), Failure> {
        seats.resize(level.sides.len(), others);
        let named = self.by_name(&[level])?;
        for (side, seat) in level.sides.iter().zip(seats) {
            *seat = named.get(&side.name).copied().unwrap_or(*seat);
        }
        Ok(())
    }

    /// Returns the computer player for each side named by `--ai`. Each of those sides must be in one of the levels.
    pub fn by_name(&self, levels: &[&Level]) -> Result<BTreeMap<String, Seat>, Failure> {
        let find = |side: &str| {
            let in_any = levels
                .iter()
                .map(|level| level.find_side(side))
                .reduce(Result::or);
            in_any.transpose().map_err(|cause| format!("--ai: {cause}"))
        };
        let mut seats = BTreeMap::new();
        for argument in &self.ai {
            let (side, kind) = argument
                .rsplit_once('=')
                .filter(|_| find(argument).is_err())
                .unwrap_or((argument, Seat::Tactical.name()));
            let Some(seat) = Seat::COMPUTERS.into_iter().find(|seat| seat.name() == kind) else {
                let hint = suggestion(kind, Seat::COMPUTERS.map(Seat::name));
                return Err(format!("--ai: there is no computer player `{kind}`{hint}").into());
            };
            find(side)?;
            seats.insert(side.into(), seat);
        }
        Ok(seats)
    }
}
