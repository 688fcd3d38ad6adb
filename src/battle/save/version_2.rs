//! Turns the state of a version 2 save into that of version 3.
//!
//! Version 2 held a map of components for each entity, by number, and a map of resources. The combatants came first,
//! then the gravity zones, and then the clouds. Anything that it left out had its starting value.

use serde_json::Value;
use serde_json::json;

use crate::battle::state::State;
use crate::level::WeaponId;

/// Returns `None` if the state has something that version 2 never wrote.
pub fn upgrade(old: &Value, opening: &State) -> Option<Value> {
    let mut state = json!(opening);
    let mut entities = (old["entities"].as_object()?.iter())
        .map(|(number, entity)| Some((number.parse::<usize>().ok()?, entity)))
        .collect::<Option<Vec<_>>>()?;
    entities.sort_by_key(|&(number, _)| number);
    let mut clouds = Vec::new();
    for (number, entity) in entities {
        if number < opening.combatants.len() {
            upgrade_combatant(entity, number, &mut state)?;
        } else if let Some(zone) = entity.get("gravity_zone") {
            *state["zones"].get_mut(number - opening.combatants.len())? = zone.clone();
        } else {
            let smoke = entity.get("smoke")?;
            let cloud = json!({"at": smoke["at"], "squares": entity["footprint"], "last_round": smoke["last_round"]});
            clouds.push(json!({"cloud": cloud, "discovered": entity["discovered"]}));
        }
    }
    state["clouds"] = clouds.into();
    let resources = old["resources"].as_object()?;
    for (name, value) in resources {
        match name.as_str() {
            "turn" | "standings" | "terrain_changes" | "object_memory" | "door_used"
            | "lookouts" | "tags" | "ledger" => {
                state[name] = value.clone();
            }
            "objects" => {
                state[name] = value
                    .as_array()?
                    .iter()
                    .map(object)
                    .collect::<Option<_>>()?
            }
            "question" => state[name] = question(value)?,
            // The dice are stored beside the state. The rest were always empty between orders.
            "dice" | "trail" | "impacts" | "broken" | "cascade" | "waiting" => {}
            _ => return None,
        }
    }
    Some(json!({"between_orders": {"state": state, "dice": resources.get("dice")?}}))
}

fn upgrade_combatant(entity: &Value, number: usize, state: &mut Value) -> Option<()> {
    for (name, value) in entity.as_object()? {
        match name.as_str() {
            "ammunition" => state["inventories"][number]["magazines"] = value.clone(),
            "awareness" | "contacts" => state[name][number] = value.clone(),
            "pushed_by" if value.is_null() => state[name][number] = json!("itself"),
            "pushed_by" => state[name][number] = json!({"other": credit(value)}),
            _ => *state["combatants"][number].get_mut(name)? = value.clone(),
        }
    }
    Some(())
}

fn object(old: &Value) -> Option<Value> {
    let mut object = old.as_object()?.clone();
    object.insert("pushed_by".into(), credit(&old["pushed_by"]));
    Some(object.into())
}

/// In version 2, damage with no attacker had a flag, and had bare hands as its weapon unless a grenade caused it.
fn credit(old: &Value) -> Value {
    if old.is_null() {
        Value::Null
    } else if old["is_nobodys"] == true {
        json!({"nobody": {"grenade": Some(&old["arm"]).filter(|&weapon| *weapon != json!(WeaponId::UNARMED))}})
    } else {
        json!({"combatant": {"who": old["who"], "weapon": old["arm"]}})
    }
}

/// In version 2, every question was a defence question.
fn question(old: &Value) -> Option<Value> {
    if old.is_null() {
        return Some(Value::Null);
    }
    let mut attack = old["attack"].as_object()?.clone();
    let (defender, weapon) = (attack.remove("target")?, attack.remove("arm")?);
    attack.insert("target".into(), json!({"combatant": defender}));
    attack.insert("weapon".into(), weapon);
    attack.insert("is_out_of_turn".into(), false.into());
    Some(
        json!({"defence": {"defender": defender, "attack": attack, "resist_needed": old["resist_needed"]}}),
    )
}
