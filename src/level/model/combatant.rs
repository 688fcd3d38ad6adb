//! Describes a combatant as the level defines it, before any battle changes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::looks::{Figure, Portrait};
use super::side_id::SideId;
use super::weapon::{WeaponId, WeaponSpec, WeaponSpecKind};
use crate::grid::Square;
use crate::level::document::{MAX_NAME, display_name};
use crate::level::formula::Fraction;
use crate::rules::field::Kind::{self, Whole};
use crate::rules::field::{CatalogueSection, Choosable, choice, described};
use crate::rules::{Armour, Decimal, Number, Rules};

/// The rules refer to these skills by name. They are in the same order as the fields of [`Skills`].
pub const NAMED_SKILLS: [&str; 6] = [
    "acrobatics",
    "autofire",
    "martial_arts",
    "perception",
    "powersuit",
    "throwing",
];

choice!(
    /// Decides what a combatant does when it is attacked.
    Reaction { Ask, Never, Dodge, Dive }
);

choice!(
    /// Decides how the computer plays a combatant.
    Behaviour { Fight, Guard, Flee, Goal }
);

const TRAIT: Kind = Whole(0, 100);
const EDGE: Kind = Whole(-100, 100);

described!(
    /// The fields of a template, which a combatant may override.
    Profile {
        "Body" {
            hp: i32 = 30, Whole(1, 10_000), "hp", "Hit points.";
            strength: i32 = 5, TRAIT, "", "Adds to strikes, their damage and Overbear.";
            agility: i32 = 5, TRAIT, "", "Helps to dodge and to resist an Overbear.";
            luck: i32 = 3, TRAIT, "", "A hit on a roll at or under this is a critical.";
            size: i32 = 4, Whole(0, 20), "", "Size class: a larger body is easier to hit and catches more fragments.";
            mass: Decimal = Decimal::whole(80), Kind::Decimal(1000, 100_000_000), "kg", "A lighter shooter is kicked harder.";
            speed: i32 = 6, Whole(0, Number::MOST_SPEED), "squares", "The length of a sprint.";
        }
        "Initiative" {
            cool: i32 = 0, EDGE, "ticks", "Adds to initiative and to nerve.";
            experience: i32 = 0, EDGE, "ticks", "Adds to initiative and to nerve.";
            combat_sense: i32 = 0, EDGE, "ticks", "Adds to initiative.";
            xyber: i32 = 0, EDGE, "ticks", "Adds to initiative.";
            drugs: i32 = 0, EDGE, "ticks", "Adds to initiative.";
            pain_editor: i32 = 0, TRAIT, "levels", "Dulls the stun of wounds.";
            action_cost: i32 = 10, Whole(1, Number::MOST_ACTION_COST), "ticks", "The initiative that an action takes.";
            reaction: Reaction = Reaction::Ask, Reaction::KIND, "", "Its standing order for when it is attacked.";
            group: Option<String> = None, Kind::Text(MAX_NAME), "", "Makes it a mook, sharing one roll with this group of its side.";
        }
        "Kit" {
            skills: BTreeMap<String, i32> = BTreeMap::new(), Kind::Skills, "levels", "Those that the rules name, and those that some weapon uses.";
            weapons: Vec<String> = Vec::new(), Kind::Ids(CatalogueSection::Weapons), "", "What it carries, besides bare hands.";
            grenades: Vec<String> = Vec::new(), Kind::Ids(CatalogueSection::Grenades), "", "One entry for each grenade carried.";
            katas: Vec<String> = Vec::new(), Kind::Ids(CatalogueSection::Weapons), "", "The melee weapons that it has a kata for.";
            armour: Option<String> = None, Kind::Id(CatalogueSection::Armour), "", "What it wears.";
            spares: i32 = 3, TRAIT, "magazines", "Reloads for each gun.";
            boots: i32 = 0, TRAIT, "uses", "Rocket boots, to brace a shot or stop a drift.";
        }
        "Scenario" {
            tags: Vec<String> = Vec::new(), Kind::Tags, "", "Words for house rules to look for. It has its armour's too.";
            reserve: Option<String> = None, Kind::Text(MAX_NAME), "", "Keeps it off the board until a house rule has this reserve arrive.";
            behaviour: Behaviour = Behaviour::Fight, Behaviour::KIND, "", "How the computer plays it: fighting, guarding its place, fleeing, or going for the goal.";
        }
        "Look" {
            figure: Option<Figure> = None, Figure::KIND, "", "Its body on the board. With none, one is chosen from its size and kit.";
            portrait: Option<Portrait> = None, Portrait::KIND, "", "Its face. With none, a person's goes by its name, and any other's by its figure.";
        }
    }
);

/// Indexes the level's list of combatants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CombatantId(pub u16);

impl CombatantId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CombatantSpec {
    pub name: String,
    pub side: SideId,
    pub start: Square,
    pub profile: Profile,
    pub skills: Skills,
    pub armour: Option<Armour>,
    /// Lists the weapons in the level's order, then bare hands, then grenades.
    pub carried: Vec<CarriedWeapon>,
    /// Caches the combatant's fixed stats that some house rule reads.
    pub traits: Vec<Fraction>,
}

/// Caches the levels of the skills that the rules refer to by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skills {
    pub acrobatics: i32,
    pub autofire: i32,
    pub martial_arts: i32,
    pub perception: i32,
    pub powersuit: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarriedWeapon {
    pub weapon: WeaponId,
    /// This is the bearer's level in the weapon's skill.
    pub skill: i32,
    pub kata: bool,
    /// Counts the rounds in the magazine at the start, or the grenades carried.
    pub loaded: i32,
    pub spares: i32,
    pub bearer: CombatantId,
    /// This is the weapon's index in the bearer's list.
    pub slot: usize,
}

impl CarriedWeapon {
    /// Describes a weapon with a full magazine, or one grenade. The caller fills in its bearer and its slot.
    pub fn new(id: WeaponId, weapon: &WeaponSpec, profile: &Profile) -> Self {
        let (loaded, spares) = match &weapon.kind {
            WeaponSpecKind::Gun(gun, _) => (gun.magazine, profile.spares),
            WeaponSpecKind::Melee(_) => (0, 0),
            WeaponSpecKind::Grenade(_) => (1, 0),
        };
        Self {
            weapon: id,
            skill: profile.skill(weapon.skill()),
            kata: weapon.melee().is_some() && profile.katas.contains(&weapon.id),
            loaded,
            spares,
            bearer: CombatantId(0),
            slot: 0,
        }
    }
}

impl CombatantSpec {
    pub fn carries(&self, weapon: WeaponId) -> Option<&CarriedWeapon> {
        self.carried.iter().find(|carried| carried.weapon == weapon)
    }

    pub fn is_reserve(&self) -> bool {
        self.profile.reserve.is_some()
    }

    /// Returns the tags that the combatant starts with, including those of its armour.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let worn = self.armour.iter().flat_map(|armour| &armour.tags);
        self.profile.tags.iter().chain(worn).map(String::as_str)
    }

    pub fn is_mook(&self) -> bool {
        self.profile.group.is_some()
    }

    pub fn armour_name(&self) -> Option<String> {
        self.armour
            .as_ref()?
            .name
            .clone()
            .or_else(|| self.profile.armour.as_deref().map(display_name))
    }

    pub fn kata_points(&self, rules: &Rules) -> i32 {
        self.profile.katas.len() as i32 * rules.kata_points
    }
}

impl Profile {
    pub fn initiative_bonus(&self) -> i32 {
        self.cool + self.experience + self.combat_sense + self.xyber + self.drugs
    }

    pub fn skill(&self, name: &str) -> i32 {
        self.skills.get(name).copied().unwrap_or(0)
    }
}
