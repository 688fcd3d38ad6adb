//! Tidies a level's or a pack's document for saving.

use super::subject::{Subject, combatants, objects, value_in};
use crate::level::document::{Node, Shape};
use crate::level::read::Pack;
use crate::rules::field::CatalogueSection;

/// Returns whether a node is an empty optional section, which need not be written.
fn is_empty_section(node: &Node) -> bool {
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

/// Removes every field that only repeats its default, unless a comment is attached to it.
pub fn tidy(document: &mut Node) {
    if Pack::is_in(document) {
        // A default value in a pack is not redundant, because it replaces the level's value.
        return document.items.retain(|node| !is_empty_section(node));
    }
    let own = |section: CatalogueSection| {
        document
            .list(section.key())
            .iter()
            .map(move |entry| Subject::Entry(section, entry.key.clone()))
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
            let has_no_comment = node
                .get(row.field.name)
                .is_some_and(|given| given.comment_count() == 0);
            if has_no_comment && value_in(Some(node), row.field) == row.fallback {
                node.remove(row.field.name);
            }
        }
    }
    for subject in entries {
        let (Subject::Entry(section, id), Some(own), Some(original)) =
            (&subject, subject.own_node(document), subject.built_in())
        else {
            continue;
        };
        let rows = subject.rows(document);
        let unchanged = rows
            .iter()
            .all(|row| row.default.as_ref() == Some(&row.value));
        let is_valid = rows
            .iter()
            .filter(|row| value_in(Some(own), row.field).is_some())
            .count()
            == own.items.len() - usize::from(own.text_of("like") == id);
        let is_same_kind = subject
            .spelt_out(document)
            .is_some_and(|own| own.text == original.text);
        if unchanged && is_valid && is_same_kind && own.comment_count() == 0 {
            document.entry(section.key(), Shape::Map).remove(id);
        }
    }
    document.items.retain(|node| !is_empty_section(node));
    for side in document
        .get_mut("sides")
        .into_iter()
        .flat_map(|sides| &mut sides.items)
    {
        side.items.retain(|node| !is_empty_section(node));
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
