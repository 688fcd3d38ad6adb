//! Defines the commands and their flags. The doc comments on them are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};

use super::generate::Generate;
use super::lab::LabCommand;
use super::share::Share;
use super::solve::Solve;
use super::squads::{Prices, Squads};
use super::subject::{Changes, Players, Subject};
use super::voyage::Voyages;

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
        after_help = "Examples:\n  driftfire edit my-level.ron\n  driftfire edit my-pack.ron --on billiards\n  driftfire edit my-level.ron --replay tester.save"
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
    /// Print a link to a level, a squad, a replay or a lab question, or write it as one self-contained file
    #[command(
        after_help = "Examples:\n  driftfire share mine.ron --with morale --site https://example.org/driftfire/\n  driftfire share evening.save"
    )]
    Share(Share),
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
    #[cfg(not(target_family = "wasm"))]
    #[command(flatten)]
    Online(super::online::OnlineCommand),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  driftfire completions bash > ~/.local/share/bash-completion/completions/driftfire"
    )]
    Completions { shell: clap_complete::Shell },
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
    /// Replay a tester's battle under this level, and show where it first differs: a save, or a link to a replay
    #[arg(long, value_name = "SAVE", value_hint = ValueHint::FilePath)]
    pub replay: Option<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    /// Paths, links, or names of built-in levels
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
