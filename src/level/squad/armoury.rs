//! Loads the roles, gear and perks that a squad can use from `assets/armoury.ron`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::level::document::{Node, Reader, display_name};
use crate::level::model::{Profile, WeaponSpec};
use crate::level::read::{BUILT_IN, Catalogue};
use crate::rules::field::CatalogueSection;
use crate::rules::{Armour, DiceRoller, Rules};

pub static ARMOURY: LazyLock<Armoury> = LazyLock::new(|| {
    let document = Node::parse(include_str!("../../../assets/armoury.ron"));
    Armoury::read(&document.expect("a test reads the armoury"))
});

/// Holds everything that a squad can be built from. Weapons, armour and grenades are listed by id.
pub struct Armoury {
    pub roles: Vec<Role>,
    pub weapons: Vec<String>,
    pub armour: Vec<String>,
    pub grenades: Vec<String>,
    pub perks: Vec<Perk>,
    /// Holds the weapon entries that the built-in catalogue lacks.
    pub(super) own_weapons: Vec<Node>,
    names: Vec<String>,
    catalogue: Catalogue,
}

pub struct Role {
    pub id: String,
    pub about: String,
    pub profile: Profile,
}

/// A perk is a house rule that applies to combatants tagged with the perk's id.
pub struct Perk {
    pub id: String,
    pub rule: Node,
    /// Some perks need more rules than one. The id of each begins with the perk's own.
    pub further_rules: Vec<Node>,
}

/// Identifies one item that can be carried or worn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gear {
    Weapon(String),
    Armour(String),
    Grenade(String),
}

impl Armoury {
    fn read(document: &Node) -> Self {
        let texts =
            |record: &Node, key| record.list(key).iter().map(|id| id.text.clone()).collect();
        let on_offer = document
            .get("on_offer")
            .expect("the armoury offers something");
        let role = |node: &Node| Role {
            id: node.key.clone(),
            about: node.text_of("about").into(),
            profile: Reader::muted().described(node, &Profile::default()),
        };
        let perk = |rule: &Node| Perk {
            id: rule.key.clone(),
            rule: rule.clone().without_origins(),
            further_rules: document
                .list("perk_rules")
                .iter()
                .filter(|it| it.key.starts_with(&rule.key))
                .cloned()
                .map(Node::without_origins)
                .collect(),
        };
        Self {
            roles: document.list("roles").iter().map(role).collect(),
            weapons: texts(on_offer, "weapons"),
            armour: texts(on_offer, "armour"),
            grenades: texts(on_offer, "grenades"),
            own_weapons: document
                .list("weapons")
                .iter()
                .cloned()
                .map(Node::without_origins)
                .collect(),
            perks: document.list("perks").iter().map(perk).collect(),
            names: texts(document, "names"),
            catalogue: Catalogue::read(
                &mut Reader::muted(),
                document,
                &BUILT_IN,
                &Rules::default(),
            ),
        }
    }

    pub fn role(&self, id: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.id == id)
    }

    pub fn perk(&self, id: &str) -> Option<&Perk> {
        self.perks.iter().find(|perk| perk.id == id)
    }

    pub fn is_rule_of_a_perk(&self, id: &str) -> bool {
        self.perks.iter().any(|perk| id.starts_with(&perk.id))
    }

    fn find(&self, id: &str, section: CatalogueSection) -> Option<&WeaponSpec> {
        Some(&self.catalogue.weapons[self.catalogue.weapon(id, section)?.index()])
    }

    pub fn weapon(&self, id: &str) -> Option<&WeaponSpec> {
        self.find(id, CatalogueSection::Weapons)
    }

    pub fn grenade(&self, id: &str) -> Option<&WeaponSpec> {
        self.find(id, CatalogueSection::Grenades)
    }

    pub fn suit(&self, id: &str) -> Option<&Armour> {
        self.catalogue.armour.get(id)
    }

    pub fn gear(&self) -> Vec<Gear> {
        Gear::listed(&self.weapons, &self.armour, &self.grenades).collect()
    }

    pub fn fresh_name(&self, dice: &mut DiceRoller, taken: &[&str]) -> String {
        let free: Vec<_> = self
            .names
            .iter()
            .filter(|name| !taken.contains(&name.as_str()))
            .collect();
        let any = dice.pick(&self.names);
        if free.is_empty() {
            unused_name(any, taken)
        } else {
            (*dice.pick(&free)).clone()
        }
    }
}

impl Role {
    pub fn name(&self) -> String {
        display_name(&self.id)
    }
}

impl Perk {
    #[cfg(feature = "game")]
    pub fn name(&self) -> String {
        display_name(&self.id)
    }

    pub fn about(&self) -> &str {
        self.rule.text_of("about")
    }
}

impl Gear {
    fn listed(
        weapons: &[String],
        armour: &[String],
        grenades: &[String],
    ) -> impl Iterator<Item = Self> {
        let weapons = weapons.iter().cloned().map(Self::Weapon);
        let armour = armour.iter().cloned().map(Self::Armour);
        weapons
            .chain(armour)
            .chain(grenades.iter().cloned().map(Self::Grenade))
    }

    pub fn all_of(profile: &Profile) -> Vec<Self> {
        Self::listed(
            &profile.weapons,
            profile.armour.as_slice(),
            &profile.grenades,
        )
        .collect()
    }

    pub fn id(&self) -> &str {
        let (Self::Weapon(id) | Self::Armour(id) | Self::Grenade(id)) = self;
        id
    }

    pub fn name(&self) -> String {
        let name = match self {
            Self::Weapon(id) => ARMOURY.weapon(id).map(|weapon| weapon.name.clone()),
            Self::Grenade(id) => ARMOURY.grenade(id).map(|weapon| weapon.name.clone()),
            Self::Armour(id) => ARMOURY.suit(id).and_then(|suit| suit.name.clone()),
        };
        name.unwrap_or_else(|| display_name(self.id()))
    }
}

/// Returns `name`, with a number added if the name is already taken.
pub fn unused_name(name: &str, taken: &[&str]) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names
        .find(|name| !taken.contains(&name.as_str()))
        .expect("there is no last number")
}
