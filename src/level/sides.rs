//! Reads the sides of a level, with their combatants and goals.

use super::combatant::{CombatantReader, NOWHERE};
use super::model::MAX_ROUNDS;
use super::node::{Node, Shape};
use super::problem::{find, suggestion};
use super::reader::Reader;
use super::{Combatant, CombatantId, Goal, Level, Side, SideId};
use crate::grid::Map;

pub fn read(
    reader: &mut Reader,
    list: Option<&Node>,
    combatant_reader: &CombatantReader,
) -> (Vec<Side>, Vec<Combatant>) {
    let nodes = reader.items(list, Shape::List, Level::MAX_SIDES);
    let Some(list) = list else {
        return Default::default();
    };
    if list.shape == Shape::List && list.items.len() < 2 {
        reader.report(&list.origin, "a battle needs at least two sides");
    }
    let total: usize = nodes.iter().map(|side| side.list("combatants").len()).sum();
    if total > Level::MAX_COMBATANTS {
        reader.report(
            &list.origin,
            format!(
                "there are {total} combatants; the limit is {}",
                Level::MAX_COMBATANTS
            ),
        );
        return Default::default();
    }
    let mut sides = Vec::new();
    let mut combatants = Vec::new();
    for (id, node) in (0..).map(SideId).zip(nodes) {
        reader.subject = node.text_of("name").into();
        let mut side = Side {
            name: String::new(),
            goals: Vec::new(),
        };
        if reader.record(node, "a side", ["name", "combatants", "goals"].into_iter()) {
            side.name = name(reader, node, &sides).unwrap_or_default();
            enlist(reader, node, id, combatant_reader, &mut combatants);
        }
        sides.push(side);
    }
    for (id, combatant) in (0..).map(CombatantId).zip(&mut combatants) {
        for carried in &mut combatant.carried {
            carried.bearer = id;
        }
    }
    // Goals come last because one may name a combatant of a later side.
    for (side, node) in sides.iter_mut().zip(nodes) {
        reader.subject = side.name.clone();
        let goals = reader.items(node.get("goals"), Shape::List, Level::MAX_GOALS);
        side.goals = goals
            .iter()
            .filter_map(|node| goal(reader, node, combatant_reader.map, &combatants))
            .collect();
    }
    (sides, combatants)
}

fn name(reader: &mut Reader, side: &Node, earlier: &[Side]) -> Option<String> {
    let node = reader.required(side, "name")?;
    let name = reader.name(node, "name")?;
    if earlier.iter().any(|side| side.name == name) {
        reader.report(&node.origin, "another side has this name");
    }
    Some(name)
}

fn enlist(
    reader: &mut Reader,
    side: &Node,
    id: SideId,
    combatant_reader: &CombatantReader,
    roster: &mut Vec<Combatant>,
) {
    let list = reader.required(side, "combatants");
    if let Some(list) = list.filter(|list| list.shape == Shape::List && list.items.is_empty()) {
        reader.report(&list.origin, "a side needs at least one combatant");
    }
    for node in reader.items(list, Shape::List, Level::MAX_COMBATANTS) {
        let recruit = combatant_reader.read(reader, node, id);
        let origin = |field| &node.get(field).unwrap_or(node).origin;
        let at = recruit.start;
        if !recruit.name.is_empty() && roster.iter().any(|other| other.name == recruit.name) {
            reader.report_at(origin("name"), Some(at), "another combatant has this name");
        }
        if let Some(other) = roster
            .iter()
            .find(|other| other.start == at && at != NOWHERE)
        {
            reader.report_at(
                origin("at"),
                Some(at),
                format!("{} already stands at {at}", other.name),
            );
        }
        roster.push(recruit);
    }
}

fn goal(reader: &mut Reader, node: &Node, map: Option<&Map>, roster: &[Combatant]) -> Option<Goal> {
    let rounds = |reader: &mut Reader| {
        reader
            .required(node, "rounds")
            .and_then(|rounds| reader.whole(rounds, "rounds", 1, MAX_ROUNDS))
    };
    let has = |reader: &mut Reader, fields: &[&str]| {
        reader
            .record(node, &format!("`{}`", node.text), fields.iter().copied())
            .then_some(())
    };
    match (node.text.as_str(), node.items.as_slice()) {
        ("Kill", [victim]) if node.shape == Shape::Tuple => {
            let name = reader.name(victim, "Kill")?;
            let found = find(
                "combatant",
                &name,
                roster.iter().map(|combatant| combatant.name.as_str()),
            );
            let index = found
                .map_err(|cause| reader.report(&victim.origin, cause))
                .ok()?;
            Some(Goal::Kill(CombatantId(index as u16)))
        }
        ("Kill", _) => {
            reader.report(&node.origin, "this goal is written Kill(\"name\")");
            None
        }
        ("Reach", _) => has(reader, &["from", "to"])
            .and_then(|()| reader.area(node, map))
            .map(Goal::Reach),
        ("Hold", _) => {
            has(reader, &["from", "to", "rounds"])?;
            let area = reader.area(node, map);
            let rounds = rounds(reader);
            Some(Goal::Hold {
                area: area?,
                rounds: rounds?,
            })
        }
        ("Survive", _) => has(reader, &["rounds"])
            .and_then(|()| rounds(reader))
            .map(|rounds| Goal::Survive { rounds }),
        (other, _) => {
            let hint = suggestion(other, ["Kill", "Reach", "Hold", "Survive"]);
            reader.report(&node.origin, format!("this is not a goal{hint}"));
            None
        }
    }
}
