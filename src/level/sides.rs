//! Reads the sides of a level, with their combatants.

use super::combatant::{CombatantReader, NOWHERE};
use super::node::{Node, Shape};
use super::reader::{Reader, names};
use super::teams::Teams;
use super::{Allegiance, Combatant, CombatantId, Level, Side, SideId, deployment};
use crate::rules::field::Described;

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
            side.deployment = deployment::read(reader, node, combatant_reader.map);
            enlist(reader, node, id, combatant_reader, &mut combatants);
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
            .filter(|other| !other.is_reserve() && !recruit.is_reserve())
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
