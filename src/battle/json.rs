//! Events and the state as `run --json` prints them.

use serde_json::{Value, json};

use super::{Battle, BattleEvent, Fighter, ObjectState};
use crate::level::{CombatantId, Level, Object};

pub fn event(level: &Level, event: &BattleEvent) -> Value {
    let mut value = json!(event);
    put_names(level, &mut value);
    value
}

fn put_names(level: &Level, value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items.iter_mut() {
                put_names(level, item);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                // A body that is an object is stored as `{"object": 3}`.
                let (key, index) = field
                    .get("object")
                    .map_or((key.as_str(), &*field), |index| ("object", index));
                match (key, index.as_u64().map(|index| index as usize)) {
                    ("object", Some(index)) => *field = json!(level.objects[index].name),
                    ("who" | "target" | "by", Some(index)) => {
                        *field = json!(level.combatants[index].name)
                    }
                    ("weapon", Some(index)) => *field = json!(level.arms[index].id),
                    ("side", Some(index)) => *field = json!(level.sides[index].name),
                    _ => put_names(level, field),
                }
            }
        }
        _ => {}
    }
}

pub fn state(battle: &Battle) -> Value {
    let view = battle.view_for(None);
    let level = battle.level();
    let name = |id: CombatantId| &level.combatant(id).name;
    let combatant = |fighter: &Fighter| {
        let carried = level
            .combatant(fighter.id())
            .carried
            .iter()
            .filter(|carried| level.arm(carried.arm).melee().is_none());
        let stock = carried.map(|carried| {
            let magazine = view.magazine(carried);
            json!({"weapon": level.arm(carried.arm).id, "loaded": magazine.loaded, "spares": magazine.spares})
        });
        json!({
            "name": name(fighter.id()),
            "at": fighter.at(),
            "hp": fighter.health.hp,
            "initiative": fighter.initiative.score,
            "drift": fighter.drift.per_round,
            "prone": fighter.posture.prone,
            "out": fighter.health.out,
            "side": level.side(fighter.side()).name,
            "integrity": fighter.health.integrity,
            "aim": fighter.aim.actions,
            "boots": fighter.boots.uses,
            "ammo": stock.collect::<Vec<_>>(),
        })
    };
    let mut state = json!({ "event": "state",
        "round": view.round(),
        "active": view.active().map(name),
        "deciding": view.decider().map(|decider| name(decider.id())),
        "over": view.outcome().is_some(),
        "winner": view.outcome().and_then(|outcome| outcome.winner()).map(|side| &level.side(side).name),
        "seed": battle.history().seed,
        "digest": battle.digest(),
        "combatants": view.fighters().map(combatant).collect::<Vec<_>>(),
    });
    if !level.objects.is_empty() {
        state["objects"] = level
            .objects
            .iter()
            .zip(view.object_states())
            .map(object)
            .collect();
    }
    state
}

fn object((object, state): (&Object, &ObjectState)) -> Value {
    let mut value = json!({
        "name": object.name,
        "at": state.at,
        "hp": object.hp().map(|_| state.hp),
        "gone": state.gone,
    });
    if object.door().is_some() {
        value["open"] = json!(state.open);
    }
    if object.mass().is_some() {
        value["drift"] = json!(state.drift);
    }
    value
}
