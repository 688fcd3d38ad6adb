//! A pack: rules, house rules and catalogue entries that can be laid over any level.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::catalogue::MAX_ENTRIES;
use super::model::MAX_NAME;
use super::node::Origin;
use super::reader::{Reader, names};
use super::{Node, OpenError, Problems, Shape, Source};
use crate::rules::field::{CatalogueSection, Described, Kind, described};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/packs");

described!(Label {
    "" {
        #[required] name: String = String::new(), Kind::Text(MAX_NAME), "", "The pack's title.";
        about: String = String::new(), Kind::Text(4000), "", "What it does, in words for players.";
        version: i32 = 1, Kind::Whole(1, 1), "", "The version of the format.";
    }
});

/// Whether its entries are sound can be told only once it lies on a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    pub name: String,
    pub about: String,

    parts: Vec<Node>,
}

impl Pack {
    /// The file at this path if there is one, or else the built-in pack of this name.
    pub fn open(path_or_name: &Path) -> Result<Self, OpenError> {
        Ok(Self::read(Source::open_among(
            &BUILT_IN,
            "pack",
            path_or_name,
        )?)?)
    }

    #[cfg(any(feature = "game", test))]
    pub fn built_in() -> impl Iterator<Item = Self> {
        Source::all_in(&BUILT_IN)
            .map(|source| Self::read(source).expect("a test reads the built-in packs"))
    }

    pub fn read(source: Source) -> Result<Self, Problems> {
        let mut document = source.parse()?;
        let mut reader = Reader::default();
        let maps = ["parameters", "house_rules"]
            .into_iter()
            .chain(CatalogueSection::ALL.map(CatalogueSection::key));
        let mut label = Label::default();
        if !matches!(document.text.as_str(), "" | "Pack") {
            reader.report(
                &document.origin,
                "a pack is written as Pack(name: \"…\", …)",
            );
        } else if reader.record(
            &document,
            "a pack",
            names(Label::FIELDS).chain(["rules"]).chain(maps.clone()),
        ) {
            label = reader.described(&document, &label);
            for key in maps {
                reader.items(document.get(key), Shape::Map, MAX_ENTRIES);
            }
            if let Some(rules) = document.get("rules") {
                reader.record(rules, "`rules`", names(crate::rules::Rules::FIELDS));
            }
        }
        if !reader.problems.is_empty() {
            return Err(Problems::new(&source, reader.problems));
        }
        let source = Arc::new(source);
        document.visit_mut(&mut |node| {
            for origin in [&mut node.origin, &mut node.key_origin] {
                if let Origin::File(span) = origin {
                    *origin = Origin::Pack(source.clone(), span.clone());
                }
            }
        });
        document
            .items
            .retain(|part| !names(Label::FIELDS).any(|name| name == part.key));
        Ok(Self {
            name: label.name,
            about: label.about,

            parts: document.items,
        })
    }

    /// Each of its entries replaces the level's of that name, or comes after the level's own.
    pub fn lay_over(&self, level: &mut Node) {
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
