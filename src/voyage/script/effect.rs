//! Defines the effects that a reward or an event can have.

use strum::{EnumString, VariantNames};

use crate::battle::words::count;
use crate::level::reader::Reader;
use crate::level::squad::{ARMOURY, Gear};
use crate::level::{Node, Shape, display_name, find};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Scrap(i32),
    Gear(Gear),
    /// A recruit of this role joins the crew.
    Recruit(String),
    /// Every crew member heals this many hit points.
    Heal(i32),
    /// One random crew member loses this many hit points.
    Wound(i32),
    /// Every crew member gains this much experience.
    Experience(i32),
    /// One random crew member learns this perk.
    Perk(String),
    /// This percentage is added to the next enemy's strength.
    Alarm(i32),
    Reprieves(i32),
}

/// A script writes each effect with one of these words, as in `Scrap(20)`.
#[derive(EnumString, VariantNames)]
enum Keyword {
    Scrap,
    Weapon,
    Armour,
    Grenade,
    Recruit,
    Heal,
    Wound,
    Experience,
    Perk,
    Alarm,
    Reprieves,
}

impl Effect {
    pub(super) fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let ([value], Shape::Tuple) = (&node.items[..], node.shape) else {
            reader.report(
                &node.origin,
                "an effect has one value, as in Scrap(20) or Weapon(\"laser\")",
            );
            return None;
        };
        let kind = node.text.as_str();
        let Ok(keyword) = kind.parse::<Keyword>() else {
            let known = Keyword::VARIANTS.iter().copied();
            reader.report(&node.origin, find("effect", kind, known).err()?);
            return None;
        };
        let id = |reader: &mut Reader, noun, known: Vec<&String>| {
            let known = known.into_iter().map(String::as_str);
            reader.look_up(value, kind, |id| {
                find(noun, id, known).map(|_| id.to_owned())
            })
        };
        let armoury = &*ARMOURY;
        Some(match keyword {
            Keyword::Scrap => Self::Scrap(reader.whole(value, kind, -1000, 1000)?),
            Keyword::Heal => Self::Heal(reader.whole(value, kind, 1, 1000)?),
            Keyword::Wound => Self::Wound(reader.whole(value, kind, 1, 1000)?),
            Keyword::Experience => Self::Experience(reader.whole(value, kind, 1, 100)?),
            Keyword::Alarm => Self::Alarm(reader.whole(value, kind, -50, 50)?),
            Keyword::Reprieves => Self::Reprieves(reader.whole(value, kind, 1, 10)?),
            Keyword::Weapon => Self::Gear(Gear::Weapon(id(
                reader,
                "weapon in the armoury called",
                armoury.weapons.iter().collect(),
            )?)),
            Keyword::Armour => Self::Gear(Gear::Armour(id(
                reader,
                "armour in the armoury called",
                armoury.armour.iter().collect(),
            )?)),
            Keyword::Grenade => Self::Gear(Gear::Grenade(id(
                reader,
                "grenade in the armoury called",
                armoury.grenades.iter().collect(),
            )?)),
            Keyword::Recruit => Self::Recruit(id(
                reader,
                "role",
                armoury.roles.iter().map(|role| &role.id).collect(),
            )?),
            Keyword::Perk => Self::Perk(id(
                reader,
                "perk",
                armoury.perks.iter().map(|perk| &perk.id).collect(),
            )?),
        })
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Scrap(scrap) => format!("{scrap:+} scrap"),
            Self::Gear(gear) => format!("{} for the hold", gear.name()),
            Self::Recruit(role) => format!("a new {role}"),
            Self::Heal(hp) => format!("everyone heals {}", crate::wording::count(*hp, "hit point")),
            Self::Wound(hp) => format!("someone loses {}", crate::wording::count(*hp, "hit point")),
            Self::Experience(points) => format!("+{points} experience for everyone"),
            Self::Perk(perk) => format!("someone learns {}", display_name(perk)),
            Self::Alarm(percent @ 0..) => format!("the next enemy is {percent}% stronger"),
            Self::Alarm(percent) => format!("the next enemy is {}% weaker", -percent),
            Self::Reprieves(more) => {
                format!("the voyage can outlast {}", count(*more, "more defeat"))
            }
        }
    }

    pub fn list(effects: &[Self]) -> String {
        match effects
            .iter()
            .map(Self::in_words)
            .collect::<Vec<_>>()
            .join(", ")
        {
            none if none.is_empty() => "nothing happens".into(),
            some => some,
        }
    }
}
