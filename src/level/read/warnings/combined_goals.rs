//! Warns of `All` and `InOrder` goals whose parts can each be met, but not together.

use crate::level::model::{Goal, Level, SideId};

pub fn fault(level: &Level, side: SideId, whole: Goal) -> Option<String> {
    let members = level.members(side).count() as i32;
    let limit = level.header.round_limit;
    // A part that is impossible by itself has a warning of its own.
    let is_only_together = |need: fn(&Level, Goal) -> i32, most: i32| {
        Some(need(level, whole))
            .filter(|&all| all > most && parts(level, whole).all(|part| need(level, part) <= most))
    };
    if let Some(rounds) = is_only_together(least_rounds, limit) {
        return Some(format!(
            "cannot be met: its parts take {rounds} rounds one after another, and `round_limit` is {limit}"
        ));
    }
    if let Some(escapes_needed) = is_only_together(escapes_needed, members) {
        return Some(format!(
            "cannot be met: its parts need {escapes_needed} to leave, and the side has {members}"
        ));
    }
    let Goal::InOrder(_) = whole else {
        return None;
    };
    let mut earlier = Vec::new();
    let mut gone = 0;
    for part in parts(level, whole) {
        let aims = simple_goals(level, part);
        for &aim in &aims {
            match aim {
                Goal::Use(object) if earlier.contains(&Goal::Destroy(object)) => {
                    return Some(format!(
                        "cannot be met: it uses {} after destroying it",
                        level.name_of(object)
                    ));
                }
                Goal::Use(_) | Goal::Reach(_) | Goal::Survive { .. } if gone == members => {
                    return Some("cannot be met: everyone has left by an earlier part".into());
                }
                _ => {}
            }
        }
        gone += escapes_needed(level, part);
        earlier.extend(aims);
    }
    None
}

fn parts(level: &Level, whole: Goal) -> impl Iterator<Item = Goal> {
    let ids = whole.parts().into_iter().flat_map(|parts| parts.ids());
    ids.map(|id| level.goal(id).goal)
}

/// Returns the goal itself or, for a combined goal, all the simple goals inside it.
fn simple_goals(level: &Level, goal: Goal) -> Vec<Goal> {
    match goal.parts() {
        Some(_) => parts(level, goal)
            .flat_map(|part| simple_goals(level, part))
            .collect(),
        None => vec![goal],
    }
}

fn least_rounds(level: &Level, goal: Goal) -> i32 {
    let of_parts = parts(level, goal).map(|part| least_rounds(level, part));
    match goal {
        Goal::Hold { rounds, .. } | Goal::Survive { rounds } => rounds,
        Goal::InOrder(_) => of_parts.sum(),
        _ => of_parts.max().unwrap_or(0),
    }
}

/// Returns how many combatants must leave the board. Each one counts towards only one `Escape`
/// goal.
fn escapes_needed(level: &Level, goal: Goal) -> i32 {
    match goal {
        Goal::Escape { count, .. } => count,
        _ => parts(level, goal)
            .map(|part| escapes_needed(level, part))
            .sum(),
    }
}
