//! Describes in words how one level differs from another.
//!
//! Both levels are written out in full first, so two files that mean the same have no differences.

use twox_hash::XxHash64;

use super::sheet;
use crate::grid::Terrain;
use crate::level::document::{Node, Shape, display_name};
use crate::level::model::Level;
use crate::rules::field::{CatalogueSection, in_words};

/// A sentence names at most this many of the squares that change in the same way.
const NAMED_SQUARES: usize = 4;

impl Level {
    /// Returns a sentence for each difference in `changed`. The list is empty only if the levels
    /// are the same.
    pub fn differences(&self, changed: &Self) -> Vec<String> {
        if std::ptr::eq(self, changed) {
            return Vec::new();
        }
        let [old, new] = [self, changed].map(Self::comparable);
        let mut found = Differences::default();
        found.map(self, changed);
        found.fields("", "", &header(&old), &header(&new));
        found.rulebook(&old, &new);
        found.items("zone", old.list("gravity_zones"), new.list("gravity_zones"));
        found.items("object", old.list("objects"), new.list("objects"));
        found.items("side", &sides(&old), &sides(&new));
        found.items("combatant", &combatants(&old), &combatants(&new));
        found.items(
            "house rule",
            old.list("house_rules"),
            new.list("house_rules"),
        );
        found.items("parameter", old.list("parameters"), new.list("parameters"));
        found.0
    }

    /// Returns a hash that is equal for any two levels that are the same when written out in full.
    pub fn fingerprint(&self) -> u64 {
        XxHash64::oneshot(0, self.comparable().inline().as_bytes())
    }

    /// Writes the level out in full for comparison. House rules keep the form that they were
    /// written in, so this sorts their fields and fills in `enabled`.
    fn comparable(&self) -> Node {
        let mut document = self.spelt_out();
        let written = &mut document.entry("house_rules", Shape::Map).items;
        for (node, rule) in written.iter_mut().zip(&self.house_rules.all) {
            node.put(Node::scalar(Shape::Word, rule.enabled).keyed("enabled"));
            node.items.sort_by(|a, b| a.key.cmp(&b.key));
        }
        document
    }

    /// Describes how the level differs from the default rules and the built-in catalogue. House
    /// rules are ignored.
    pub fn changes_to_the_rulebook(&self) -> Vec<String> {
        let (plain, _) = Self::read(&self.under_defaults());
        let mut found = Differences::default();
        found.rulebook(&plain.spelt_out(), &self.spelt_out());
        found.0
    }

    /// Returns a document with the same map and combatants, but with the default rules, the
    /// built-in catalogue and no house rules.
    pub fn under_defaults(&self) -> Node {
        let mut document = self.spelt_out();
        for key in ["rules", "parameters", "house_rules"] {
            document.remove(key);
        }
        for section in CatalogueSection::ALL {
            let entries = &mut document.entry(section.key(), Shape::Map).items;
            entries.retain(|entry| !sheet::is_built_in(section, &entry.key));
        }
        document
    }
}

fn part<'a>(document: &'a Node, key: &str) -> &'a Node {
    document.get(key).expect("a level is spelt out whole")
}

fn header(document: &Node) -> Node {
    let is_plain = |field: &&Node| matches!(field.shape, Shape::Number | Shape::Text | Shape::Word);
    Node::record("", document.items.iter().filter(is_plain).cloned())
}

/// Returns the sides without their combatants.
fn sides(document: &Node) -> Vec<Node> {
    let mut sides = document.list("sides").to_vec();
    for side in &mut sides {
        side.remove("combatants");
    }
    sides
}

/// Returns every combatant with its side added as a field, so that a change of side reads as one
/// change.
fn combatants(document: &Node) -> Vec<Node> {
    let mut all = Vec::new();
    for side in document.list("sides") {
        for mut combatant in side.list("combatants").iter().cloned() {
            combatant.put(Node::text(side.text_of("name")).keyed("side"));
            all.push(combatant);
        }
    }
    all
}

fn name(item: &Node) -> &str {
    if item.key.is_empty() {
        item.text_of("name")
    } else {
        &item.key
    }
}

/// Identifies a list item by its name and by how many earlier items have that name. Only zones can
/// share a name.
type Identity<'a> = (&'a str, usize);

fn identities(items: &[Node]) -> Vec<Identity<'_>> {
    let identity = |(place, item)| {
        let earlier = items[..place].iter();
        let same_name = earlier.filter(|other| name(other) == name(item)).count();
        (name(item), same_name)
    };
    items.iter().enumerate().map(identity).collect()
}

fn value(node: Option<&Node>) -> String {
    match node {
        None => "nothing".into(),
        Some(node) if node.shape == Shape::Text => format!("“{}”", node.text),
        Some(node) => node.inline(),
    }
}

/// Returns a short description of an item that only one of the two levels has.
fn short_description(item: &Node) -> String {
    let field = |key| item.get(key).map(Node::inline);
    match (field("at"), field("from"), item.get("side")) {
        (Some(at), _, Some(side)) => format!(", of {}, at {at},", side.text),
        (Some(at), _, None) => format!(", at {at},"),
        (_, Some(from), _) if item.get("g").is_some() => {
            let to = field("to").unwrap_or_default();
            format!(", of {} g from {from} to {to},", item.text_of("g"))
        }
        _ if item.shape == Shape::Number => format!(", at {},", item.text),
        _ if !item.text_of("about").is_empty() => format!(" (“{}”)", item.text_of("about")),
        _ => String::new(),
    }
}

#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn map(&mut self, old: &Level, new: &Level) {
        let [old, new] = [&old.map, &new.map];
        let [was, now] = [old, new].map(|map| format!("{} × {}", map.width(), map.height()));
        if was != now {
            self.0.push(format!("The map goes from {was} to {now}."));
        }
        let changed: Vec<_> = old
            .squares()
            .filter(|&square| new.contains(square) && old.at(square) != new.at(square))
            .collect();
        for was in Terrain::ALL {
            for now in Terrain::ALL {
                let squares = changed
                    .iter()
                    .filter(|&&square| old.at(square) == was && new.at(square) == now);
                let named: Vec<_> = squares
                    .clone()
                    .take(NAMED_SQUARES)
                    .map(ToString::to_string)
                    .collect();
                let more = match squares.count() - named.len() {
                    0 => String::new(),
                    rest => format!(" and {rest} more"),
                };
                if !named.is_empty() {
                    self.0.push(format!(
                        "{} becomes {} at {}{more}.",
                        display_name(was.name()),
                        now.name(),
                        named.join(", ")
                    ));
                }
            }
        }
    }

    fn rulebook(&mut self, old: &Node, new: &Node) {
        self.fields("Rule: ", "", part(old, "rules"), part(new, "rules"));
        for section in CatalogueSection::ALL {
            self.items(
                section.noun(),
                old.list(section.key()),
                new.list(section.key()),
            );
        }
    }

    fn items(&mut self, noun: &str, old: &[Node], new: &[Node]) {
        let [old_names, new_names] = [old, new].map(identities);
        let kind = display_name(noun);
        let title = |item| match name(item) {
            name if name.starts_with(&format!("{kind} ")) => name.to_owned(),
            name => format!("{kind} {name}"),
        };
        let mut kept = Vec::new();
        for (item, identity) in old.iter().zip(&old_names) {
            match new_names.iter().position(|other| other == identity) {
                Some(place) => {
                    kept.push(place);
                    self.fields(&format!("{}: ", title(item)), "", item, &new[place]);
                }
                // Only worn armour is written out, and the change to its wearer already reports
                // this.
                None if noun == "armour" => {}
                None => self.0.push(format!(
                    "{}{} is removed.",
                    title(item),
                    short_description(item)
                )),
            }
        }
        for (place, item) in new.iter().enumerate() {
            if !kept.contains(&place) && noun != "armour" {
                self.0.push(format!(
                    "{}{} is added.",
                    title(item),
                    short_description(item)
                ));
            }
        }
        if !kept.is_sorted() {
            self.0
                .push(format!("The {noun}s are listed in another order."));
        }
    }

    /// Compares two nodes field by field. `path` leads from the subject to those nodes.
    fn fields(&mut self, subject: &str, path: &str, old: &Node, new: &Node) {
        if old.inline() == new.inline() {
            return;
        }
        let has_named_parts = |node: &Node| matches!(node.shape, Shape::Record | Shape::Map);
        if !(has_named_parts(old) && has_named_parts(new) && old.text == new.text) {
            return self.change(subject, path, Some(old), Some(new));
        }
        let added = new
            .items
            .iter()
            .filter(|field| old.get(&field.key).is_none());
        for key in old.items.iter().chain(added).map(|field| &field.key) {
            let path = format!("{path} {}", in_words(key));
            match (old.get(key), new.get(key)) {
                (Some(was), Some(now)) => self.fields(subject, &path, was, now),
                (was, now) => self.change(subject, &path, was, now),
            }
        }
    }

    fn change(&mut self, subject: &str, path: &str, was: Option<&Node>, now: Option<&Node>) {
        let what = match path.trim() {
            "" => "it".into(),
            "at" => "square".into(),
            path if subject.is_empty() => format!("The level's {path}"),
            path => path.to_owned(),
        };
        let is_plural = what.ends_with('s') && !what.ends_with("ss") && !what.ends_with("us");
        let goes = if is_plural { "go" } else { "goes" };
        self.0.push(format!(
            "{subject}{what} {goes} from {} to {}.",
            value(was),
            value(now)
        ));
    }
}
