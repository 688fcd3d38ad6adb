//! The described fields of one thing in a level's document, for forms and `--set`.

use std::collections::BTreeSet;

use super::catalogue::BUILT_IN;
pub use super::catalogue::WEAPON_KINDS;
pub use super::combatant::NAMED_SKILLS;
use super::likeness::Shelf;
pub use super::object::OBJECT_KINDS;
use super::object::{Canister, Cargo, Console, Door, Pane, object_names};
use super::pack::PackLabel;
use super::reader::Reader;
pub use super::reader::square;
pub use super::tidy::tidy;
use super::{Allegiance, Header, Node, Pack, Profile, Shape};
use crate::rules::field::{CatalogueSection, Described, Field, Setting};
use crate::rules::{Armour, Grenade, Gun, Melee, Modification, Rules, Shell};

/// Something in a level that has fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Header,
    Rules,
    Entry(CatalogueSection, String),
    Zone(usize),
    Object(usize),
    Side(usize),
    HouseRule(usize),
    /// A side's place in the level, and the combatant's place in the side.
    Combatant(usize, usize),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub field: &'static Field,
    pub value: Setting,
    /// What it is when the level does not give it: the field's default, or the value of a template or of
    /// what it is like. `None` if it must be given.
    pub(super) fallback: Option<Setting>,
    /// What it can be reset to: the built-in entry's value, or else the fallback.
    pub default: Option<Setting>,
}

pub fn defaults<T: Described>() -> Vec<(&'static Field, Setting)> {
    T::FIELDS.iter().zip(T::default().settings()).collect()
}

/// The fields of a catalogue entry and their defaults. `kind` matters only for a weapon.
pub fn entry_fields(shelf: CatalogueSection, kind: &str) -> Vec<(&'static Field, Setting)> {
    match (shelf, kind) {
        (CatalogueSection::Armour, _) => defaults::<Armour>(),
        (CatalogueSection::Grenades, _) => defaults::<Grenade>(),
        (CatalogueSection::Templates, _) => defaults::<Profile>(),
        (CatalogueSection::Weapons, "Shotgun") => [defaults::<Gun>(), defaults::<Shell>()].concat(),
        (CatalogueSection::Weapons, "Melee") => defaults::<Melee>(),
        (CatalogueSection::Weapons, "Modified") => defaults::<Modification>(),
        (CatalogueSection::Weapons, _) => defaults::<Gun>(),
    }
}

/// The fields of a kind of object and their defaults, besides its name and square.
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

/// Each object by name, in listed order.
pub fn objects(document: &Node) -> Vec<(String, Subject)> {
    let names = object_names(document.list("objects"));
    names.into_iter().zip((0..).map(Subject::Object)).collect()
}

/// The ids on a shelf, built in or the level's own.
pub fn ids(document: &Node, shelf: CatalogueSection) -> BTreeSet<String> {
    [document, &BUILT_IN]
        .iter()
        .flat_map(|root| root.list(shelf.key()))
        .map(|entry| entry.key.clone())
        .collect()
}

/// The entries of a shelf by id, each with the name that players see.
pub fn titled(document: &Node, shelf: CatalogueSection) -> impl Iterator<Item = (String, String)> {
    ids(document, shelf).into_iter().map(move |id| {
        let entry = Subject::Entry(shelf, id.clone()).spelt_out(document);
        let name = entry.as_ref().and_then(|node| node.get("name"));
        let title = name
            .filter(|name| name.shape == Shape::Text)
            .map_or_else(|| super::display_name(&id), |name| name.text.clone());
        (id, title)
    })
}

pub fn is_built_in(shelf: CatalogueSection, id: &str) -> bool {
    Subject::Entry(shelf, id.into())
        .own_node(&BUILT_IN)
        .is_some()
}

/// Each combatant by name, in listed order.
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
    // What is left of a list with a mistake in it must not pass for the list.
    let setting = reader
        .setting(node?.get(field.name)?, field)
        .filter(|_| reader.problems.is_empty())?;
    // The reader leaves what a nested record omits unset; a form needs its real value.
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
            Self::Header => Some(document),
            Self::Rules => document.get("rules"),
            Self::Entry(shelf, id) => document.get(shelf.key())?.get(id),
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

    fn shelf<'a>(&self, document: &'a Node) -> Option<Shelf<'a>> {
        let Self::Entry(section, _) = *self else {
            return None;
        };
        Some(Shelf {
            section,
            level: document,
            built_in: &BUILT_IN,
        })
    }

    /// Its node, with all that it takes from an entry that it is like.
    pub fn spelt_out(&self, document: &Node) -> Option<Node> {
        let node = self.node(document)?;
        let whole = self
            .shelf(document)
            .and_then(|shelf| shelf.spelt_out(node).ok());
        Some(whole.unwrap_or_else(|| node.clone()))
    }

    /// Its node, ready to be changed. For a built-in entry, the level first gets one that is like it.
    pub fn node_mut<'a>(&self, document: &'a mut Node) -> Option<&'a mut Node> {
        match self {
            Self::Header => Some(document),
            Self::Rules => Some(document.entry("rules", Shape::Record)),
            Self::Entry(shelf, id) => {
                if self.own_node(document).is_none() {
                    let like = Node::record(&self.built_in()?.text, [Node::text(id).keyed("like")]);
                    document.entry(shelf.key(), Shape::Map).put(like.keyed(id));
                }
                document.get_mut(shelf.key())?.get_mut(id)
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
        let model = self.shelf(document).and_then(|shelf| shelf.model_of(node?));
        let fallbacks = match self {
            Self::Header if Pack::is_in(document) => defaults::<PackLabel>(),
            Self::Header => defaults::<Header>(),
            Self::Rules => {
                let base = super::rule_sets::base_of(node).cloned().unwrap_or_default();
                Rules::FIELDS.iter().zip(base.settings()).collect()
            }
            Self::Entry(shelf, _) => entry_fields(
                *shelf,
                model.as_ref().or(node).map_or("", |node| &node.text),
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
            let fallback = value_in(model.as_ref(), field)
                .or_else(|| (!field.required).then(|| plain.clone()));
            Row {
                field,
                value: value_in(node, field)
                    .or_else(|| fallback.clone())
                    .unwrap_or(plain),
                default: value_in(self.built_in(), field).or_else(|| fallback.clone()),
                fallback,
            }
        };
        fallbacks.into_iter().map(row).collect()
    }

    /// Its rows in a pack that lies over `level`. A field that the pack leaves out has the level's value.
    pub fn rows_in_pack(&self, pack: &Node, level: &Node) -> Vec<Row> {
        let builds_on_level = match self {
            Self::Rules => true,
            Self::Entry(_, id) => self
                .own_node(pack)
                .is_none_or(|own| own.text_of("like") == id),
            _ => return self.rows(pack),
        };
        let mut whole = level.clone();
        Pack::from_document(pack).0.lay_over(&mut whole);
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

    /// Gives a field a value, leaving it out of the file if that would say the same.
    pub fn set(&self, document: &mut Node, row: &Row, value: &Setting) {
        match self.node_mut(document) {
            Some(node) if Some(value) == row.fallback.as_ref() => node.remove(row.field.name),
            Some(node) => node.put(Node::setting(row.field, value)),
            None => {}
        }
    }
}
