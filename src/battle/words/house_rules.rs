//! Words for house rules, and for what only they and a referee do.

use super::count;
use crate::battle::events::*;
use crate::battle::{HeldTag, StandingAnswer};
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
        "House rule: {}{} fails its roll",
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
        (false, Number::Damage | Number::Recoil) => format!("less {}", changed.number.label()),
        (_, Number::Critical) => format!("a critical on {} or less", changed.after),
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

/// Describes a tag, as in "Burning" or "Held, from Ada, until round 3 ends".
pub fn tag(
    level: &Level,
    HeldTag {
        tag,
        last_round,
        by,
    }: HeldTag,
) -> String {
    let giver = by.map(|by| format!(", from {}", level.name_of(by)));
    let end = last_round.map(|round| format!(", until round {round} ends"));
    display_name(level.house_rules.tag(tag)) + &giver.unwrap_or_default() + &end.unwrap_or_default()
}

pub fn tagged(
    level: &Level,
    &Tagged {
        who,
        tag: id,
        last_round,
        by,
    }: &Tagged,
) -> String {
    format!(
        "{} is tagged {}",
        level.name_of(who),
        tag(
            level,
            HeldTag {
                tag: id,
                last_round,
                by
            }
        )
    )
}

pub fn ability(level: &Level, used: &AbilityUsed) -> String {
    let upon = match (used.target, used.at) {
        (Some(target), _) => format!(" on {}", level.name_of(target)),
        (None, Some(at)) => format!(" at {at}"),
        (None, None) => String::new(),
    };
    let (who, ability) = (level.name_of(used.who), name(level, used.rule));
    if used.has_failed() {
        format!("{who} tries {ability}{upon}, and fails")
    } else {
        format!("{who} uses {ability}{upon}")
    }
}

pub fn standing_answer(level: &Level, set: &StandingAnswerSet) -> String {
    let verb = match set.answer {
        StandingAnswer::Ask => "be asked about",
        StandingAnswer::Accept => "always accept",
        StandingAnswer::Decline => "always decline",
    };
    format!(
        "{} will {verb} {}",
        level.side(set.side).name,
        name(level, set.rule)
    )
}

pub fn dice_replaced(level: &Level, &DiceReplaced { rule, of, who }: &DiceReplaced) -> String {
    let whose = who.map_or("the".into(), |who| format!("{}'s", level.name_of(who)));
    let roll = format!("{whose} {} roll", of.word().to_lowercase());
    let found = level
        .house_rules
        .dice_rules(of)
        .iter()
        .find(|it| it.rule == rule);
    match found.and_then(|it| it.dice) {
        Some(dice) => format!("{} makes {roll} {dice}", name(level, rule)),
        None => format!("{} makes the dice of {roll} explode", name(level, rule)),
    }
}

pub fn counted(
    level: &Level,
    &Counted {
        who,
        counter,
        count,
    }: &Counted,
) -> String {
    format!(
        "{}'s {} is now {count}",
        level.name_of(who),
        level.house_rules.counter(counter).replace('_', " ")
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
