//! Reads the state of a version 1 save, which had a fixed layout in place of registered names.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::battle::engine::{Id, Saved};
use crate::battle::mechanics::wounds::Credit;

use crate::battle::{BattleEvent, History, PushCause, Snapshot, View};
use crate::level::{CombatantId, Goal, SideSet};

#[derive(Deserialize)]
struct State {
    turn: Value,
    dice: Value,
    fighters: Vec<Value>,
    exposures: Vec<Value>,
    /// Everyone's, end to end.
    magazines: Vec<Value>,
}

/// Whatever is missing becomes null, and is refused when the result is loaded.
pub fn upgrade(state: Value, history: &History, opening: &View) -> serde_json::Result<Saved> {
    let State {
        turn,
        dice,
        fighters,
        exposures,
        magazines,
    } = serde_json::from_value(state)?;
    let level = opening.level();
    // Gravity zones could not change, so they were not saved.
    let mut saved = Snapshot(opening.clone()).saved();
    let mut magazines = magazines.into_iter();
    let mut wiped_out: SideSet = level.side_ids().collect();
    for (who, combatant) in level.combatant_ids().zip(&level.combatants) {
        let [fighter, exposure] =
            [&fighters, &exposures].map(|list| list.get(who.index()).unwrap_or(&Value::Null));
        let stance = &fighter["stance"];
        let entity = json!({
            "identity": fighter["identity"],
            "position": fighter["motion"]["at"],
            "posture": {"prone": stance["prone"], "pace": stance["pace"], "walked": stance["walked"]},
            "health": fighter["vitals"],
            "initiative": fighter["initiative"],
            "drift": {"per_round": fighter["motion"]["drift"]},
            "boots": {"uses": stance["boots"]},
            "aim": {"actions": stance["aim"]},
            "defending": {"guarding": stance["guarding"], "reaction": stance["reaction"]},
            "guard": {"ranks": stance["guard"]},
            "muzzle_flash": {"round": stance["fired_in_round"]},
            "pose": {"in_hand": stance["in_hand"], "facing": stance["facing"]},
            "ammunition": magazines.by_ref().take(combatant.carried.len()).collect::<Vec<_>>(),
            "awareness": {"known_to": exposure["known_to"], "watched_by": exposure["watched_by"]},
            "contacts": {"by_side": exposure["contacts"], "announced": exposure["announced"]},
            "pushed_by": last_pusher(history, who),
        });
        saved
            .entities
            .insert(Id::from(who), serde_json::from_value(entity)?);
        if fighter["vitals"]["out"] == false {
            wiped_out.set(combatant.side, false);
        }
    }
    // A Kill goal's count said whether its side was wiped out.
    let held = level
        .goals()
        .enumerate()
        .map(|(place, (_, goal))| match goal {
            Goal::Kill(_) => json!(0),
            _ => turn["held"][place].clone(),
        });
    saved.resources = serde_json::from_value(json!({
        "dice": dice,
        "turn": {
            "round": turn["round"],
            "tie_winner": turn["tie_winner"],
            "active": turn["active"],
            "actions": turn["actions"],
        },
        "question": turn["question"],
        "standings": {"held": held.collect::<Vec<_>>(), "wiped_out": wiped_out, "outcome": turn["outcome"]},
    }))?;
    Ok(saved)
}

/// Who last added to someone's drift was not kept, but the log shows it.
fn last_pusher(history: &History, who: CombatantId) -> Option<Credit> {
    let mut events = history.log(None).iter().rev().map(|entry| &entry.event);
    let cause = events.find_map(|event| match event {
        BattleEvent::Push(push) if push.who == who.into() && push.cause != PushCause::Drift => {
            Some(push.cause)
        }
        _ => None,
    })?;
    events.find_map(|event| match (event, cause) {
        (BattleEvent::Throw(throw), PushCause::Blast) => Some(Credit::new(throw.who, throw.weapon)),
        (BattleEvent::Attack(roll), PushCause::Overbear) => {
            Some(Credit::new(roll.who, roll.weapon))
        }
        _ => None,
    })
}
