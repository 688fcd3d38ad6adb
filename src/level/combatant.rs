//! A combatant as the level describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalogue::Catalogue;
use super::formula::Fraction;
use super::model::MAX_NAME;
use super::node::Node;
use super::reader::{Reader, names};
use super::{ArmId, ArmKind, Figure, Level, Portrait, SideId, display_name};
use crate::grid::{Map, Square};
use crate::rules::field::Kind::{self, Whole};
use crate::rules::field::{CatalogueSection, Described, choice, described};
use crate::rules::{Armour, Decimal, Number, Rules};

/// The skills that the rules name, in the order of [`Skills`].
pub const NAMED_SKILLS: [&str; 6] = [
    "acrobatics",
    "autofire",
    "martial_arts",
    "perception",
    "powersuit",
    "throwing",
];

choice!(
    /// What a combatant does when it is attacked.
    Reaction { Ask, Never, Dodge, Dive }
);

choice!(
    /// How the computer plays a combatant.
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

/// A place in the level's list of combatants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CombatantId(pub u16);

impl CombatantId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combatant {
    pub name: String,
    pub side: SideId,
    pub start: Square,
    pub profile: Profile,
    pub skills: Skills,
    pub armour: Option<Armour>,
    /// Weapons as listed, then bare hands, then grenades.
    pub carried: Vec<Carried>,
    /// Those of its numbers that the house rules read.
    pub traits: Vec<Fraction>,
}

/// The skills that the rules name, looked up once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skills {
    pub acrobatics: i32,
    pub autofire: i32,
    pub martial_arts: i32,
    pub perception: i32,
    pub powersuit: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    pub arm: ArmId,
    /// The bearer's level in its skill.
    pub skill: i32,
    pub kata: bool,
    /// The rounds in its magazine at the start, or the number of grenades.
    pub loaded: i32,
    pub spares: i32,
    pub bearer: CombatantId,
    /// Its place in the bearer's list.
    pub slot: usize,
}

impl Combatant {
    pub fn carries(&self, arm: ArmId) -> Option<&Carried> {
        self.carried.iter().find(|carried| carried.arm == arm)
    }

    pub fn is_reserve(&self) -> bool {
        self.profile.reserve.is_some()
    }

    /// Those that it begins with.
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

    /// The price of its kit, with every round that it carries.
    pub fn credits(&self, level: &Level) -> i64 {
        let price = |carried: &Carried| match &level.arm(carried.arm).kind {
            ArmKind::Gun(gun, _) => {
                i64::from(gun.cost)
                    + i64::from(gun.round_cost) * i64::from(carried.loaded * (1 + carried.spares))
            }
            ArmKind::Melee(melee) => melee.cost.into(),
            ArmKind::Grenade(grenade) => i64::from(grenade.cost) * i64::from(carried.loaded),
        };
        self.carried.iter().map(price).sum::<i64>()
            + self.armour.as_ref().map_or(0, |armour| armour.cost.into())
    }

    pub fn kata_points(&self, rules: &Rules) -> i32 {
        self.profile.katas.len() as i32 * rules.kata_points
    }
}

/// What reading a combatant needs from the rest of the level.
pub struct CombatantReader<'a> {
    pub map: Option<&'a Map>,
    pub rules: &'a Rules,
    pub catalogue: &'a Catalogue,
}

/// Stands for a square that could not be read. No valid level has one.
pub const NOWHERE: Square = Square::new(-1, -1);

impl CombatantReader<'_> {
    pub fn read(&self, reader: &mut Reader, node: &Node, side: SideId) -> Combatant {
        reader.subject = node.text_of("name").into();
        let mut name = None;
        let mut start = None;
        let mut profile = Profile::default();
        if reader.record(
            node,
            "a combatant",
            ["name", "at", "template"]
                .into_iter()
                .chain(names(Profile::FIELDS)),
        ) {
            name = reader
                .required(node, "name")
                .and_then(|name| reader.name(name, "name"));
            start = reader
                .required(node, "at")
                .and_then(|at| self.start(reader, at));
            let template = node.get("template").and_then(|template| {
                self.catalogue
                    .check_id(reader, template, CatalogueSection::Templates);
                self.catalogue
                    .templates
                    .get(&reader.name(template, "template")?)
            });
            profile = reader.described(node, template.unwrap_or(&profile));
            self.catalogue.check_references(reader, node);
        }
        self.check_katas(reader, node, &profile);
        let [acrobatics, autofire, martial_arts, perception, powersuit, _] =
            NAMED_SKILLS.map(|skill| profile.skill(skill));
        Combatant {
            name: name.unwrap_or_default(),
            side,
            start: start.unwrap_or(NOWHERE),
            skills: Skills {
                acrobatics,
                autofire,
                martial_arts,
                perception,
                powersuit,
            },
            armour: profile
                .armour
                .as_ref()
                .and_then(|id| self.catalogue.armour.get(id).cloned()),
            carried: self.equip(reader, node, &profile),
            traits: Vec::new(),
            profile,
        }
    }

    fn start(&self, reader: &mut Reader, at: &Node) -> Option<Square> {
        let square = reader.square(at, self.map)?;
        let terrain = self.map?.at(square);
        if !terrain.is_walkable() {
            reader.report_at(
                &at.origin,
                Some(square),
                format!("{square} is {}; nobody can stand there", terrain.name()),
            );
        }
        Some(square)
    }

    fn equip(&self, reader: &mut Reader, node: &Node, profile: &Profile) -> Vec<Carried> {
        let origin = &node.get("weapons").unwrap_or(node).origin;
        for (place, id) in profile.weapons.iter().enumerate() {
            if profile.weapons[..place].contains(id) {
                reader.report(
                    origin,
                    format!("`{id}` is carried twice; give more `spares` for more rounds"),
                );
            }
            if let Some(cause) = self.catalogue.unusable.get(id) {
                reader.report(
                    origin,
                    format!("the built-in `{id}` does not fit this level: {cause}"),
                );
            }
        }
        let weapons = profile
            .weapons
            .iter()
            .filter_map(|id| self.catalogue.arm(id, CatalogueSection::Weapons));
        let grenades = profile
            .grenades
            .iter()
            .filter_map(|id| self.catalogue.arm(id, CatalogueSection::Grenades));
        let mut kit: Vec<Carried> = Vec::new();
        for id in weapons.chain([ArmId::UNARMED]).chain(grenades) {
            let arm = &self.catalogue.arms[id.index()];
            let (loaded, spares) = match &arm.kind {
                ArmKind::Gun(gun, _) => (gun.magazine, profile.spares),
                ArmKind::Melee(_) => (0, 0),
                ArmKind::Grenade(_) => (1, 0),
            };
            let kata = arm.melee().is_some() && profile.katas.contains(&arm.id);
            match kit.iter_mut().find(|carried| carried.arm == id) {
                Some(carried) => carried.loaded += loaded,
                None => kit.push(Carried {
                    arm: id,
                    skill: profile.skill(arm.skill()),
                    kata,
                    loaded,
                    spares,
                    bearer: CombatantId(0),
                    slot: kit.len(),
                }),
            }
        }
        kit
    }

    fn check_katas(&self, reader: &mut Reader, node: &Node, profile: &Profile) {
        let origin = &node
            .get("katas")
            .or(node.get("skills"))
            .unwrap_or(node)
            .origin;
        for (place, id) in profile.katas.iter().enumerate() {
            let Some(index) = self.catalogue.arm(id, CatalogueSection::Weapons) else {
                continue;
            };
            let arm = &self.catalogue.arms[index.index()];
            let skill = profile.skill(arm.skill());
            let least = self.rules.kata_skill;
            if arm.melee().is_none() || index == ArmId::UNARMED {
                reader.report(
                    origin,
                    format!("a kata is for a melee weapon, and `{id}` is not one"),
                );
            } else if profile.katas[..place].contains(id) {
                reader.report(origin, format!("the kata for `{id}` is listed twice"));
            } else if skill < least {
                reader.report(
                    origin,
                    format!(
                        "a kata for `{id}` needs `{}` at {least} or more, not {skill}",
                        arm.skill()
                    ),
                );
            }
        }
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
