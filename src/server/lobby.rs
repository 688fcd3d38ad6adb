//! The choice of squads and starting squares before a battle. No side learns another's choices until the battle begins.

use super::player::Player;
use super::terms::Terms;
use crate::grid::Square;
use crate::level::{Level, SideId};
use crate::online::Refused;

/// Whether any person has a squad or starting squares to choose.
pub fn is_needed(terms: &Terms, level: &Level) -> bool {
    terms.scenario.points().is_some()
        || terms
            .people()
            .iter()
            .any(|side| !level.deployable(side).is_empty())
}

/// Returns the level that a side deploys on. It has that side's own squad, and stand-ins for all the others.
pub fn level_for(terms: &Terms, players: &[Player], side: SideId) -> Result<Level, Refused> {
    terms.level(|place| {
        players[place]
            .squad
            .as_deref()
            .filter(|_| place == side.index())
    })
}

/// Moves a side's combatants to some squares, as if it saw no other team. Returns false if any square is not allowed.
fn deploy(level: &mut Level, side: SideId, squares: &[Square]) -> bool {
    let has_fog = std::mem::replace(&mut level.header.fog, true);
    let members = level.deployable(side);
    for (&who, &square) in members.iter().zip(squares) {
        level.deploy(who, square);
    }
    level.header.fog = has_fog;
    let starts = members.iter().map(|&who| level.combatant(who).start);
    squares.is_empty() || starts.eq(squares.iter().copied())
}

pub fn check_squares(
    terms: &Terms,
    players: &[Player],
    side: SideId,
    squares: &[Square],
) -> Result<(), Refused> {
    let mut level = level_for(terms, players, side)?;
    let count = level.deployable(side).len();
    let reason = format!(
        "give a different free square of your area to each of your {count} combatants there, or give none"
    );
    Refused::unless(deploy(&mut level, side, squares), Refused::ILLEGAL, reason)
}

/// Returns the level with everyone's choices. A combatant whose square a friend has taken stays where it was.
pub fn final_level(terms: &Terms, players: &[Player]) -> Result<Level, Refused> {
    let before = terms.level(|place| players[place].squad.as_deref())?;
    let mut level = before.clone();
    for (side, player) in before.side_ids().zip(players) {
        deploy(
            &mut level,
            side,
            player.squares.as_deref().unwrap_or_default(),
        );
    }
    level.resolve_start_overlaps(&before);
    Ok(level)
}
