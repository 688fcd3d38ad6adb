//! Defines the flags that several commands share, and loads the level or save that they name.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueHint};

use super::failure::Failure;
use crate::battle::{Battle, Effort, PlayerSetup, Save, Seat};
use crate::level::{
    Layer, Level, Loaded, OpenError, Override, Pack, Problems, Source, Squad, split_assignment,
    suggestion,
};
use crate::share::Contents;
use crate::voyage::Voyage;

#[derive(Args)]
pub struct Subject {
    /// A path, a link, or the name of a built-in level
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

pub fn refuse_voyage(source: Source) -> Result<Source, Failure> {
    if Voyage::is_in(&source) {
        return Err(format!(
            "{} is a voyage under way; go on with it from the title screen",
            source.label
        )
        .into());
    }
    Ok(source)
}

/// Opens a link or a share file with `read`, and anything else with `open`.
fn open_shared_or<T>(
    argument: &Path,
    read: impl FnOnce(Source) -> Result<T, Problems>,
    open: impl FnOnce(&Path) -> Result<T, OpenError>,
) -> Result<T, Failure> {
    match Contents::is_shared(argument) {
        true => Ok(read(Contents::open(argument)?.into_source())?),
        false => Ok(open(argument)?),
    }
}

/// Opens the file or the link of a level, and refuses any kind of save.
pub fn level_source(path: &Path) -> Result<Source, Failure> {
    let source = refuse_voyage(Contents::open(path)?.into_source())?;
    if source.is_save() {
        Save::read(&source)?;
        return Err(format!("{} is a save, and this command needs a level", source.label).into());
    }
    Ok(source)
}

/// Prints a level's warnings to standard error. A warning that several versions of the level share is printed once.
#[derive(Default)]
pub struct WarningPrinter {
    printed: BTreeSet<String>,
}

impl WarningPrinter {
    pub fn load(&mut self, source: &Source, changes: &Changes) -> Result<Arc<Level>, Failure> {
        let Loaded { level, warnings } = source.load_and_warn(&changes.layers()?, &changes.set)?;
        self.print(&warnings);
        Ok(Arc::new(level))
    }

    pub fn print(&mut self, warnings: &Problems) {
        for warning in warnings.reports() {
            if self.printed.insert(warning.clone()) {
                // The command carries on even if standard error is closed.
                let _ = writeln!(io::stderr(), "{warning}\n");
            }
        }
    }

    pub fn count(&self) -> usize {
        self.printed.len()
    }
}

impl Changes {
    pub fn layers(&self) -> Result<Vec<Layer>, Failure> {
        let mut layers = Vec::new();
        for path in &self.with {
            layers.push(Layer::Pack(open_shared_or(path, Pack::read, Pack::open)?));
        }
        let open_squad = |squad: &str| {
            open_shared_or(
                squad.trim().as_ref(),
                |source| Squad::read(&source),
                Squad::open,
            )
        };
        for posting in &self.squad {
            let (side, squad) = split_assignment(posting, |squad| open_squad(squad).is_ok())
                .ok_or("--squad: write it as SIDE=SQUAD, such as Red=day_shift")?;
            layers.push(Layer::Squad {
                side: side.trim().into(),
                squad: open_squad(squad)?,
            });
        }
        Ok(layers)
    }

    pub fn is_empty(&self) -> bool {
        self.with.is_empty() && self.squad.is_empty() && self.set.is_empty()
    }
}

impl Subject {
    pub fn load(&self) -> Result<Arc<Level>, Failure> {
        WarningPrinter::default().load(&level_source(&self.level)?, &self.changes)
    }

    /// Loads a saved battle, or starts a new battle on a level and runs it up to its first decision. `contents` are
    /// those of the subject's file or link.
    pub fn battle(
        &self,
        contents: Contents,
        seed: Option<u64>,
        default_seed: u64,
        dice: &[u32],
    ) -> Result<Save, Failure> {
        let default_seed = match contents {
            Contents::BuiltIn {
                seed: Some(seed), ..
            } => seed,
            _ => default_seed,
        };
        let source = refuse_voyage(contents.into_source())?;
        if !source.is_save() {
            let level = WarningPrinter::default().load(&source, &self.changes)?;
            let battle = Battle::new(level, seed.unwrap_or(default_seed), dice);
            return Ok(Save {
                battle: battle.map_err(|wrong| format!("--dice: {wrong}"))?,
                table: PlayerSetup::default(),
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
    pub fn is_empty(&self) -> bool {
        self.ai.is_empty() && self.effort.is_none()
    }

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
