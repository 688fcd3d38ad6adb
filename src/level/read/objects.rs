//! Reads the objects of a level, and checks their names and squares.

use std::collections::{BTreeMap, BTreeSet};

use super::combatant::ReadContext;
use crate::grid::Terrain;
use crate::level::document::{Node, Reader, Shape, names, suggestion};
use crate::level::model::{Canister, CombatantSpec, Level, OBJECT_KINDS, Object, ObjectKind};
use crate::rules::field::{CatalogueSection, Described};

/// Returns the name of each object in a list. An unnamed object is numbered among those of its
/// kind.
pub fn object_names(nodes: &[Node]) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    let mut names = Vec::new();
    for node in nodes {
        let count = counts.entry(&node.text).or_default();
        *count += 1;
        let numbered = || format!("{} {count}", node.text);
        names.push(node.get("name").map_or_else(numbered, Node::one_line));
    }
    names
}

pub fn read_objects(
    reader: &mut Reader,
    list: Option<&Node>,
    context: &ReadContext,
    combatants: &[CombatantSpec],
) -> Vec<Object> {
    let nodes = reader.items(list, Shape::List, Level::MAX_OBJECTS);
    let mut names: BTreeSet<_> = combatants.iter().map(|other| other.name.clone()).collect();
    let mut places: BTreeMap<_, _> = combatants
        .iter()
        .filter(|other| !other.is_reserve())
        .map(|other| (other.start, other.name.clone()))
        .collect();
    let mut objects = Vec::new();
    for (node, name) in nodes.iter().zip(object_names(nodes)) {
        let is_known = OBJECT_KINDS.contains(&&*node.text);
        reader.subject = if is_known {
            name.clone()
        } else {
            String::new()
        };
        let Some(kind) = kind(reader, node, context) else {
            continue;
        };
        let given_name = node
            .get("name")
            .inspect(|name| drop(reader.name(name, "name")));
        if !names.insert(name.clone()) {
            reader.report(
                &given_name.unwrap_or(node).origin,
                "a combatant or another object has this name",
            );
        }
        let Some(at) = reader.required(node, "at") else {
            continue;
        };
        let Some((start, map)) = reader.square(at, context.map).zip(context.map) else {
            continue;
        };
        let fault = match (map.at(start), places.insert(start, name.clone())) {
            (_, Some(other)) => Some(format!("{other} already stands at {start}")),
            (Terrain::Floor | Terrain::Dark, _) => None,
            (terrain, _) => Some(format!(
                "{start} is {}; an object needs floor",
                terrain.name()
            )),
        };
        if let Some(fault) = fault {
            reader.report_at(&at.origin, Some(start), fault);
        }
        objects.push(Object { name, start, kind });
    }
    objects
}

fn kind(reader: &mut Reader, node: &Node, context: &ReadContext) -> Option<ObjectKind> {
    Some(match node.text.as_str() {
        "Door" => ObjectKind::Door(fields(reader, node)?),
        "Console" => ObjectKind::Console(fields(reader, node)?),
        "Cargo" => ObjectKind::Cargo(fields(reader, node)?),
        "Pane" => ObjectKind::Pane(fields(reader, node)?),
        "Canister" => {
            let canister: Canister = fields(reader, node)?;
            let grenades = CatalogueSection::Grenades;
            context
                .catalogue
                .check_id(reader, node.get("grenade")?, grenades);
            let grenade = context.catalogue.weapon(&canister.grenade, grenades)?;
            ObjectKind::Canister(canister, grenade)
        }
        other => {
            let hint = suggestion(other, OBJECT_KINDS);
            reader.report(&node.origin, format!("this is not an object{hint}"));
            return None;
        }
    })
}

fn fields<T: Described>(reader: &mut Reader, node: &Node) -> Option<T> {
    if node.shape != Shape::Record && node.items.is_empty() {
        reader.report(
            &node.origin,
            format!("give its square, as in {}(at: (3, 4))", node.text),
        );
        return None;
    }
    let known = ["at", "name"].into_iter().chain(names(T::FIELDS));
    let is_record = reader.record(node, &format!("`{}`", node.text), known);
    is_record.then(|| reader.described(node, &T::default()))
}
