//! These commands open the window.

use super::arguments::{Edit, Play};
use super::failure::Failure;

#[cfg(feature = "game")]
mod with_game {
    use super::{Edit, Failure, Play};
    use crate::battle::{PlayerSetup, Seat};
    use crate::game::{self, EditRequest, Opening};

    pub fn menu() -> Result<(), Failure> {
        Ok(game::open(Opening::Menu)?)
    }

    pub fn play(play: &Play) -> Result<(), Failure> {
        let opening = match play
            .subject
            .battle(play.seed, game::Seeds::unpredictable().draw(), &[])
        {
            Ok(mut save) => {
                if save.table.seats.is_empty() && save.battle.level().is_trick_shot() {
                    save.table = PlayerSetup::solo(save.battle.level());
                }
                play.players
                    .seat(save.battle.level(), &mut save.table.seats, Seat::Person)?;
                save.table.effort = play.players.effort.unwrap_or(save.table.effort);
                save.table.any_undo |= play.any_undo;
                Opening::Battle(Box::new(save), play.subject.level.clone())
            }
            Err(failure) => Opening::Trouble(crate::level::printable(&failure.to_string())),
        };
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

    pub fn edit(Edit { subject, on }: &Edit) -> Result<(), Failure> {
        Ok(game::open(Opening::Workbench(EditRequest {
            path: subject.level.clone(),
            layers: subject.changes.layers()?,
            changes: subject.changes.set.clone(),
            trial_level: on.clone(),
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
