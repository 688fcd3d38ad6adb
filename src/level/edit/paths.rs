//! Lists the fields of a level that the lab can vary, each with its `--set` path.

use super::sheet::{self, Subject};
use crate::level::document::{Node, Shape, display_name};
use crate::level::model::{Level, MAX_MILLI_G};
use crate::rules::Decimal;
use crate::rules::field::{CatalogueSection, Kind, Setting, in_words};

/// Groups the variable fields of one part of a level, such as a combatant or a weapon.
pub struct Owner {
    pub title: String,
    pub fields: Vec<VariableField>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VariableField {
    pub path: String,
    pub title: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Numbers {
        now: Decimal,
        limits: [Decimal; 2],
        is_whole: bool,
    },
    /// The field takes one of these values, which are written as RON.
    Listed(Vec<String>),
}

/// These limits apply to a number that has no field description.
const WIDE_LIMITS: [Decimal; 2] = [Decimal::whole(-10_000), Decimal::whole(10_000)];

/// Lists the parts of a level that have variable fields. Unused entries, such as a weapon that
/// nobody carries, are left out.
pub fn owners(document: &Node, level: &Level) -> Vec<Owner> {
    let mut owners = Vec::new();
    let mut add = |title: String, fields: Vec<VariableField>| {
        if !fields.is_empty() {
            owners.push(Owner { title, fields });
        }
    };
    let rows = |subject: &Subject, prefix: &str| described(document, subject, prefix);
    for (name, subject) in sheet::combatants(document) {
        let fields = rows(&subject, &format!("combatants.{name}."));
        add(name, fields);
    }
    for section in CatalogueSection::ALL {
        for (id, title) in sheet::titled(document, section) {
            if is_in_play(document, level, section, &id) {
                let prefix = format!("{}.{id}.", section.key());
                let fields = rows(&Subject::Entry(section, id), &prefix);
                add(format!("{}: {title}", display_name(section.noun())), fields);
            }
        }
    }
    for side in document.list("sides") {
        let name = side.text_of("name");
        let mut fields = Vec::new();
        for (place, goal) in side.list("goals").iter().enumerate() {
            numbers_in(
                goal,
                &format!("sides.{name}.goals.{place}"),
                "",
                &mut fields,
            );
        }
        add(format!("Goals of {name}"), fields);
    }
    for zone in &level.zones {
        let limits = [Decimal(0), Decimal::thousandths(MAX_MILLI_G)];
        let gravity = VariableField {
            path: format!("gravity_zones.{}.g", zone.name),
            title: "Gravity".into(),
            values: Values::Numbers {
                now: zone.g,
                limits,
                is_whole: false,
            },
        };
        add(format!("Zone: {}", zone.name), vec![gravity]);
    }
    for rule in &level.house_rules.all {
        let path = format!("house_rules.{}", rule.id);
        let mut fields = vec![switch(format!("{path}.enabled"), "Enabled".into())];
        numbers_in(&rule.written, &path, "", &mut fields);
        add(format!("House rule: {}", rule.name), fields);
    }
    let mut parameters = Vec::new();
    if let Some(written) = document.get("parameters") {
        numbers_in(written, "parameters", "", &mut parameters);
    }
    add("Parameters".into(), parameters);
    add("Level".into(), rows(&Subject::Header, ""));
    add("Rules".into(), rows(&Subject::Rules, "rules."));
    for (name, subject) in sheet::objects(document) {
        let fields = rows(&subject, &format!("objects.{name}."));
        add(format!("Object: {name}"), fields);
    }
    owners
}

fn is_in_play(document: &Node, level: &Level, section: CatalogueSection, id: &str) -> bool {
    let mut profiles = level.combatants.iter().map(|combatant| &combatant.profile);
    let is_it = |other: &String| other == id;
    match section {
        CatalogueSection::Weapons => profiles.any(|kit| kit.weapons.iter().any(is_it)),
        CatalogueSection::Armour => profiles.any(|kit| kit.armour.iter().any(is_it)),
        CatalogueSection::Grenades => {
            let mut objects = document.list("objects").iter();
            profiles.any(|kit| kit.grenades.iter().any(is_it))
                || objects.any(|object| object.text_of("grenade") == id)
        }
        CatalogueSection::Templates => sheet::combatants(document)
            .iter()
            .filter_map(|(_, combatant)| combatant.node(document))
            .any(|combatant| combatant.text_of("template") == id),
    }
}

fn switch(path: String, title: String) -> VariableField {
    let values = Values::Listed(vec!["false".into(), "true".into()]);
    VariableField {
        path,
        title,
        values,
    }
}

fn described(document: &Node, subject: &Subject, prefix: &str) -> Vec<VariableField> {
    let whole = |now, least, most| Values::Numbers {
        now: Decimal::whole(now),
        limits: [least, most].map(Decimal::whole),
        is_whole: true,
    };
    let mut fields = Vec::new();
    for row in subject.rows(document) {
        let path = format!("{prefix}{}", row.field.name);
        let title = display_name(&in_words(row.field.name));
        let values = match (row.field.kind, row.value) {
            (Kind::Whole(least, most), Setting::Whole(now)) => whole(now, least, most),
            (Kind::Whole(least, most), _) => whole(least, least, most),
            (Kind::Decimal(least, most), Setting::Decimal(now)) => Values::Numbers {
                now,
                limits: [least, most].map(Decimal::thousandths),
                is_whole: false,
            },
            (Kind::Flag, _) => {
                fields.push(switch(path, title));
                continue;
            }
            (Kind::Choice(words), _) => {
                Values::Listed(words.iter().map(|&word| word.into()).collect())
            }
            (_, Setting::Skills(skills)) => {
                fields.extend(skills.into_iter().map(|(skill, now)| VariableField {
                    path: format!("{path}.{skill}"),
                    title: format!("Skill: {skill}"),
                    values: whole(now, 0, Kind::MAX_SKILL),
                }));
                continue;
            }
            _ => continue,
        };
        fields.push(VariableField {
            path,
            title,
            values,
        });
    }
    fields
}

/// Collects every plain number in a goal or a house rule, except the coordinates of squares.
fn numbers_in(node: &Node, path: &str, title: &str, fields: &mut Vec<VariableField>) {
    let number =
        Decimal::parse(&node.text).filter(|_| matches!(node.shape, Shape::Number | Shape::Text));
    if let Some(now) = number.filter(|_| !matches!(&*node.key, "" | "name" | "about")) {
        fields.push(VariableField {
            path: path.into(),
            title: display_name(&in_words(title.trim())),
            values: Values::Numbers {
                now,
                limits: WIDE_LIMITS,
                is_whole: now.as_whole().is_some() && node.key != "g",
            },
        });
    }
    let kind = if node.key.is_empty() { &node.text } else { "" };
    for (place, item) in node.parts().iter().enumerate() {
        let step = if item.key.is_empty() {
            place.to_string()
        } else {
            item.key.clone()
        };
        let word = if item.items.is_empty() { &item.key } else { "" };
        let words = [title, kind, word]
            .into_iter()
            .filter(|word| !word.is_empty());
        let title = words.collect::<Vec<_>>().join(" ");
        numbers_in(item, &format!("{path}.{step}"), &title, fields);
    }
}
