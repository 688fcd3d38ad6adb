//! Turns the state of a version 1 save into that of version 2.

use serde::Deserialize;
use serde_json::Value;
use serde_json::json;

use crate::battle::events::{BattleEvent, History};
use crate::battle::model::PushCause;
use crate::level::{CombatantId, Goal, Level, SideSet};

#[derive(Deserialize)]
struct Version1 {
    turn: Value,
    dice: Value,
    #[serde(rename = "fighters")]
    combatants: Vec<Value>,
    exposures: Vec<Value>,
    /// Every combatant's magazines, joined into one list.
    magazines: Vec<Value>,
}

/// Whatever is missing becomes null, and is refused when the result is loaded.
pub fn upgrade(state: Value, history: &History, level: &Level) -> serde_json::Result<Value> {
    let Version1 {
        turn,
        dice,
        combatants,
        exposures,
        magazines,
    } = serde_json::from_value(state)?;
    let mut entities = serde_json::Map::new();
    let mut magazines = magazines.into_iter();
    let mut wiped_out: SideSet = level.side_ids().collect();
    for (who, spec) in level.combatant_ids().zip(&level.combatants) {
        let [combatant, exposure] =
            [&combatants, &exposures].map(|list| list.get(who.index()).unwrap_or(&Value::Null));
        let stance = &combatant["stance"];
        let entity = json!({
            "identity": combatant["identity"],
            "position": combatant["motion"]["at"],
            "posture": {"prone": stance["prone"], "pace": stance["pace"], "walked": stance["walked"]},
            "health": combatant["vitals"],
            "initiative": combatant["initiative"],
            "drift": {"per_round": combatant["motion"]["drift"]},
            "boots": {"uses": stance["boots"]},
            "aim": {"actions": stance["aim"]},
            "defending": {"guarding": stance["guarding"], "reaction": stance["reaction"]},
            "guard": {"ranks": stance["guard"]},
            "muzzle_flash": {"round": stance["fired_in_round"]},
            "pose": {"in_hand": stance["in_hand"], "facing": stance["facing"]},
            "ammunition": magazines.by_ref().take(spec.carried.len()).collect::<Vec<_>>(),
            "awareness": {"known_to": exposure["known_to"], "watched_by": exposure["watched_by"]},
            "contacts": {"by_side": exposure["contacts"], "announced": exposure["announced"]},
            "pushed_by": last_pusher(history, who),
        });
        entities.insert(who.0.to_string(), entity);
        if combatant["vitals"]["out"] == false {
            wiped_out.set(spec.side, false);
        }
    }
    // In version 1, the count of a `Kill` goal recorded whether its side was wiped out.
    let held = level
        .goals()
        .enumerate()
        .map(|(place, (_, goal))| match goal {
            Goal::Kill(_) => json!(0),
            _ => turn["held"][place].clone(),
        });
    let resources = json!({
        "dice": dice,
        "turn": {
            "round": turn["round"],
            "tie_winner": turn["tie_winner"],
            "active": turn["active"],
            "actions": turn["actions"],
        },
        "question": turn["question"],
        "standings": {"held": held.collect::<Vec<_>>(), "wiped_out": wiped_out, "outcome": turn["outcome"]},
    });
    Ok(json!({"entities": entities, "resources": resources}))
}

/// Finds in the log who last added to a combatant's drift, because version 1 did not store that.
fn last_pusher(history: &History, who: CombatantId) -> Option<Value> {
    let mut events = history.log(None).iter().rev().map(|entry| &entry.event);
    let cause = events.find_map(|event| match event {
        BattleEvent::Push(push) if push.who == who.into() && push.cause != PushCause::Drift => {
            Some(push.cause)
        }
        _ => None,
    })?;
    events.find_map(|event| match (event, cause) {
        (BattleEvent::Throw(throw), PushCause::Blast) => {
            Some(json!({"who": throw.who, "arm": throw.weapon}))
        }
        (BattleEvent::Attack(roll), PushCause::Overbear) => {
            Some(json!({"who": roll.who, "arm": roll.weapon}))
        }
        _ => None,
    })
}
