//! Defines the objects of a level: doors, consoles, cargo, canisters and panes.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantNames};

use super::combatant::CombatantId;
use super::looks::Machine;
use super::weapon::WeaponId;
use crate::grid::Square;
use crate::rules::Decimal;
use crate::rules::field::{CatalogueSection, Choosable, Kind, described};

/// Lists the name of each kind of object, as a level writes it.
pub const OBJECT_KINDS: [&str; ObjectKind::COUNT] = *ObjectKind::VARIANTS.first_chunk().unwrap();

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

/// Indexes the level's list of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u16);

impl ObjectId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Identifies anything that can be attacked or pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Object(ObjectId),
    /// A combatant is stored as a bare number, as it was in saves from before objects existed.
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

#[derive(Clone, Debug, PartialEq, EnumCount, VariantNames)]
pub enum ObjectKind {
    Door(Door),
    Console(Console),
    Cargo(Cargo),
    /// The id is that of the grenade that the canister explodes as.
    Canister(Canister, WeaponId),
    Pane(Pane),
}

impl Object {
    /// Returns the object's full hit points, or `None` if it cannot be harmed.
    pub fn hp(&self) -> Option<i32> {
        match self.kind {
            ObjectKind::Console(Console { hp, .. }) => hp,
            ObjectKind::Door(Door { hp, .. })
            | ObjectKind::Cargo(Cargo { hp, .. })
            | ObjectKind::Canister(Canister { hp, .. }, _)
            | ObjectKind::Pane(Pane { hp }) => Some(hp),
        }
    }

    /// Returns the object's mass, or `None` if it is fixed in place.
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

    /// Returns whether an adjacent combatant can use the object.
    pub fn is_usable(&self) -> bool {
        matches!(
            self.kind,
            ObjectKind::Console(_) | ObjectKind::Door(Door { locked: false, .. })
        )
    }

    /// Returns whether destroying the object causes an explosion or a breach.
    pub fn is_dangerous(&self) -> bool {
        matches!(self.kind, ObjectKind::Pane(_) | ObjectKind::Canister(..))
    }
}
