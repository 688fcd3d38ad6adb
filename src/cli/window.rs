//! These commands open the window.

use super::arguments::{Edit, Play};
use super::failure::Failure;

#[cfg(feature = "game")]
mod with_game {
    use super::{Edit, Failure, Play};
    use crate::battle::{PlayerSetup, Save, Seat};
    use crate::game::{self, EditRequest, EditStart, Opening, Received};
    use crate::level::{Format, Source};
    use crate::online::ServerLink;
    use crate::share::{Contents, Document};

    pub fn menu() -> Result<(), Failure> {
        Ok(game::open(Opening::Menu)?)
    }

    /// Returns whether the contents of a link have a screen of their own, and are not just a battle to play.
    fn has_own_screen(contents: &Contents) -> bool {
        match contents {
            Contents::Replay(_) | Contents::Question(_) => true,
            Contents::BuiltIn { .. } => false,
            Contents::File(source) => {
                Document::read(source).is_ok_and(|document| document.format != Format::Level)
            }
        }
    }

    fn opening(play: &Play) -> Result<Opening, Failure> {
        let argument = &play.subject.level;
        let source = Contents::source_at(argument)?;
        if let Some(link) = ServerLink::parse(&source.text) {
            return Ok(Opening::Received(Received::text(
                &source.label,
                &link?.to_string(),
            )));
        }
        let contents = Contents::read(source)?;
        let has_flags = play.seed.is_some()
            || play.any_undo
            || !play.players.is_empty()
            || !play.subject.changes.is_empty();
        if !has_flags && Contents::is_shared(argument) && has_own_screen(&contents) {
            let Source { label, text } = Contents::source_at(argument)?;
            return Ok(Opening::Received(Received::text(&label, &text)));
        }
        let fresh_seed = game::Seeds::unpredictable().draw();
        let mut save = play.subject.battle(contents, play.seed, fresh_seed, &[])?;
        if save.table.seats.is_empty() && save.battle.level().is_trick_shot() {
            save.table = PlayerSetup::solo(save.battle.level());
        }
        save.table.effort = play.players.effort.unwrap_or(save.table.effort);
        save.table.any_undo |= play.any_undo;
        Ok(Opening::Battle(Box::new(save), argument.clone()))
    }

    pub fn play(play: &Play) -> Result<(), Failure> {
        let mut opening = opening(play).unwrap_or_else(|failure| {
            Opening::Trouble(crate::level::printable(&failure.to_string()))
        });
        if let Opening::Battle(save, _) = &mut opening {
            let Save { battle, table } = &mut **save;
            play.players
                .seat(battle.level(), &mut table.seats, Seat::Person)?;
        }
        // A level's problems are shown in the window. They are also printed in the terminal,
        // whether or not the window opens.
        let trouble = if let Opening::Trouble(text) = &opening {
            Some(text.clone())
        } else {
            None
        };
        let opened = game::open(opening);
        Ok(trouble.map_or(opened, Err)?)
    }

    /// Opens the save or the replay that `--replay` names.
    fn testers_battle(argument: &std::path::Path) -> Result<EditStart, Failure> {
        let source = crate::cli::subject::refuse_voyage(Contents::open(argument)?.into_source())?;
        if !source.is_save() {
            return Err(format!("--replay: {} is not a save or a replay", source.label).into());
        }
        Save::read(&source)?;
        Ok(EditStart::Replay(source))
    }

    pub fn edit(
        Edit {
            subject,
            on,
            replay,
        }: &Edit,
    ) -> Result<(), Failure> {
        // A bad link is refused in the terminal, before any window opens.
        if Contents::is_shared(&subject.level) {
            Contents::open(&subject.level)?;
        }
        let start = replay.as_deref().map(testers_battle).transpose()?;
        Ok(game::open(Opening::Workbench(EditRequest {
            path: subject.level.clone(),
            layers: subject.changes.layers()?,
            changes: subject.changes.set.clone(),
            trial_level: on.clone(),
            start: start.unwrap_or_default(),
        }))?)
    }
}

#[cfg(feature = "game")]
pub use with_game::{edit, menu, play};

#[cfg(not(feature = "game"))]
pub fn menu() -> Result<(), Failure> {
    Err("this build has no window; install Driftfire with its `game` feature, or see `driftfire --help`"
        .into())
}

#[cfg(not(feature = "game"))]
pub fn play(_: &Play) -> Result<(), Failure> {
    menu()
}

#[cfg(not(feature = "game"))]
pub fn edit(_: &Edit) -> Result<(), Failure> {
    menu()
}
