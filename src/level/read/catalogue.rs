//! Reads the catalogue of weapons, grenades, armour and templates. A level can add to the built-in
//! entries or replace them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::inheritance::EntryResolver;
use crate::level::document::{Node, Reader, Shape, find, names, suggestion};
use crate::level::model::{NAMED_SKILLS, Profile, WeaponId, WeaponSpec, WeaponSpecKind};
use crate::rules::field::{CatalogueSection, Described, Kind};
use crate::rules::{Armour, Gun, Melee, Modification, Rules, Shell};

pub static BUILT_IN: LazyLock<Node> = LazyLock::new(|| {
    Node::parse(include_str!("../../../assets/catalogue.ron"))
        .expect("a test reads the built-in catalogue")
});

pub const UNARMED: &str = "unarmed";
pub const WEAPON_KINDS: [&str; 4] = ["Gun", "Shotgun", "Melee", "Modified"];
/// A level may add this many entries to each section of the catalogue. Built-in entries do not
/// count.
pub const MAX_ENTRIES: usize = 256;

pub struct Catalogue {
    /// Lists every id in each section, including the ids of invalid entries.
    ids: [BTreeSet<String>; CatalogueSection::ALL.len()],
    pub weapons: Vec<WeaponSpec>,
    pub armour: BTreeMap<String, Armour>,
    pub templates: BTreeMap<String, Profile>,
    /// Maps each built-in weapon that this level's changes have made invalid to the reason. This is
    /// an error only if someone carries the weapon.
    pub unusable: BTreeMap<String, String>,
    skills: BTreeSet<String>,
}

/// Maps each id of a section to its entry, and to whether the level itself defines that entry.
type Entries<'a> = BTreeMap<&'a str, (&'a Node, bool)>;

impl Catalogue {
    pub fn read(reader: &mut Reader, level: &Node, built_in: &Node, rules: &Rules) -> Self {
        let own = CatalogueSection::ALL.map(|section| {
            own_entries(
                reader,
                EntryResolver {
                    section,
                    level,
                    built_in,
                },
            )
        });
        let sections = CatalogueSection::ALL.map(|section| {
            let standard = built_in
                .list(section.key())
                .iter()
                .map(|node| (node, false));
            let entries = standard.chain(own[section as usize].iter().map(|node| (node, true)));
            Entries::from_iter(entries.map(|entry| (&*entry.0.key, entry)))
        });
        let [weapons, armour, grenades, templates] = &sections;
        let weapon_skills = weapons
            .values()
            .map(|entry| entry.0)
            .chain(built_in.list("weapons"));
        let skills = weapon_skills
            .map(|weapon| weapon.text_of("skill"))
            .filter(|skill| !skill.is_empty());
        let mut catalogue = Self {
            ids: sections
                .each_ref()
                .map(|entries| entries.keys().map(|&id| id.into()).collect()),
            weapons: vec![WeaponSpec::new(
                UNARMED,
                WeaponSpecKind::Melee(bare_hands(rules)),
            )],
            armour: plain_entries(reader, armour, "armour"),
            templates: plain_entries(reader, templates, "a template"),
            unusable: BTreeMap::new(),
            skills: skills.chain(NAMED_SKILLS).map(String::from).collect(),
        };
        catalogue.ids[CatalogueSection::Weapons as usize].insert(UNARMED.into());
        for (&id, &(node, own)) in weapons {
            let mut quiet = Reader::default();
            reader.subject = id.into();
            let kind = weapon(
                if own { reader } else { &mut quiet },
                node,
                weapons,
                rules,
                0,
            );
            match quiet.problems.pop() {
                Some(problem) => {
                    catalogue.unusable.insert(id.into(), problem.cause);
                }
                None => catalogue
                    .weapons
                    .extend(kind.map(|kind| WeaponSpec::new(id, kind))),
            }
        }
        let grenades = plain_entries(reader, grenades, "a grenade");
        catalogue.weapons.extend(
            grenades
                .into_iter()
                .map(|(id, grenade)| WeaponSpec::new(&id, WeaponSpecKind::Grenade(grenade))),
        );
        for (&id, &(node, _)) in templates.iter().filter(|(_, entry)| entry.1) {
            reader.subject = id.into();
            catalogue.check_references(reader, node);
        }
        catalogue
    }

    pub fn weapon(&self, id: &str, section: CatalogueSection) -> Option<WeaponId> {
        let fits = |weapon: &WeaponSpec| {
            weapon.id == id && weapon.grenade().is_some() == (section == CatalogueSection::Grenades)
        };
        self.weapons
            .iter()
            .position(fits)
            .map(|index| WeaponId(index as u16))
    }

    pub fn check_id(&self, reader: &mut Reader, node: &Node, section: CatalogueSection) {
        let ids = &self.ids[section as usize];
        if node.shape == Shape::Text
            && !reader.is_full()
            && let Err(cause) = find(section.noun(), &node.text, ids.iter().map(String::as_str))
        {
            reader.report(&node.origin, cause);
        }
    }

    /// Reports each unknown id or skill in a combatant or template.
    pub fn check_references(&self, reader: &mut Reader, profile: &Node) {
        for (field, node) in Profile::FIELDS
            .iter()
            .filter_map(|field| Some((field, profile.get(field.name)?)))
        {
            match field.kind {
                Kind::Id(section) => self.check_id(reader, node, section),
                Kind::Ids(section) => {
                    for id in &node.items {
                        self.check_id(reader, id, section);
                    }
                }
                Kind::Skills if node.shape == Shape::Map => {
                    for skill in node
                        .items
                        .iter()
                        .filter(|skill| !self.skills.contains(&skill.key))
                    {
                        if reader.is_full() {
                            break;
                        }
                        let cause =
                            find("skill", &skill.key, self.skills.iter().map(String::as_str)).err();
                        reader.report(&skill.key_origin, cause.unwrap_or_default());
                    }
                }
                _ => {}
            }
        }
    }
}

fn bare_hands(rules: &Rules) -> Melee {
    Melee {
        skill: "martial_arts".into(),
        accuracy: rules.unarmed_accuracy,
        damage: rules.unarmed_damage,
        pen: rules.unarmed_pen,
        ad: rules.unarmed_ad,
        cost: 0,
        tags: Vec::new(),
        name: Some("Bare hands".into()),
    }
}

/// Returns the level's own entries in a section, with the fields that they inherit through `like`
/// filled in.
fn own_entries(reader: &mut Reader, resolver: EntryResolver) -> Vec<Node> {
    // A save lists the built-in entries as its own, so it needs a higher limit.
    let most = if resolver.built_in.items.is_empty() {
        usize::from(u16::MAX / 2)
    } else {
        MAX_ENTRIES
    };
    let mut entries = Vec::new();
    for node in reader.items(resolver.level.get(resolver.section.key()), Shape::Map, most) {
        if resolver.section == CatalogueSection::Weapons && node.key == UNARMED {
            reader.report(
                &node.key_origin,
                "`unarmed` is set by the rules, such as `unarmed_damage`",
            );
        } else if reader.key(node).is_some() {
            match resolver.resolve(node) {
                Ok(entry) => entries.push(entry),
                Err(problem) => {
                    reader.report(&problem.origin, format!("{}: {}", node.key, problem.cause))
                }
            }
        }
    }
    entries
}

fn plain_entries<T: Described>(
    reader: &mut Reader,
    entries: &Entries,
    what: &str,
) -> BTreeMap<String, T> {
    let read = |(&id, &(node, _)): (&&str, &(&Node, bool))| {
        reader.subject = id.into();
        let entry = reader
            .record(node, what, names(T::FIELDS))
            .then(|| reader.described(node, &T::default()));
        Some((id.into(), entry?))
    };
    entries.iter().filter_map(read).collect()
}

fn weapon(
    reader: &mut Reader,
    node: &Node,
    all: &Entries,
    rules: &Rules,
    depth: usize,
) -> Option<WeaponSpecKind> {
    match node.text.as_str() {
        "Gun" => (reader.record(node, "a Gun", names(Gun::FIELDS)))
            .then(|| WeaponSpecKind::Gun(gun(reader, node, rules), None)),
        "Shotgun" => (reader.record(
            node,
            "a Shotgun",
            names(Gun::FIELDS).chain(names(Shell::FIELDS)),
        ))
        .then(|| {
            WeaponSpecKind::Gun(
                gun(reader, node, rules),
                Some(reader.described(node, &Shell::default())),
            )
        }),
        "Melee" => (reader.record(node, "a Melee", names(Melee::FIELDS)))
            .then(|| WeaponSpecKind::Melee(reader.described(node, &Melee::default()))),
        "Modified" if reader.record(node, "a Modified", names(Modification::FIELDS)) => {
            modified(reader, node, all, rules, depth)
        }
        "Modified" => None,
        other => {
            let hint = suggestion(other, WEAPON_KINDS);
            reader.report(&node.origin, format!("a weapon begins with its kind{hint}"));
            None
        }
    }
}

fn gun(reader: &mut Reader, node: &Node, rules: &Rules) -> Gun {
    let gun = reader.described(
        node,
        &Gun {
            range: rules.range_bands[0],
            ..Gun::default()
        },
    );
    if let Some(range) = node
        .get("range")
        .filter(|_| !rules.range_bands.contains(&gun.range))
    {
        let bands = &rules.range_bands;
        reader.report(
            &range.origin,
            format!(
                "`range` must be one of the bands {bands:?}, not {}",
                gun.range
            ),
        );
    }
    let stated = |name| node.get(name).filter(|field| field.text != "None");
    let weightless = gun.bullet_grams.is_some_and(|grams| grams.0 == 0);
    if let (Some(lone), None) | (None, Some(lone)) =
        (stated("bullet_grams"), stated("muzzle_velocity"))
        && !weightless
    {
        reader.report(
            &lone.origin,
            "give both `bullet_grams` and `muzzle_velocity`, or neither",
        );
    }
    gun
}

fn modified(
    reader: &mut Reader,
    node: &Node,
    all: &Entries,
    rules: &Rules,
    depth: usize,
) -> Option<WeaponSpecKind> {
    const MAX_CHAIN_LENGTH: usize = 8;
    let change = reader.described(node, &Modification::default());
    let origin = &node.get("base").filter(|_| !change.base.is_empty())?.origin;
    let Some(&(base, _)) = all.get(change.base.as_str()) else {
        reader.report(
            origin,
            find("weapon", &change.base, all.keys().copied()).err()?,
        );
        return None;
    };
    // Problems in the base gun are reported when its own entry is read.
    let base = (depth < MAX_CHAIN_LENGTH
        && base.items.len() <= Gun::FIELDS.len() + Shell::FIELDS.len())
    .then(|| weapon(&mut Reader::muted(), base, all, rules, depth + 1))
    .flatten();
    let Some(WeaponSpecKind::Gun(mut gun, shell)) = base else {
        let cause = format!(
            "`base` must lead to a sound gun within {MAX_CHAIN_LENGTH} steps; `{}` does not",
            change.base
        );
        reader.report(origin, cause);
        return None;
    };
    if change.sawn_off && shell.is_none() {
        reader.report(origin, "only a shotgun can be sawn off");
    }
    let range = if change.sawn_off {
        rules.sawn_off_range.min(gun.range)
    } else {
        gun.range
    };
    let band = rules.range_bands.iter().position(|&band| band == range);
    match band.and_then(|band| {
        rules
            .range_bands
            .get(band.checked_add_signed(change.bands as isize)?)
    }) {
        Some(&range) => gun.range = range,
        None => reader.report(
            &node.get("bands").unwrap_or(node).origin,
            format!(
                "{range} m moved by {} is not among the bands {:?}",
                change.bands, rules.range_bands
            ),
        ),
    }
    gun.micrograv |= change.micrograv;
    gun.mounted |= change.mounted;
    gun.cost = (gun.cost + change.cost).min(crate::rules::MAX_CREDITS);
    gun.name = change.name;
    gun.tags.extend(change.tags);
    if gun.tags.len() > Kind::MAX_IDS {
        reader.report(
            &node.origin,
            format!(
                "with those of its base, it has more than {} tags",
                Kind::MAX_IDS
            ),
        );
    }
    Some(WeaponSpecKind::Gun(gun, shell))
}
