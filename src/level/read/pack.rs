//! A pack holds rules, house rules and catalogue entries that can be applied to any level.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::catalogue::MAX_ENTRIES;
use super::rule_sets::check_rule_fields;
use crate::level::document::{
    Format, MAX_NAME, Node, OpenError, Origin, Problem, Problems, Reader, Shape, Source, names,
};
use crate::rules::field::{CatalogueSection, Described, Kind, described};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/packs");

described!(PackLabel {
    "" {
        #[required] name: String = String::new(), Kind::Text(MAX_NAME), "", "The pack's title.";
        about: String = String::new(), Kind::Text(4000), "", "What it does, in words for players.";
        version: i32 = 1, Kind::Whole(1, 1), "", "The version of the format.";
    }
});

/// Returns the keys of the level sections that a pack can have.
fn part_keys() -> impl Iterator<Item = &'static str> + Clone {
    ["rules", "parameters", "house_rules"]
        .into_iter()
        .chain(CatalogueSection::ALL.map(CatalogueSection::key))
}

fn is_part(field: &Node) -> bool {
    part_keys().any(|key| key == field.key)
}

/// A pack's entries can be validated only after the pack has been applied to a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    pub name: String,
    pub about: String,

    parts: Vec<Node>,
}

impl Pack {
    /// Opens the file at this path if there is one, or else the built-in pack of this name.
    pub fn open(path_or_name: &Path) -> Result<Self, OpenError> {
        let source = Source::open_among(&BUILT_IN, "pack", path_or_name)?;
        Ok(Self::read(source)?)
    }

    pub fn built_in_sources() -> impl Iterator<Item = Source> {
        Source::all_in(&BUILT_IN)
    }

    #[cfg(any(feature = "game", test))]
    pub fn built_in() -> impl Iterator<Item = Self> {
        Self::built_in_sources()
            .map(|source| Self::read(source).expect("a test reads the built-in packs"))
    }

    /// Returns whether a document is meant as a pack. Neither a pack nor a level has to begin with
    /// its kind.
    pub fn is_in(document: &Node) -> bool {
        let has_a_board = document.get("map").is_some() || !document.list("sides").is_empty();
        let is_unnamed_record = document.text.is_empty() && document.shape == Shape::Record;
        Format::of(document) == Some(Format::Pack) || (is_unnamed_record && !has_a_board)
    }

    pub fn read(source: Source) -> Result<Self, Problems> {
        let (mut pack, problems) = Self::from_document(&source.parse()?);
        if !problems.is_empty() {
            return Err(Problems::new(&source, problems));
        }
        let source = Arc::new(source);
        for part in &mut pack.parts {
            part.visit_mut(&mut |node| {
                for origin in [&mut node.origin, &mut node.key_origin] {
                    if let Origin::File(span) = origin {
                        *origin = Origin::Pack(source.clone(), span.clone());
                    }
                }
            });
        }
        Ok(pack)
    }

    /// Reads as much of a pack as possible, and returns it with every problem found.
    pub fn from_document(document: &Node) -> (Self, Vec<Problem>) {
        let mut document = document.clone();
        // The workbench of the second release added this to any pack that it saved.
        document
            .items
            .retain(|part| part.key != "sides" || !part.items.is_empty());
        let mut reader = Reader::default();
        let mut label = PackLabel::default();
        if !matches!(document.text.as_str(), "" | "Pack") {
            reader.report(
                &document.origin,
                "a pack is written as Pack(name: \"…\", …)",
            );
        } else if reader.record(
            &document,
            "a pack",
            names(PackLabel::FIELDS).chain(part_keys()),
        ) {
            label = reader.described(&document, &label);
            for key in part_keys().filter(|&key| key != "rules") {
                reader.items(document.get(key), Shape::Map, MAX_ENTRIES);
            }
            if let Some(rules) = document.get("rules") {
                check_rule_fields(&mut reader, rules);
            }
        }
        document.items.retain(is_part);
        let pack = Self {
            name: label.name,
            about: label.about,
            parts: document.items,
        };
        (pack, reader.problems)
    }

    /// Builds a pack's document from all of a level's rules, house rules and catalogue entries.
    pub fn document_from_level(level: &Node, name: &str) -> Node {
        let name: String = name.chars().take(MAX_NAME).collect();
        let parts = level.items.iter().filter(|part| is_part(part)).cloned();
        Node::record(
            "Pack",
            [Node::text(name).keyed("name")].into_iter().chain(parts),
        )
    }

    /// Applies the pack to a level. Each entry replaces the level's entry of the same name, or is
    /// added after the level's own.
    pub fn apply_to(&self, level: &mut Node) {
        for part in &self.parts {
            let entries = level.entry(&part.key, part.shape);
            for entry in &part.items {
                match entries.get_mut(&entry.key) {
                    Some(own) if entry.text_of("like") == entry.key => {
                        for field in entry.items.iter().filter(|field| field.key != "like") {
                            own.put(field.clone());
                        }
                    }
                    _ => entries.put(entry.clone()),
                }
            }
        }
    }
}
