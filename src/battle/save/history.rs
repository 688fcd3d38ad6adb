//! Checks that a save's history could have come from its level. The code that shows a history does not check its
//! indices or guard against overflow.

use serde_json::Value;
use serde_json::json;

use crate::battle::events::History;
use crate::grid::Square;
use crate::level::Level;

/// A limit that no roll, drift or degree can reach, and that is small enough to multiply without overflow.
const LARGE: i32 = 1_000_000;

pub fn fits(history: &History, level: &Level) -> bool {
    let side_logs = if level.header.fog {
        level.sides.len()
    } else {
        0
    };
    let mut entries = history.log.iter().chain(history.heard.iter().flatten());
    history.heard.len() == side_logs
        && history
            .steps
            .iter()
            .all(|step| field_fits("", &json!(step.order), level))
        && entries.all(|entry| {
            entry.step <= history.steps.len() && field_fits("", &json!(entry.event), level)
        })
}

/// Checks a value by the name of its field. A name means the same in every order and event, so new orders and events
/// are covered automatically.
pub fn field_fits(name: &str, value: &Value, level: &Level) -> bool {
    let is_on_map = |square: &Value| {
        let coordinate = |axis: usize| square[axis].as_i64().map_or(-1, |n| n as i32);
        level
            .map
            .contains(Square::new(coordinate(0), coordinate(1)))
    };
    match (name, value) {
        ("at" | "from" | "to" | "lands", square) => is_on_map(square),
        ("path" | "squares" | "via", Value::Array(squares)) => squares.iter().all(is_on_map),
        (_, Value::Array(items)) => items.iter().all(|item| field_fits(name, item, level)),
        (_, Value::Object(fields)) => fields
            .iter()
            .all(|(name, field)| field_fits(name, field, level)),
        (_, Value::Number(number)) => {
            let allowed = match name {
                "who" | "target" | "by" => 0..level.combatants.len() as i64,
                "weapon" | "grenade" => 0..level.weapons.len() as i64,
                "object" => 0..level.objects.len() as i64,
                "side" => 0..level.sides.len() as i64,
                "zone" => 0..level.zones.len() as i64,
                "goal" => 0..level.all_goals.len() as i64,
                "counter" => 0..level.house_rules.vocabulary.counters.len() as i64,
                "rule" | "id" => 0..level.house_rules.all.len() as i64,
                "text" => 0..level.house_rules.rule_messages.len() as i64,
                "tag" => 0..level.house_rules.vocabulary.tags.len() as i64,
                "parameter" => 0..level.house_rules.vocabulary.parameters.len() as i64,
                "rounds" | "recoil" | "leftover" | "hits" | "lost" | "mover_dice"
                | "target_dice" => 0..10_001,
                "roll" | "percent" | "degrees" | "drift" | "direction" => {
                    (-LARGE).into()..LARGE.into()
                }
                _ => return true,
            };
            number
                .as_i64()
                .is_some_and(|number| allowed.contains(&number))
        }
        _ => true,
    }
}
