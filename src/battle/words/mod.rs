//! Events, goals and outcomes in words, for the window, the terminal and reports.

#[cfg(feature = "game")]
mod action;
mod details;
#[cfg(feature = "game")]
mod gear;
mod goals;
mod house_rules;
mod luck;
mod order;
mod physics;
#[cfg(any(test, feature = "game"))]
mod plain;
mod record;
#[cfg(any(test, feature = "game"))]
mod report;
mod sentence;

#[cfg(feature = "game")]
pub use self::action::{action_length, action_summary, is_told_in_summary, motion_verb};
#[cfg(feature = "game")]
pub use self::gear::{armour_figures, shove_and_kick, weapon_figures};
#[cfg(feature = "game")]
pub use details::labelled;
pub use details::{details, modifiers};
pub use goals::{goal, lost_goal, outcome, team};
#[cfg(feature = "game")]
pub use goals::{goal_terms, teams};
pub use house_rules::foreseen;
#[cfg(feature = "game")]
pub use house_rules::tag;
pub use luck::luck;
pub use order::order;
#[cfg(feature = "game")]
pub use physics::{collision_dice, link, slam};
#[cfg(feature = "game")]
pub use plain::places;
#[cfg(any(test, feature = "game"))]
pub use plain::plain;
pub use record::{Record, records};
#[cfg(any(test, feature = "game"))]
pub use report::report;
pub use sentence::sentence;

#[cfg(feature = "game")]
use super::events::DeedDone;
use super::{Away, CombatantState};
#[cfg(feature = "game")]
use super::{BattleEvent, Deed};
use crate::grid::Offset;
use crate::rules::odds::Odds;
use crate::rules::sampling;
pub use crate::wording::count;

/// Whether an event tells only whose turn it is, and nothing of the fight.
#[cfg(feature = "game")]
pub fn is_bookkeeping(event: &BattleEvent) -> bool {
    matches!(
        event,
        BattleEvent::Activation(_)
            | BattleEvent::Deed(DeedDone {
                deed: Deed::Nothing,
                ..
            })
    )
}

/// Returns "about " if these odds were sampled, and an empty string if they are exact.
pub fn about(odds: &Odds) -> &'static str {
    if odds.samples.is_some() { "about " } else { "" }
}

pub fn how_sampled(samples: u32) -> String {
    let points = (100.0 * sampling::margin(samples)).ceil() as i64;
    format!(
        "These odds come from {samples} trials, because they cannot easily be worked out exactly. Each is good to about {}.",
        count(points, "percentage point")
    )
}

/// Describes an offset, as in "3 west", "2 north-east" or "1 north and 3 east".
pub fn heading(Offset(x, y): Offset) -> String {
    let across = if x < 0 { "west" } else { "east" };
    let down = if y < 0 { "north" } else { "south" };
    match (x.abs(), y.abs()) {
        (x, 0) => format!("{x} {across}"),
        (0, y) => format!("{y} {down}"),
        (x, y) if x == y => format!("{x} {down}-{across}"),
        (x, y) => format!("{y} {down} and {x} {across}"),
    }
}

/// Gives a phrase a capital first letter.
pub fn capitalised(phrase: impl ToString) -> String {
    let phrase = phrase.to_string();
    let mut letters = phrase.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Adds a full stop, unless the sentence is a quotation, which has its own.
pub fn with_full_stop(sentence: String) -> String {
    if sentence.ends_with('”') {
        sentence
    } else {
        sentence + "."
    }
}

/// Why someone is not standing on the board.
pub fn absence(combatant: &CombatantState) -> Option<&'static str> {
    combatant.health.out.then_some(match combatant.health.away {
        Some(Away::InReserve) => "in reserve",
        Some(Away::Escaped) => "escaped",
        None => "out",
    })
}
