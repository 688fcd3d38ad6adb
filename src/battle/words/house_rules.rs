//! Words for house rules, and for what only they and a referee do.

use super::count;
use crate::battle::HeldTag;
use crate::battle::events::*;
use crate::level::{Level, RuleId, display_name};
use crate::rules::Number;

fn name(level: &Level, rule: RuleId) -> &str {
    &level.house_rules.rule(rule).name
}

pub fn fired(level: &Level, fired: &RuleFired) -> String {
    format!(
        "House rule: {}{}",
        name(level, fired.rule),
        concerning(level, fired)
    )
}

pub fn failed(level: &Level, ChanceFailed(fired): &ChanceFailed) -> String {
    format!(
        "{} does not come about{}",
        name(level, fired.rule),
        concerning(level, fired)
    )
}

fn concerning(level: &Level, fired: &RuleFired) -> String {
    let who = fired.who.map(|who| level.name_of(who));
    match (who, fired.target.map(|target| level.name_of(target))) {
        (Some(who), Some(target)) if who != target => format!(" ({who}, {target})"),
        (Some(only), _) | (_, Some(only)) => format!(" ({only})"),
        (None, None) => String::new(),
    }
}

pub fn changed(level: &Level, changed: &Changed) -> String {
    let is_own = matches!(changed.number, Number::Resist | Number::Spot);
    let whose = changed
        .target
        .filter(|_| !is_own)
        .or(changed.who.map(Into::into));
    format!(
        "{} changes {}{} from {} to {}",
        name(level, changed.rule),
        changed.number.label(),
        whose.map_or(String::new(), |whose| format!(
            " for {}",
            level.name_of(whose)
        )),
        changed.before,
        changed.after,
    )
}

/// Describes a change without figures, as in "Hollow points: more damage". This is for a preview, where the figures
/// depend on the dice.
pub fn foreseen(level: &Level, changed: &Changed) -> String {
    let way = match (changed.after > changed.before, changed.number) {
        (true, Number::Push) => "a longer push".into(),
        (false, Number::Push) => "a shorter push".into(),
        (false, Number::Damage) => "less damage".into(),
        (true, number) => format!("more {}", number.label()),
        (false, number) => format!("fewer {}", number.label()),
    };
    format!("{}: {way}", name(level, changed.rule))
}

pub fn ran_away(level: &Level, &RanAway { rule }: &RanAway) -> String {
    format!(
        "The house rule {} ran away, and the rest of this order's effects are dropped",
        name(level, rule)
    )
}

/// Describes a tag, as in "Burning" or "Burning, until round 3 ends".
pub fn tag(level: &Level, HeldTag { tag, last_round }: HeldTag) -> String {
    let name = display_name(level.house_rules.tag(tag));
    last_round.map_or(name.clone(), |round| {
        format!("{name}, until round {round} ends")
    })
}

pub fn tagged(
    level: &Level,
    &Tagged {
        who,
        tag: id,
        last_round,
    }: &Tagged,
) -> String {
    format!(
        "{} is tagged {}",
        level.name_of(who),
        tag(
            level,
            HeldTag {
                tag: id,
                last_round
            }
        )
    )
}

pub fn untagged(level: &Level, &Untagged { who, tag }: &Untagged) -> String {
    format!(
        "{} loses the tag {}",
        level.name_of(who),
        display_name(level.house_rules.tag(tag))
    )
}

pub fn terrain(&TerrainChanged { from, to, terrain }: &TerrainChanged) -> String {
    if from == to {
        format!("The deck at {from} becomes {}", terrain.name())
    } else {
        format!("The deck from {from} to {to} becomes {}", terrain.name())
    }
}

pub fn healed(level: &Level, &Healed { who, gained, hp }: &Healed) -> String {
    format!(
        "{} gets back {}, and has {hp}",
        level.name_of(who),
        count(gained, "hit point")
    )
}
