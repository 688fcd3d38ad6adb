//! Events and the state as `run --json` prints them.

use serde_json::{Value, json};

use super::events::{AttackRoll, Thrown};
use super::{Away, Battle, BattleEvent, CombatantState, ObjectState, Outcome, RuleModifier, View};
use crate::battle::model::{Choice, Question};
use crate::battle::queries::{parameters, weapons};
use crate::level::{CombatantId, Level, Object};
use crate::rules::{Decimal, Modifiers};

pub fn event(level: &Level, event: &BattleEvent) -> Value {
    let mut value = json!(event);
    put_names(level, &mut value);
    match event {
        BattleEvent::Attack(AttackRoll {
            modifiers: all,
            house_rules,
            ..
        })
        | BattleEvent::Throw(Thrown {
            modifiers: all,
            house_rules,
            ..
        }) => {
            value["modifiers"] = modifiers(level, all, house_rules);
        }
        BattleEvent::Terrain(changed) => value["terrain"] = json!(changed.terrain.symbol()),
        BattleEvent::Over(ended) if level.has_teams() => {
            value["outcome"]["winners"] = winners(level, Some(ended.outcome))
        }
        _ => {}
    }
    value
}

/// Returns the modifiers as a JSON object, in which each house rule is listed by its id.
pub fn modifiers(level: &Level, modifiers: &Modifiers, house_rules: &[RuleModifier]) -> Value {
    let mut all = json!(modifiers);
    if let Some(all) = all.as_object_mut() {
        all.shift_remove("house_rules");
    }
    for part in house_rules {
        let entry = &mut all[&level.house_rules.rule(part.rule).id];
        *entry = json!(entry.as_i64().unwrap_or(0) + i64::from(part.percent));
    }
    all
}

fn winners(level: &Level, outcome: Option<Outcome>) -> Value {
    let sides = outcome
        .into_iter()
        .flat_map(|outcome| outcome.winners(level).iter());
    sides.map(|side| json!(level.side(side).name)).collect()
}

fn decimal(number: Decimal) -> Value {
    number.to_string().parse().unwrap_or_default()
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
                    ("weapon", Some(index)) => *field = json!(level.weapons[index].id),
                    ("side", Some(index)) => *field = json!(level.sides[index].name),
                    ("zone", Some(index)) => *field = json!(level.zones[index].name),
                    ("goal", Some(index)) => {
                        *field = json!(level.all_goals[index].goal.to_node(level).inline())
                    }
                    ("rule", Some(index)) => *field = json!(level.house_rules.all[index].id),
                    ("text", Some(index)) => *field = json!(level.house_rules.rule_messages[index]),
                    ("tag", Some(index)) => {
                        *field = json!(level.house_rules.vocabulary.tags[index])
                    }
                    ("counter", Some(index)) => {
                        *field = json!(level.house_rules.vocabulary.counters[index])
                    }
                    ("parameter", Some(index)) => {
                        *field = json!(level.house_rules.vocabulary.parameters[index])
                    }
                    ("g" | "value", Some(millionths)) => {
                        *field = decimal(Decimal(millionths as i64))
                    }
                    _ => put_names(level, field),
                }
            }
        }
        _ => {}
    }
}

pub fn state(battle: &Battle) -> Value {
    let mut state = view(&battle.view_for(None));
    state["seed"] = json!(battle.history().seed);
    state["digest"] = json!(battle.digest());
    state
}

/// Describes as much of the state as a view holds.
pub fn view(view: &View) -> Value {
    let level = view.level();
    let name = |id: CombatantId| &level.combatant(id).name;
    let describe = |combatant: &CombatantState| {
        let carried = weapons::carried(view, combatant.id());
        let carried = carried
            .iter()
            .filter(|carried| level.weapon(carried.weapon).melee().is_none());
        let stock = carried.map(|carried| {
            let magazine = view.magazine(carried);
            json!({"weapon": level.weapon(carried.weapon).id, "loaded": magazine.loaded, "spares": magazine.spares})
        });
        let mut value = json!({
            "name": name(combatant.id()),
            "at": combatant.at(),
            "hp": combatant.health.hp,
            "initiative": combatant.initiative.score,
            "drift": combatant.drift.per_round,
            "prone": combatant.posture.prone,
            "out": combatant.has_fallen(),
            "side": level.side(combatant.side()).name,
            "integrity": combatant.health.integrity,
            "aim": combatant.aim.actions,
            "boots": combatant.boots.uses,
            "ammo": stock.collect::<Vec<_>>(),
        });
        if level.is_scripted {
            value["tags"] = view
                .tags_of(combatant.id())
                .iter()
                .map(|held| level.house_rules.tag(held.tag))
                .collect();
            let counters = view.counters_of(combatant.id());
            value["counters"] = counters
                .map(|it| (level.house_rules.counter(it.counter), it.count))
                .collect();
            value["reserve"] = json!(combatant.is_in_reserve());
            value["escaped"] = json!(combatant.health.away == Some(Away::Escaped));
        }
        value
    };
    let mut state = json!({ "event": "state",
        "round": view.round(),
        "active": view.active().map(name),
        "deciding": view.decider().map(|decider| name(decider.id())),
        "over": view.outcome().is_some(),
        "winner": view.outcome().and_then(|outcome| outcome.winner()).map(|side| &level.side(side).name),
        "winners": winners(level, view.outcome()),
                "combatants": view.combatants().map(describe).collect::<Vec<_>>(),
    });
    if let Some(Question::Choice(Choice {
        offer: Some(offer), ..
    })) = view.question()
    {
        state["choice"] = json!(level.house_rules.rule(offer.rule).id);
    }
    if level.is_scripted {
        state["parameters"] = parameters::all(view)
            .map(|(name, value)| (name, decimal(value)))
            .collect();
    }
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
