//! Tidies a level's or a pack's document for saving.

use super::sheet::{Subject, combatants, objects, value_in};
use super::{Node, Pack, Shape};
use crate::rules::field::CatalogueSection;

/// Whether it is an empty group that need not be written.
fn is_padding(node: &Node) -> bool {
    let mut optional = [
        "rules",
        "gravity_zones",
        "objects",
        "sides",
        "goals",
        "parameters",
        "house_rules",
    ]
    .into_iter()
    .chain(CatalogueSection::ALL.map(CatalogueSection::key));
    node.items.is_empty() && node.comment_count() == 0 && optional.any(|key| key == node.key)
}

/// Takes out whatever only repeats a default, unless a comment hangs on it.
pub fn tidy(document: &mut Node) {
    if Pack::is_in(document) {
        // A default in a pack is no repetition, because it replaces whatever the level says.
        return document.items.retain(|node| !is_padding(node));
    }
    let own = |shelf: CatalogueSection| {
        document
            .list(shelf.key())
            .iter()
            .map(move |entry| Subject::Entry(shelf, entry.key.clone()))
    };
    let entries: Vec<_> = CatalogueSection::ALL.into_iter().flat_map(own).collect();
    let members = combatants(document)
        .into_iter()
        .chain(objects(document))
        .map(|(_, subject)| subject);
    for subject in entries
        .iter()
        .cloned()
        .chain(members)
        .chain((0..document.list("sides").len()).map(Subject::Side))
        .chain([Subject::Header, Subject::Rules])
    {
        let rows = subject.rows(document);
        let Some(node) = subject.node_mut(document) else {
            continue;
        };
        for row in rows.iter().filter(|row| row.fallback.is_some()) {
            let bare = node
                .get(row.field.name)
                .is_some_and(|given| given.comment_count() == 0);
            if bare && value_in(Some(node), row.field) == row.fallback {
                node.remove(row.field.name);
            }
        }
    }
    for subject in entries {
        let (Subject::Entry(shelf, id), Some(own), Some(original)) =
            (&subject, subject.own_node(document), subject.built_in())
        else {
            continue;
        };
        let rows = subject.rows(document);
        let unchanged = rows
            .iter()
            .all(|row| row.default.as_ref() == Some(&row.value));
        let sound = rows
            .iter()
            .filter(|row| value_in(Some(own), row.field).is_some())
            .count()
            == own.items.len() - usize::from(own.text_of("like") == id);
        let is_same_kind = subject
            .spelt_out(document)
            .is_some_and(|own| own.text == original.text);
        if unchanged && sound && is_same_kind && own.comment_count() == 0 {
            document.entry(shelf.key(), Shape::Map).remove(id);
        }
    }
    document.items.retain(|node| !is_padding(node));
    for side in document
        .get_mut("sides")
        .into_iter()
        .flat_map(|sides| &mut sides.items)
    {
        side.items.retain(|node| !is_padding(node));
    }
    const ORDER: &[&str] = &[
        "version",
        "name",
        "briefing",
        "theme",
        "gravity",
        "fog",
        "round_limit",
        "map",
        "gravity_zones",
        "objects",
        "rules",
        "parameters",
        "house_rules",
        "weapons",
        "armour",
        "grenades",
        "templates",
    ];
    document.items.sort_by_key(|node| {
        ORDER
            .iter()
            .position(|&key| key == node.key)
            .unwrap_or(ORDER.len())
    });
}
