//! How one version of a level differs from another.

use crate::level::Node;

/// Lists each value that differs between two spelt-out levels.
pub fn differences(path: &str, old: &Node, new: &Node, found: &mut Vec<String>) {
    let name = |node: &Node| {
        if node.key.is_empty() {
            node.text_of("name").to_owned()
        } else {
            node.key.clone()
        }
    };
    if old == new {
        return;
    }
    if new.items.is_empty()
        || old.items.is_empty()
        || new.items.iter().any(|item| name(item).is_empty())
    {
        let brief = |node: &Node| {
            Some(node.inline())
                .filter(|text| text.len() < 40)
                .unwrap_or_else(|| "…".into())
        };
        return found.push(format!("{path}: {} to {}", brief(old), brief(new)));
    }
    for item in &new.items {
        let path = if path.is_empty() || matches!(&*item.key, "combatants") {
            name(item)
        } else {
            format!("{path}.{}", name(item))
        };
        match old.items.iter().find(|other| name(other) == name(item)) {
            Some(other) => differences(&path, other, item, found),
            None => found.push(format!("{path}: added")),
        }
    }
    let gone = old
        .items
        .iter()
        .filter(|item| !new.items.iter().any(|other| name(other) == name(item)));
    found.extend(gone.map(|item| format!("{path}.{}: removed", name(item))));
}
