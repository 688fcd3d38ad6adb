//! Reads and writes the fields of a level's items in the ways that only the window's forms need.

use super::subject::{Row, Subject, ids};
use crate::level::document::{Node, Shape, display_name};
use crate::level::read::Pack;
use crate::rules::field::{CatalogueSection, Setting};

/// Returns each id in a catalogue section with the name that players see.
pub fn titled(
    document: &Node,
    section: CatalogueSection,
) -> impl Iterator<Item = (String, String)> {
    ids(document, section).into_iter().map(move |id| {
        let entry = Subject::Entry(section, id.clone()).spelt_out(document);
        let name = entry.as_ref().and_then(|node| node.get("name"));
        let title = name
            .filter(|name| name.shape == Shape::Text)
            .map_or_else(|| display_name(&id), |name| name.text.clone());
        (id, title)
    })
}

impl Subject {
    /// Returns the subject's rows in a pack that is applied to `level`. A field that the pack omits
    /// has the level's value.
    pub fn rows_in_pack(&self, pack: &Node, level: &Node) -> Vec<Row> {
        let builds_on_level = match self {
            Self::Rules => true,
            Self::Entry(_, id) => self
                .own_node(pack)
                .is_none_or(|own| own.text_of("like") == id),
            _ => return self.rows(pack),
        };
        let mut whole = level.clone();
        Pack::from_document(pack).0.apply_to(&mut whole);
        let mut rows = self.rows(&whole);
        for (row, without) in rows
            .iter_mut()
            .zip(self.rows(level))
            .filter(|_| builds_on_level)
        {
            row.fallback = Some(without.value);
            row.default.clone_from(&row.fallback);
        }
        rows
    }

    /// Sets a field. If the value equals the fallback, the field is removed from the file instead.
    pub fn set(&self, document: &mut Node, row: &Row, value: &Setting) {
        match self.node_mut(document) {
            Some(node) if Some(value) == row.fallback.as_ref() => node.remove(row.field.name),
            Some(node) => node.put(Node::setting(row.field, value)),
            None => {}
        }
    }
}
