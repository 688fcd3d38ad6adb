//! What a squad can be made of: `assets/armoury.ron`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Member;
use crate::level::catalogue::{BUILT_IN, Catalogue};
use crate::level::reader::Reader;
use crate::level::{Arm, Node, Profile, display_name};
use crate::rules::field::CatalogueSection;
use crate::rules::{Armour, Decimal, Roller, Rules};

pub static ARMOURY: LazyLock<Armoury> = LazyLock::new(|| {
    let document = Node::parse(include_str!("../../../assets/armoury.ron"));
    Armoury::read(&document.expect("a test reads the armoury"))
});

/// The lists of gear are ids.
pub struct Armoury {
    pub roles: Vec<Role>,
    pub weapons: Vec<String>,
    pub armour: Vec<String>,
    pub grenades: Vec<String>,
    pub perks: Vec<Perk>,
    /// Entries that the built-in catalogue lacks.
    pub(super) own_weapons: Vec<Node>,
    names: Vec<String>,
    catalogue: Catalogue,
}

pub struct Role {
    pub id: String,
    pub about: String,
    pub profile: Profile,
}

/// A house rule that looks for a tag, which is the perk's id.
pub struct Perk {
    pub id: String,
    pub rule: Node,
}

/// One thing that can be carried or worn.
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

    fn arm(&self, id: &str, section: CatalogueSection) -> Option<&Arm> {
        Some(&self.catalogue.arms[self.catalogue.arm(id, section)?.index()])
    }

    pub fn weapon(&self, id: &str) -> Option<&Arm> {
        self.arm(id, CatalogueSection::Weapons)
    }

    pub fn grenade(&self, id: &str) -> Option<&Arm> {
        self.arm(id, CatalogueSection::Grenades)
    }

    pub fn suit(&self, id: &str) -> Option<&Armour> {
        self.catalogue.armour.get(id)
    }

    pub fn gear(&self) -> Vec<Gear> {
        Gear::listed(&self.weapons, &self.armour, &self.grenades).collect()
    }

    pub fn fresh_name(&self, dice: &mut Roller, taken: &[&str]) -> String {
        let free: Vec<_> = self
            .names
            .iter()
            .filter(|name| !taken.contains(&name.as_str()))
            .collect();
        let any = dice.pick(&self.names);
        if free.is_empty() {
            super::enlist::unused_name(any, taken)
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
    pub fn name(&self) -> String {
        display_name(&self.id)
    }

    /// False if it is for strikes and the member has only guns, or for shoves and none of its guns shoves much.
    pub fn suits(&self, member: &Member) -> bool {
        const SHOVING_GRAMS: Decimal = Decimal::whole(30);
        let mut weapons = member.weapons.iter().filter_map(|id| ARMOURY.weapon(id));
        match self.rule.text_of("when") {
            when if when.contains("'strike'") => weapons.any(|arm| arm.melee().is_some()),
            when if when.contains("'impact'") => weapons.any(|arm| {
                arm.gun()
                    .is_some_and(|gun| gun.bullet_grams >= Some(SHOVING_GRAMS))
            }),
            _ => true,
        }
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
            Self::Weapon(id) => ARMOURY.weapon(id).map(|arm| arm.name.clone()),
            Self::Grenade(id) => ARMOURY.grenade(id).map(|arm| arm.name.clone()),
            Self::Armour(id) => ARMOURY.suit(id).and_then(|suit| suit.name.clone()),
        };
        name.unwrap_or_else(|| display_name(self.id()))
    }
}
