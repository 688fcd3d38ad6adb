//! Reads a combatant, with its template and equipment.

use super::catalogue::Catalogue;
use crate::grid::{Map, Square};
use crate::level::document::{Node, Reader, names};
use crate::level::model::{
    CarriedWeapon, CombatantSpec, NAMED_SKILLS, Profile, SideId, Skills, WeaponId,
};
use crate::rules::Rules;
use crate::rules::field::{CatalogueSection, Described};

/// Holds the parts of the level that must be read before its combatants and objects.
pub struct ReadContext<'a> {
    pub map: Option<&'a Map>,
    pub rules: &'a Rules,
    pub catalogue: &'a Catalogue,
}

/// This placeholder replaces a square that could not be read. It never appears in a valid level.
pub const INVALID_SQUARE: Square = Square::new(-1, -1);

impl ReadContext<'_> {
    pub fn read(&self, reader: &mut Reader, node: &Node, side: SideId) -> CombatantSpec {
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
        CombatantSpec {
            name: name.unwrap_or_default(),
            side,
            start: start.unwrap_or(INVALID_SQUARE),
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

    fn equip(&self, reader: &mut Reader, node: &Node, profile: &Profile) -> Vec<CarriedWeapon> {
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
            .filter_map(|id| self.catalogue.weapon(id, CatalogueSection::Weapons));
        let grenades = profile
            .grenades
            .iter()
            .filter_map(|id| self.catalogue.weapon(id, CatalogueSection::Grenades));
        let mut kit: Vec<CarriedWeapon> = Vec::new();
        for id in weapons.chain([WeaponId::UNARMED]).chain(grenades) {
            let one = CarriedWeapon::new(id, &self.catalogue.weapons[id.index()], profile);
            match kit.iter_mut().find(|carried| carried.weapon == id) {
                Some(carried) => carried.loaded += one.loaded,
                None => kit.push(CarriedWeapon {
                    slot: kit.len(),
                    ..one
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
            let Some(index) = self.catalogue.weapon(id, CatalogueSection::Weapons) else {
                continue;
            };
            let weapon = &self.catalogue.weapons[index.index()];
            let skill = profile.skill(weapon.skill());
            let least = self.rules.kata_skill;
            if weapon.melee().is_none() || index == WeaponId::UNARMED {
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
                        weapon.skill()
                    ),
                );
            }
        }
    }
}
