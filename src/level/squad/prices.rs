//! Prices squads from the list in `assets/prices.ron`, which `driftfire prices --fit` writes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::armoury::{ARMOURY, Gear};
use super::member::Member;
use super::roster::Squad;
use crate::level::document::display_name;
use crate::level::model::{Profile, WeaponSpec};

pub static PRICES: LazyLock<Prices> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/prices.ron")).expect("a test reads the prices")
});

/// Every weapon but a member's most expensive is seldom in hand, so it costs only this share of its
/// price.
const SPARE_WEAPON_SHARE: f64 = 0.25;

const ELITE_POINTS: f64 = 110.0;

/// Names something that has a price. Stats are counted from those of a default combatant, and
/// weapon skill from the least that a member can have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter)]
pub enum Item {
    Body,
    HitPoint,
    Speed,
    Agility,
    Strength,
    Initiative,
    PainEditor,
    Size,
    TenKilograms,
    Boots,
    WeaponSkill,
    Throwing,
    OtherSkill,
    /// One member's advantages multiply each other, so each of its points over [`ELITE_POINTS`]
    /// costs extra.
    ElitePoint,
    Weapon(String),
    Armour(String),
    Grenade(String),
    Perk(String),
}

impl From<Gear> for Item {
    fn from(gear: Gear) -> Self {
        match gear {
            Gear::Weapon(id) => Self::Weapon(id),
            Gear::Armour(id) => Self::Armour(id),
            Gear::Grenade(id) => Self::Grenade(id),
        }
    }
}

impl Item {
    pub fn all() -> Vec<Self> {
        let traits = Self::iter().filter(|item| item.id().is_none());
        let gear = ARMOURY.gear().into_iter().map(Self::from);
        let perks = ARMOURY.perks.iter().map(|perk| Self::Perk(perk.id.clone()));
        traits.chain(gear).chain(perks).collect()
    }

    /// Returns the id of gear or a perk. Such items are bought whole, and so are priced in whole
    /// points.
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Weapon(id) | Self::Armour(id) | Self::Grenade(id) | Self::Perk(id) => Some(id),
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Body => "A plain body".into(),
            Self::HitPoint => "A hit point".into(),
            Self::Speed => "A square of speed".into(),
            Self::Agility => "A point of agility".into(),
            Self::Strength => "A point of strength, with a melee weapon".into(),
            Self::Initiative => "A tick of initiative".into(),
            Self::PainEditor => "A level of pain editor".into(),
            Self::Size => "A size class".into(),
            Self::TenKilograms => "Ten kilograms".into(),
            Self::Boots => "A use of rocket boots".into(),
            Self::WeaponSkill => format!("A level of weapon skill over {}", Member::LEAST_SKILL),
            Self::Throwing => "A level of throwing".into(),
            Self::OtherSkill => "A level of another skill".into(),
            Self::ElitePoint => format!("Extra, for each point of one member over {ELITE_POINTS}"),
            Self::Weapon(id) => Gear::Weapon(id.clone()).name(),
            Self::Armour(id) => Gear::Armour(id.clone()).name(),
            Self::Grenade(id) => Gear::Grenade(id.clone()).name(),
            Self::Perk(id) => display_name(id),
        }
    }
}

/// Lists how much of each priced item a combatant has.
pub type LineItems = Vec<(Item, f64)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Prices(pub BTreeMap<Item, f64>);

impl Prices {
    /// Returns an item's price, or 0 if it is not listed.
    pub fn of(&self, item: &Item) -> f64 {
        self.0.get(item).copied().unwrap_or_default()
    }

    pub fn of_gear(&self, gear: &Gear) -> i32 {
        self.of(&gear.clone().into()) as i32
    }

    pub fn of_squad(&self, squad: &Squad) -> i32 {
        squad
            .members
            .iter()
            .map(|member| self.of_member(member))
            .sum()
    }

    pub fn of_member(&self, member: &Member) -> i32 {
        self.total(&self.bill(member))
    }

    /// Returns a weapon's price, including what its bearer's strength would add.
    pub fn of_weapon(&self, id: &str, bearer: &Profile) -> i32 {
        let mut strength = self.itemise(bearer, ARMOURY.weapon(id).as_slice());
        strength.retain(|(item, _)| *item == Item::Strength);
        (self.of(&Item::Weapon(id.into())) + self.sum(&strength)).round() as i32
    }

    /// Returns the price of a body without gear or training.
    pub fn of_body(&self, profile: &Profile) -> i32 {
        self.total(&self.itemise(profile, &[]))
    }

    pub fn bill(&self, member: &Member) -> LineItems {
        let weapons = member.weapons.iter().filter_map(|id| ARMOURY.weapon(id));
        self.itemise(&member.profile(), &weapons.collect::<Vec<_>>())
    }

    fn sum(&self, bill: &LineItems) -> f64 {
        bill.iter()
            .map(|(item, amount)| self.of(item) * amount)
            .sum()
    }

    pub(super) fn total(&self, bill: &LineItems) -> i32 {
        (self.sum(bill).round() as i32).max(1)
    }

    /// Returns the part of a member's price that is the surcharge for being elite.
    pub fn elite_surcharge(&self, member: &Member) -> i32 {
        let mut bill = self.bill(member);
        bill.retain(|(item, _)| *item == Item::ElitePoint);
        self.sum(&bill).round() as i32
    }

    /// Lists the priced items of a profile. `arms` are the weapons that it carries.
    pub(super) fn itemise(&self, profile: &Profile, carried: &[&WeaponSpec]) -> LineItems {
        let plain = Profile::default();
        let weapon_skills: Vec<_> = carried.iter().map(|weapon| weapon.skill()).collect();
        let strikes = carried.iter().any(|weapon| weapon.melee().is_some());
        let strength = if strikes {
            (profile.strength - plain.strength).max(0)
        } else {
            0
        };
        let best_skill = weapon_skills.iter().map(|skill| profile.skill(skill)).max();
        let is_other = |skill: &str| skill != "throwing" && !weapon_skills.contains(&skill);
        let others = profile.skills.iter().filter(|(skill, _)| is_other(skill));
        let traits = [
            (Item::Body, 1),
            (Item::HitPoint, profile.hp - plain.hp),
            (Item::Speed, profile.speed - plain.speed),
            (Item::Agility, profile.agility - plain.agility),
            (Item::Strength, strength),
            (Item::Initiative, profile.initiative_bonus()),
            (Item::PainEditor, profile.pain_editor),
            (Item::Size, profile.size - plain.size),
            (Item::Boots, profile.boots),
            (
                Item::WeaponSkill,
                best_skill.map_or(0, |skill| skill - Member::LEAST_SKILL),
            ),
            (Item::Throwing, profile.skill("throwing")),
            (Item::OtherSkill, others.map(|(_, level)| level).sum()),
        ];
        let mut bill = LineItems::from(traits.map(|(item, amount)| (item, amount.into())));
        bill.push((
            Item::TenKilograms,
            (profile.mass.to_f64() - plain.mass.to_f64()) / 10.0,
        ));

        let mut weapons: Vec<_> = profile.weapons.iter().cloned().map(Item::Weapon).collect();
        weapons.sort_by(|a, b| self.of(b).total_cmp(&self.of(a)));
        let shares = [1.0]
            .into_iter()
            .chain(std::iter::repeat(SPARE_WEAPON_SHARE));
        bill.extend(weapons.into_iter().zip(shares));

        let armour = profile.armour.iter().cloned().map(Item::Armour);
        let grenades = profile.grenades.iter().cloned().map(Item::Grenade);
        let perks = profile.tags.iter().cloned().map(Item::Perk);
        bill.extend(armour.chain(grenades).chain(perks).map(|item| (item, 1.0)));
        bill.push((Item::ElitePoint, (self.sum(&bill) - ELITE_POINTS).max(0.0)));
        bill
    }
}

impl Squad {
    pub fn points(&self) -> i32 {
        PRICES.of_squad(self)
    }
}
