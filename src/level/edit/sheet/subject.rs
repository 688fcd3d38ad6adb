//! Reads and writes the described fields of one item in a level's document, for forms and `--set`.

use std::collections::BTreeSet;

use crate::level::document::{Node, Reader, Shape};
#[cfg(any(test, feature = "game"))]
use crate::level::model::Header;
use crate::level::model::{Allegiance, Canister, Cargo, Console, Door, Pane, Profile};
use crate::level::read::{BUILT_IN, EntryResolver, object_names};
#[cfg(any(test, feature = "game"))]
use crate::level::read::{Pack, PackLabel, base_rules};
#[cfg(any(test, feature = "game"))]
use crate::rules::Rules;
use crate::rules::field::{CatalogueSection, Described, Field, Setting};
use crate::rules::{Armour, Grenade, Gun, Melee, Modification, Shell};

/// Identifies an item in a level that has fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    #[cfg(any(test, feature = "game"))]
    Header,
    #[cfg(any(test, feature = "game"))]
    Rules,
    Entry(CatalogueSection, String),
    Zone(usize),
    Object(usize),
    Side(usize),
    HouseRule(usize),
    /// Holds the side's index in the level, and then the combatant's index in the side.
    Combatant(usize, usize),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub field: &'static Field,
    pub value: Setting,
    /// The field has this value when the level omits it. It comes from the field's default, a
    /// template or a `like` parent, and is `None` for a required field.
    #[cfg(any(test, feature = "game"))]
    pub(super) fallback: Option<Setting>,
    /// Resetting the field gives it this value, which is the built-in entry's, or else the
    /// fallback.
    #[cfg(any(test, feature = "game"))]
    pub default: Option<Setting>,
}

pub fn defaults<T: Described>() -> Vec<(&'static Field, Setting)> {
    T::FIELDS.iter().zip(T::default().settings()).collect()
}

/// Returns the fields of a catalogue entry with their defaults. `kind` matters only for a weapon.
pub fn entry_fields(section: CatalogueSection, kind: &str) -> Vec<(&'static Field, Setting)> {
    match (section, kind) {
        (CatalogueSection::Armour, _) => defaults::<Armour>(),
        (CatalogueSection::Grenades, _) => defaults::<Grenade>(),
        (CatalogueSection::Templates, _) => defaults::<Profile>(),
        (CatalogueSection::Weapons, "Shotgun") => [defaults::<Gun>(), defaults::<Shell>()].concat(),
        (CatalogueSection::Weapons, "Melee") => defaults::<Melee>(),
        (CatalogueSection::Weapons, "Modified") => defaults::<Modification>(),
        (CatalogueSection::Weapons, _) => defaults::<Gun>(),
    }
}

/// Returns the fields of a kind of object with their defaults, except for its name and square.
pub fn object_fields(kind: &str) -> Vec<(&'static Field, Setting)> {
    match kind {
        "Door" => defaults::<Door>(),
        "Console" => defaults::<Console>(),
        "Cargo" => defaults::<Cargo>(),
        "Canister" => defaults::<Canister>(),
        "Pane" => defaults::<Pane>(),
        _ => Vec::new(),
    }
}

/// Returns each object with its name, in the file's order.
pub fn objects(document: &Node) -> Vec<(String, Subject)> {
    let names = object_names(document.list("objects"));
    names.into_iter().zip((0..).map(Subject::Object)).collect()
}

/// Returns every id in a catalogue section, whether it is built in or the level's own.
pub fn ids(document: &Node, section: CatalogueSection) -> BTreeSet<String> {
    [document, &BUILT_IN]
        .iter()
        .flat_map(|root| root.list(section.key()))
        .map(|entry| entry.key.clone())
        .collect()
}

pub fn is_built_in(section: CatalogueSection, id: &str) -> bool {
    Subject::Entry(section, id.into())
        .own_node(&BUILT_IN)
        .is_some()
}

/// Returns each combatant with its name, in the file's order.
pub fn combatants(document: &Node) -> Vec<(String, Subject)> {
    let sides = document.list("sides").iter().enumerate();
    let members = sides.flat_map(|(side, node)| {
        node.list("combatants")
            .iter()
            .enumerate()
            .map(move |member| (side, member))
    });
    members
        .map(|(side, (place, node))| (node.name(), Subject::Combatant(side, place)))
        .collect()
}

pub(super) fn value_in(node: Option<&Node>, field: &Field) -> Option<Setting> {
    let mut reader = Reader::default();
    // A list with an invalid item is rejected whole, so that its remaining items are not mistaken
    // for the list.
    let setting = reader
        .setting(node?.get(field.name)?, field)
        .filter(|_| reader.problems.is_empty())?;
    // The reader leaves the omitted fields of a nested record unset, but a form needs their real
    // values.
    Some(match setting {
        Setting::Record(parts) => {
            Setting::Record(crate::rules::Slug::from_settings(parts).settings())
        }
        plain => plain,
    })
}

impl Subject {
    pub(super) fn own_node<'a>(&self, document: &'a Node) -> Option<&'a Node> {
        match self {
            #[cfg(any(test, feature = "game"))]
            Self::Header => Some(document),
            #[cfg(any(test, feature = "game"))]
            Self::Rules => document.get("rules"),
            Self::Entry(section, id) => document.get(section.key())?.get(id),
            Self::Zone(zone) => document.list("gravity_zones").get(*zone),
            Self::Object(object) => document.list("objects").get(*object),
            Self::Side(side) => document.list("sides").get(*side),
            Self::HouseRule(rule) => document.list("house_rules").get(*rule),
            Self::Combatant(side, place) => document
                .list("sides")
                .get(*side)?
                .list("combatants")
                .get(*place),
        }
    }

    pub(super) fn built_in(&self) -> Option<&'static Node> {
        matches!(self, Self::Entry(..))
            .then(|| self.own_node(&BUILT_IN))
            .flatten()
    }

    pub fn node<'a>(&self, document: &'a Node) -> Option<&'a Node> {
        self.own_node(document).or(self.built_in())
    }

    fn resolver<'a>(&self, document: &'a Node) -> Option<EntryResolver<'a>> {
        let Self::Entry(section, _) = *self else {
            return None;
        };
        Some(EntryResolver {
            section,
            level: document,
            built_in: &BUILT_IN,
        })
    }

    /// Returns the subject's node with the fields that it inherits through `like` filled in.
    #[cfg(any(test, feature = "game"))]
    pub fn spelt_out(&self, document: &Node) -> Option<Node> {
        let node = self.node(document)?;
        let whole = self
            .resolver(document)
            .and_then(|resolver| resolver.resolve(node).ok());
        Some(whole.unwrap_or_else(|| node.clone()))
    }

    /// Returns the subject's node for editing. For a built-in entry, this first adds an entry to
    /// the level that inherits from it.
    pub fn node_mut<'a>(&self, document: &'a mut Node) -> Option<&'a mut Node> {
        match self {
            #[cfg(any(test, feature = "game"))]
            Self::Header => Some(document),
            #[cfg(any(test, feature = "game"))]
            Self::Rules => Some(document.entry("rules", Shape::Record)),
            Self::Entry(section, id) => {
                if self.own_node(document).is_none() {
                    let like = Node::record(&self.built_in()?.text, [Node::text(id).keyed("like")]);
                    document
                        .entry(section.key(), Shape::Map)
                        .put(like.keyed(id));
                }
                document.get_mut(section.key())?.get_mut(id)
            }
            Self::Zone(zone) => document.get_mut("gravity_zones")?.items.get_mut(*zone),
            Self::Object(object) => document.get_mut("objects")?.items.get_mut(*object),
            Self::Side(side) => document.get_mut("sides")?.items.get_mut(*side),
            Self::HouseRule(rule) => document.get_mut("house_rules")?.items.get_mut(*rule),
            Self::Combatant(side, place) => Self::Side(*side)
                .node_mut(document)?
                .get_mut("combatants")?
                .items
                .get_mut(*place),
        }
    }

    pub fn rows(&self, document: &Node) -> Vec<Row> {
        let node = self.node(document);
        let parent = self
            .resolver(document)
            .and_then(|resolver| resolver.parent_of(node?));
        let fallbacks = match self {
            #[cfg(any(test, feature = "game"))]
            Self::Header if Pack::is_in(document) => defaults::<PackLabel>(),
            #[cfg(any(test, feature = "game"))]
            Self::Header => defaults::<Header>(),
            #[cfg(any(test, feature = "game"))]
            Self::Rules => {
                let base = base_rules(node).cloned().unwrap_or_default();
                Rules::FIELDS.iter().zip(base.settings()).collect()
            }
            Self::Entry(section, _) => entry_fields(
                *section,
                parent.as_ref().or(node).map_or("", |node| &node.text),
            ),
            Self::Combatant(..) => {
                let template = Self::Entry(
                    CatalogueSection::Templates,
                    node.map_or("", |node| node.text_of("template")).into(),
                );
                template
                    .rows(document)
                    .into_iter()
                    .map(|row| (row.field, row.value))
                    .collect()
            }
            Self::Object(_) => object_fields(node.map_or("", |node| &node.text)),
            Self::Side(_) => defaults::<Allegiance>(),
            Self::Zone(_) | Self::HouseRule(_) => Vec::new(),
        };
        let row = |(field, plain): (&'static Field, Setting)| {
            let fallback = value_in(parent.as_ref(), field)
                .or_else(|| (!field.required).then(|| plain.clone()));
            Row {
                field,
                value: value_in(node, field)
                    .or_else(|| fallback.clone())
                    .unwrap_or(plain),
                #[cfg(any(test, feature = "game"))]
                default: value_in(self.built_in(), field).or_else(|| fallback.clone()),
                #[cfg(any(test, feature = "game"))]
                fallback,
            }
        };
        fallbacks.into_iter().map(row).collect()
    }
}
