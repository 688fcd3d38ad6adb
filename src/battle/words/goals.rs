//! Goals and outcomes in words.

use super::count;
use crate::battle::events::{BattleEvent, Entry, Fell};
use crate::battle::{Outcome, Victory};
use crate::level::house_rules::Effect;
use crate::level::{Goal, Level, SideId};

pub fn goal(level: &Level, goal: Goal) -> String {
    match goal {
        Goal::Kill(victim) => format!("Put {} out", level.name_of(victim)),
        Goal::Reach(_) => "Reach the escape area".into(),
        Goal::Hold { rounds, .. } => {
            format!("Hold the control area for {}", count(rounds, "round"))
        }
        Goal::Survive { rounds } => format!("Survive for {}", count(rounds, "round")),
        Goal::Use(object) => format!("Use {}", level.name_of(object)),
        Goal::Destroy(object) => format!("Destroy {}", level.name_of(object)),
        Goal::Escape { count, .. } => format!("Get {count} out by the escape area"),
        Goal::All(_) | Goal::InOrder(_) => combined(level, goal, self::goal),
    }
}

/// Describes exactly what a side must do to meet a goal.
#[cfg(feature = "game")]
pub fn goal_terms(level: &Level, goal: Goal) -> String {
    match goal {
        Goal::Kill(victim) => format!("Put {} out", level.name_of(victim)),
        Goal::Reach(_) => "End an action inside the escape area".into(),
        Goal::Hold { rounds: 1, .. } => {
            "Hold the control area, with no enemy in it, when a round ends".into()
        }
        Goal::Hold { rounds, .. } => {
            format!("Hold the control area, with no enemy in it, for {rounds} rounds in a row")
        }
        Goal::Survive { rounds } => format!("Survive to the end of round {rounds}"),
        Goal::Use(object) => format!("Stand beside {} and use it", level.name_of(object)),
        Goal::Destroy(object) => format!("Destroy {}", level.name_of(object)),
        Goal::Escape { count: needed, .. } => {
            format!("Get {} into the escape area", count(needed, "combatant"))
        }
        Goal::All(_) | Goal::InOrder(_) => combined(level, goal, goal_terms),
    }
}

/// Returns a sentence if the last entry of a log is a fall that leaves a side too few to meet an `Escape` goal.
pub fn lost_goal(level: &Level, log: &[Entry]) -> Option<String> {
    let side_of_fallen = |entry: &Entry| match entry.event {
        BattleEvent::Out(Fell { who, .. }) => Some(level.combatant(who).side),
        _ => None,
    };
    let side = side_of_fallen(log.last()?)?;
    let can_revive = level
        .house_rules
        .effects()
        .any(|effect| matches!(effect, Effect::Revive { .. }));
    let fallen = log
        .iter()
        .filter(|entry| side_of_fallen(entry) == Some(side))
        .count();
    let left = level
        .members(side)
        .count()
        .checked_sub(fallen)
        .filter(|&left| left > 0 && !can_revive)?;
    let is_just_lost = |&(owner, goal): &(SideId, Goal)| {
        owner == side && matches!(goal, Goal::Escape { count, .. } if count as usize == left + 1)
    };
    let (_, lost) = level.goals().find(is_just_lost)?;
    Some(format!(
        "Too few of {} are left for the goal “{}”.",
        level.side(side).name,
        goal(level, lost)
    ))
}

fn combined(level: &Level, whole: Goal, word: fn(&Level, Goal) -> String) -> String {
    let joint = if matches!(whole, Goal::InOrder(_)) {
        ", then "
    } else {
        ", and "
    };
    let parts = whole
        .parts()
        .into_iter()
        .flat_map(|parts| parts.ids())
        .enumerate();
    let phrases = parts.map(|(place, part)| {
        let part = level.goal(part).goal;
        let mut phrase = word(level, part);
        // Each phrase begins with one of our own ASCII verbs or a bracket, so slicing off the first byte is safe.
        if place > 0 {
            phrase[..1].make_ascii_lowercase();
        }
        if part.parts().is_some() {
            format!("({phrase})")
        } else {
            phrase
        }
    });
    phrases.collect::<Vec<_>>().join(joint)
}

/// Returns a side's name, with those of any teammates, as in "Red and Green".
pub fn team(level: &Level, side: SideId) -> String {
    teams(level, &[side])
}

/// The names of these sides and of their teams: "Red, Green and Gold".
pub fn teams(level: &Level, sides: &[SideId]) -> String {
    let sides = sides.iter().flat_map(|&side| level.team(side).iter());
    let names: Vec<_> = sides.map(|side| &*level.side(side).name).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A side's name and its verb: "Red wins", but "Marines win".
pub(super) fn side_does(level: &Level, side: SideId, one: &str, many: &str) -> String {
    let name = &level.side(side).name;
    format!("{name} {}", if is_plural(name) { many } else { one })
}

fn is_plural(name: &str) -> bool {
    name.ends_with('s') && !name.ends_with("ss")
}

pub fn outcome(level: &Level, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won { side, how } => {
            let is_alone = level.team(side).iter().count() == 1;
            let kind = if is_alone { "side" } else { "team" };
            let (wins, its) = if is_alone && !is_plural(&level.side(side).name) {
                ("wins", "its")
            } else {
                ("win", "their")
            };
            let how = match how {
                Victory::LastStanding => format!("as the last {kind} standing"),
                Victory::Kill => format!("by putting {its} target out"),
                Victory::Reach => format!("by reaching {its} goal"),
                Victory::Hold => format!("by holding {its} ground"),
                Victory::Survive => "by surviving".into(),
                Victory::Use => format!("by working {its} objective"),
                Victory::Destroy => format!("by destroying {its} objective"),
                Victory::Escape => "by escaping".into(),
                Victory::All | Victory::InOrder => format!("by carrying out {its} mission"),
                Victory::HouseRule => "by a house rule".into(),
            };
            format!("{} {wins} {how}", team(level, side))
        }
        Outcome::OutOfTime => "A draw: the round limit is reached".into(),
        Outcome::AllFell => "A draw: the last combatants fell together".into(),
        Outcome::DeadHeat => "A draw: two sides won at once".into(),
    }
}
