//! The objects of a level: doors, consoles, cargo, canisters and panes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::combatant::CombatantReader;
use super::node::{Node, Shape};
use super::problem::suggestion;
use super::reader::{Reader, names};
use super::{ArmId, Combatant, CombatantId, Level, Machine};
use crate::grid::{Square, Terrain};
use crate::rules::Decimal;
use crate::rules::field::{CatalogueSection, Described, Kind, described};

pub const OBJECT_KINDS: [&str; 5] = ["Door", "Console", "Cargo", "Canister", "Pane"];

const HP: Kind = Kind::Whole(1, 10_000);
const MASS: Kind = Kind::Decimal(1000, 100_000_000);

described!(Door {
    "" {
        open: bool = false, Kind::Flag, "", "Whether it starts open.";
        locked: bool = false, Kind::Flag, "", "Nobody can open or close it.";
        hp: i32 = 30, HP, "hp", "Hit points. It leaves floor.";
    }
});

described!(Console {
    "" {
        hp: Option<i32> = None, HP, "hp", "Hit points. With none, it cannot be harmed.";
        look: Option<Machine> = None, Machine::KIND, "", "What it is drawn as. With none, it is a reactor if a goal is to destroy it, and otherwise a terminal.";
    }
});

described!(Cargo {
    "" {
        mass: Decimal = Decimal::whole(80), MASS, "kg", "The heavier it is, the less it is pushed and the harder it pushes.";
        hp: i32 = 20, HP, "hp", "Hit points.";
    }
});

described!(Canister {
    "" {
        #[required] grenade: String = "frag".into(), Kind::Id(CatalogueSection::Grenades), "", "What it goes off as.";
        mass: Decimal = Decimal::whole(40), MASS, "kg", "The heavier it is, the less it is pushed and the harder it pushes.";
        hp: i32 = 4, HP, "hp", "Hit points.";
    }
});

described!(Pane {
    "" {
        hp: i32 = 10, HP, "hp", "Hit points. It leaves void, and the air rushes out.";
    }
});

/// A place in the level's list of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u16);

impl ObjectId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Anything that can be attacked or pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Object(ObjectId),
    /// Stored as a bare number, as it is in saves from before there were objects.
    #[serde(untagged)]
    Combatant(CombatantId),
}

impl Body {
    pub fn combatant(self) -> Option<CombatantId> {
        match self {
            Self::Combatant(who) => Some(who),
            Self::Object(_) => None,
        }
    }

    pub fn object(self) -> Option<ObjectId> {
        match self {
            Self::Object(object) => Some(object),
            Self::Combatant(_) => None,
        }
    }
}

impl From<CombatantId> for Body {
    fn from(who: CombatantId) -> Self {
        Self::Combatant(who)
    }
}

impl From<ObjectId> for Body {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub name: String,
    pub start: Square,
    pub kind: ObjectKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ObjectKind {
    Door(Door),
    Console(Console),
    Cargo(Cargo),
    /// With its grenade.
    Canister(Canister, ArmId),
    Pane(Pane),
}

impl Object {
    /// `None` if it cannot be harmed.
    pub fn hp(&self) -> Option<i32> {
        match self.kind {
            ObjectKind::Console(Console { hp, .. }) => hp,
            ObjectKind::Door(Door { hp, .. })
            | ObjectKind::Cargo(Cargo { hp, .. })
            | ObjectKind::Canister(Canister { hp, .. }, _)
            | ObjectKind::Pane(Pane { hp }) => Some(hp),
        }
    }

    /// `None` unless it is loose.
    pub fn mass(&self) -> Option<Decimal> {
        match self.kind {
            ObjectKind::Cargo(Cargo { mass, .. })
            | ObjectKind::Canister(Canister { mass, .. }, _) => Some(mass),
            _ => None,
        }
    }

    pub fn door(&self) -> Option<&Door> {
        match &self.kind {
            ObjectKind::Door(door) => Some(door),
            _ => None,
        }
    }

    pub fn is_pane(&self) -> bool {
        matches!(self.kind, ObjectKind::Pane(_))
    }

    /// Whether someone beside it can work it.
    pub fn is_usable(&self) -> bool {
        matches!(
            self.kind,
            ObjectKind::Console(_) | ObjectKind::Door(Door { locked: false, .. })
        )
    }

    /// Whether destroying it sets something off.
    pub fn is_dangerous(&self) -> bool {
        matches!(self.kind, ObjectKind::Pane(_) | ObjectKind::Canister(..))
    }
}

/// The name of each object in a list. One that gives none is numbered among those of its kind.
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

pub fn read(
    reader: &mut Reader,
    list: Option<&Node>,
    level: &CombatantReader,
    combatants: &[Combatant],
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
        let Some(kind) = kind(reader, node, level) else {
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
        let Some((start, map)) = reader.square(at, level.map).zip(level.map) else {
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

fn kind(reader: &mut Reader, node: &Node, level: &CombatantReader) -> Option<ObjectKind> {
    Some(match node.text.as_str() {
        "Door" => ObjectKind::Door(fields(reader, node)?),
        "Console" => ObjectKind::Console(fields(reader, node)?),
        "Cargo" => ObjectKind::Cargo(fields(reader, node)?),
        "Pane" => ObjectKind::Pane(fields(reader, node)?),
        "Canister" => {
            let canister: Canister = fields(reader, node)?;
            let grenades = CatalogueSection::Grenades;
            level
                .catalogue
                .check_id(reader, node.get("grenade")?, grenades);
            let grenade = level.catalogue.arm(&canister.grenade, grenades)?;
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
