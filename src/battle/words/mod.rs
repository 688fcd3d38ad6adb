//! Events, goals and outcomes in words, for the window, the terminal and reports.

mod details;
mod order;
mod physics;
mod plain;
mod record;
mod sentence;

pub use details::{details, modifiers};
pub use order::order;
pub use physics::{collision_dice, link};
pub use plain::{places, plain};
pub use record::{Record, records, report};
pub use sentence::sentence;

use super::events::DeedDone;
use super::{BattleEvent, Deed, Outcome, Victory};
use crate::grid::Offset;
use crate::level::{Goal, Level};

/// Whether an event tells only whose turn it is, and nothing of the fight.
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

/// "1 square", "3 squares".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "3 west", "2 north-east", or "1 north and 3 east".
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

/// A sentence from a phrase.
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

pub fn goal(level: &Level, goal: Goal) -> String {
    match goal {
        Goal::Kill(victim) => format!("Put {} out", level.combatant(victim).name),
        Goal::Reach(_) => "Reach the marked area".into(),
        Goal::Hold { rounds, .. } => format!("Hold the marked area for {}", count(rounds, "round")),
        Goal::Survive { rounds } => format!("Survive for {}", count(rounds, "round")),
    }
}

/// Exactly what meets a goal.
pub fn goal_terms(level: &Level, goal: Goal) -> String {
    match goal {
        Goal::Kill(victim) => format!(
            "Put {} out, by wounds or the void",
            level.combatant(victim).name
        ),
        Goal::Reach(_) => "End any one combatant's action inside the escape area".into(),
        Goal::Hold { rounds: 1, .. } => {
            "End a round with someone in the control area, and no enemy there".into()
        }
        Goal::Hold { rounds, .. } => {
            format!(
                "End {rounds} rounds running with someone in the control area, and no enemy there"
            )
        }
        Goal::Survive { rounds } => format!("Have someone still standing when round {rounds} ends"),
    }
}

pub fn outcome(level: &Level, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won { side, how } => {
            let how = match how {
                Victory::LastStanding => "as the last side standing",
                Victory::Kill => "by putting its mark out",
                Victory::Reach => "by reaching its goal",
                Victory::Hold => "by holding its ground",
                Victory::Survive => "by surviving",
            };
            format!("{} wins {how}", level.side(side).name)
        }
        Outcome::OutOfTime => "A draw: the round limit is reached".into(),
        Outcome::AllFell => "A draw: the last combatants fell together".into(),
        Outcome::DeadHeat => "A draw: two sides won at once".into(),
    }
}
