//! Reads the sides of a level, with their combatants.

use super::combatant::{INVALID_SQUARE, ReadContext};
use crate::grid::{Area, Map};
use crate::level::document::{Node, Reader, Shape, names};
use crate::level::model::{Allegiance, CombatantId, CombatantSpec, Level, Side, SideId, Teams};
use crate::rules::field::Described;

pub fn read_sides(
    reader: &mut Reader,
    list: Option<&Node>,
    context: &ReadContext,
) -> (Vec<Side>, Vec<CombatantSpec>) {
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
            allegiance: Allegiance::default(),
            deployment: None,
        };
        let known = ["name", "combatants", "goals", "deployment"]
            .into_iter()
            .chain(names(Allegiance::FIELDS));
        if reader.record(node, "a side", known) {
            side.allegiance = reader.described(node, &side.allegiance);
            if let Some(team) = node
                .get("team")
                .filter(|_| side.allegiance.neutral && side.allegiance.team.is_some())
            {
                reader.report(&team.origin, "a neutral side is of no team");
            }
            side.name = name(reader, node, &sides).unwrap_or_default();
            side.deployment = read_deployment(reader, node, context.map);
            read_combatants(reader, node, id, context, &mut combatants);
        }
        sides.push(side);
    }
    for (id, combatant) in (0..).map(CombatantId).zip(&mut combatants) {
        for carried in &mut combatant.carried {
            carried.bearer = id;
        }
    }
    if sides.len() >= 2 && !Teams::new(&sides).has_rivals() {
        reader.subject.clear();
        reader.report(
            &list.origin,
            "a battle needs two sides that are neither neutral nor of one team",
        );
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

fn read_combatants(
    reader: &mut Reader,
    side: &Node,
    id: SideId,
    context: &ReadContext,
    roster: &mut Vec<CombatantSpec>,
) {
    let list = reader.required(side, "combatants");
    if let Some(list) = list.filter(|list| list.shape == Shape::List && list.items.is_empty()) {
        reader.report(&list.origin, "a side needs at least one combatant");
    }
    for node in reader.items(list, Shape::List, Level::MAX_COMBATANTS) {
        let combatant = context.read(reader, node, id);
        let origin = |field| &node.get(field).unwrap_or(node).origin;
        let at = combatant.start;
        if !combatant.name.is_empty() && roster.iter().any(|other| other.name == combatant.name) {
            reader.report_at(origin("name"), Some(at), "another combatant has this name");
        }
        if let Some(other) = roster
            .iter()
            .filter(|other| !other.is_reserve() && !combatant.is_reserve())
            .find(|other| other.start == at && at != INVALID_SQUARE)
        {
            reader.report_at(
                origin("at"),
                Some(at),
                format!("{} already stands at {at}", other.name),
            );
        }
        roster.push(combatant);
    }
}

fn read_deployment(reader: &mut Reader, side: &Node, map: Option<&Map>) -> Option<Area> {
    let node = side.get("deployment").filter(|node| node.text != "None")?;
    reader
        .record(node, "`deployment`", ["from", "to"].into_iter())
        .then_some(())?;
    let area = reader.area(node, map)?;
    if !area
        .squares()
        .any(|square| map.is_some_and(|map| map.at(square).is_walkable()))
    {
        reader.report_at(
            &node.origin,
            Some(area.from),
            "the deployment area is all wall or void",
        );
    }
    Some(area)
}
