//! Reads a squad from its file.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::armoury::ARMOURY;
use super::member::Member;
use super::roster::Squad;
use crate::level::document::{
    Format, MAX_NAME, Node, OpenError, Problems, Reader, Shape, Source, find, names,
};
use crate::rules::field::{Described, Kind, described};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/squads");
static READY_MADE: LazyLock<Vec<Squad>> = LazyLock::new(|| {
    let read = |source| Squad::read(&source).expect("a test reads the ready-made squads");
    Source::all_in(&BUILT_IN).map(read).collect()
});

described!(Label {
    "" {
        #[required] name: String = String::new(), Kind::Text(Squad::LONGEST_NAME), "", "The squad's name, which its side takes.";
        about: String = String::new(), Kind::Text(400), "", "How it fights.";
    }
});

impl Squad {
    /// This leaves room for a number to be added, as a member's name does.
    pub const LONGEST_NAME: usize = MAX_NAME - 20;

    pub fn ready_made() -> &'static [Self] {
        &READY_MADE
    }

    /// Opens the file at this path if there is one, or else the ready-made squad of this name.
    pub fn open(path_or_name: &Path) -> Result<Self, OpenError> {
        Ok(Self::read(&Source::open_among(
            &BUILT_IN,
            "squad",
            path_or_name,
        )?)?)
    }

    pub fn read(source: &Source) -> Result<Self, Problems> {
        let document = source.parse()?;
        let mut reader = Reader::default();
        let squad = Format::Squad
            .check_header(&mut reader, &document)
            .then(|| squad(&mut reader, &document));
        squad
            .filter(|_| reader.problems.is_empty())
            .ok_or_else(|| Problems::new(source, reader.problems))
    }
}

fn squad(reader: &mut Reader, document: &Node) -> Squad {
    reader.record(
        document,
        "a squad",
        names(Label::FIELDS).chain(["version", "members"]),
    );
    let label = reader.described(document, &Label::default());
    let list = reader.required(document, "members");
    if let Some(list) = list.filter(|list| list.shape == Shape::List && list.items.is_empty()) {
        reader.report(&list.origin, "a squad needs at least one member");
    }
    let mut members: Vec<Member> = Vec::new();
    for node in reader.items(list, Shape::List, Squad::MAX_MEMBERS) {
        let member = Member::read(reader, node);
        if let Some(name) = node.get("name")
            && members.iter().any(|other| other.name == name.text)
        {
            reader.report(&name.origin, "another member has this name");
        }
        members.push(member);
    }
    Squad {
        name: label.name,
        about: label.about,
        members,
    }
}

impl Member {
    /// Reads a member. The result may be used only if no problem was reported.
    pub fn read(reader: &mut Reader, node: &Node) -> Self {
        reader.subject = node.text_of("name").into();
        if !reader.record(node, "a member", names(Self::FIELDS)) {
            return Self::default();
        }
        let armoury = &*ARMOURY;
        let roles: Vec<_> = armoury.roles.iter().map(|role| role.id.clone()).collect();
        let perks: Vec<_> = armoury.perks.iter().map(|perk| perk.id.clone()).collect();
        let lists = [
            ("role", "role", &roles, 1),
            (
                "weapons",
                "weapon in the armoury called",
                &armoury.weapons,
                Self::MOST_WEAPONS,
            ),
            ("armour", "armour in the armoury called", &armoury.armour, 1),
            (
                "grenades",
                "grenade in the armoury called",
                &armoury.grenades,
                Self::MOST_GRENADES,
            ),
            ("perks", "perk", &perks, Self::MOST_PERKS),
        ];
        for (key, noun, known, most) in lists {
            let Some(field) = node.get(key) else { continue };
            let ids = match field.shape {
                Shape::List => reader.items(Some(field), Shape::List, most),
                _ => std::slice::from_ref(field),
            };
            for (place, id) in ids
                .iter()
                .enumerate()
                .filter(|(_, id)| id.shape == Shape::Text)
            {
                if let Err(cause) = find(noun, &id.text, known.iter().map(String::as_str)) {
                    reader.report(&id.origin, cause);
                } else if key != "grenades"
                    && ids[..place].iter().any(|other| other.text == id.text)
                {
                    reader.report(&id.origin, format!("`{}` is listed twice", id.text));
                }
            }
        }
        if let Some(weapons) = node
            .get("weapons")
            .filter(|list| list.shape == Shape::List && list.items.is_empty())
        {
            reader.report(&weapons.origin, "a member needs a weapon");
        }
        reader.described(node, &Self::default())
    }
}
