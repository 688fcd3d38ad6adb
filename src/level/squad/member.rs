//! Defines one member of a squad.

use serde::{Deserialize, Serialize};

use super::armoury::{ARMOURY, Gear, Perk, Role};
use crate::level::document::{MAX_NAME, Node, display_name};
use crate::level::model::{Portrait, Profile};
use crate::rules::field::Kind::{self, Whole};
use crate::rules::field::{CatalogueSection, Choosable, described};
use crate::rules::{Decimal, DiceRoller};

/// This leaves room for the number that is added when two combatants in a battle share a name.
const LONGEST_NAME: usize = MAX_NAME - 20;

described!(
    #[derive(Serialize, Deserialize)]
    Member {
        "" {
            #[required] name: String = String::new(), Kind::Text(LONGEST_NAME), "", "Unique in the squad.";
            #[required] role: String = String::new(), Kind::Text(MAX_NAME), "", "Its body, as the id of a role.";
            portrait: Option<Portrait> = None, Portrait::KIND, "", "Its face. With none, one is chosen to suit its role.";
            #[required] weapons: Vec<String> = Vec::new(), Kind::Ids(CatalogueSection::Weapons), "", "One or two of the armoury's.";
            armour: Option<String> = None, Kind::Id(CatalogueSection::Armour), "", "One of the armoury's.";
            grenades: Vec<String> = Vec::new(), Kind::Ids(CatalogueSection::Grenades), "", "Up to two of the armoury's.";
            perks: Vec<String> = Vec::new(), Kind::Tags, "", "The ids of up to two perks.";
            skill: i32 = 8, Whole(Member::LEAST_SKILL, Member::MOST_SKILL), "levels", "Its skill with each of its weapons.";
            throwing: i32 = 0, Whole(0, Member::MOST_THROWING), "levels", "Its skill with grenades.";
            toughness: i32 = 0, Whole(0, Member::MOST_TOUGHNESS), "hp", "Hit points beyond its role's.";
        }
    }
);

/// Picks some ids at random. `odds` gives the percentage chance of taking a first, and then a
/// second.
fn pick_some<'a>(
    dice: &mut DiceRoller,
    ids: impl Iterator<Item = &'a String>,
    odds: &[i32],
) -> Vec<String> {
    let count = odds
        .iter()
        .take_while(|&&percent| dice.chance(percent))
        .count();
    dice.shuffled(ids)
        .into_iter()
        .take(count)
        .cloned()
        .collect()
}

impl Member {
    pub const LONGEST_NAME: usize = LONGEST_NAME;
    pub const MOST_WEAPONS: usize = 2;
    pub const MOST_GRENADES: usize = 2;
    pub const MOST_PERKS: usize = 2;
    pub const LEAST_SKILL: i32 = 5;
    pub const MOST_SKILL: i32 = 12;
    pub const MOST_THROWING: i32 = 8;
    pub const MOST_TOUGHNESS: i32 = 20;

    /// Creates a member with one weapon and nothing else.
    pub fn plain(name: &str, role: &str, weapon: &str) -> Self {
        Self {
            name: name.into(),
            role: role.into(),
            weapons: vec![weapon.into()],
            ..Self::default()
        }
    }

    /// Creates a random member that the armoury allows. It seldom has the most equipment allowed.
    pub fn random(dice: &mut DiceRoller, name: &str) -> Self {
        let armoury = &*ARMOURY;
        let mut member = Self {
            name: name.into(),
            role: dice.pick(&armoury.roles).id.clone(),
            weapons: pick_some(dice, armoury.weapons.iter(), &[100, 10]),
            armour: pick_some(dice, armoury.armour.iter(), &[75]).pop(),
            grenades: pick_some(dice, armoury.grenades.iter(), &[35, 35]),
            skill: dice.within(Self::LEAST_SKILL..=Self::MOST_SKILL),
            toughness: dice
                .within(-Self::MOST_TOUGHNESS..=Self::MOST_TOUGHNESS)
                .max(0),
            ..Self::default()
        };
        let perks = armoury.perks.iter().filter(|perk| perk.suits(&member));
        member.perks = pick_some(dice, perks.map(|perk| &perk.id), &[50, 35]);
        if !member.grenades.is_empty() {
            member.throwing = dice.within(0..=Self::MOST_THROWING);
        }
        member
    }

    pub fn role(&self) -> &'static Role {
        ARMOURY
            .role(&self.role)
            .expect("a member's role is checked as it is read")
    }

    pub fn gear(&self) -> impl Iterator<Item = Gear> + use<> {
        Gear::all_of(&self.profile()).into_iter()
    }

    /// Returns the member's portrait, which is the same in every battle.
    pub fn face(&self) -> Portrait {
        let stated = self.portrait.or(self.role().profile.portrait);
        stated.unwrap_or_else(|| Portrait::for_name(&self.name))
    }

    /// Lists the member's gear and perks in words.
    pub fn kit_in_words(&self) -> String {
        let perks = self.perks.iter().map(|id| display_name(id));
        let names: Vec<_> = self.gear().map(|gear| gear.name()).chain(perks).collect();
        names.join(", ")
    }

    /// Returns the member's stats and equipment as a combatant in a battle.
    pub fn profile(&self) -> Profile {
        let mut profile = self.role().profile.clone();
        profile.hp += self.toughness;
        profile.portrait = Some(self.face());
        profile.weapons.clone_from(&self.weapons);
        profile.armour.clone_from(&self.armour);
        profile.grenades.clone_from(&self.grenades);
        profile.tags.clone_from(&self.perks);
        for weapon in self.weapons.iter().filter_map(|id| ARMOURY.weapon(id)) {
            profile.skills.insert(weapon.skill().into(), self.skill);
        }
        if self.throwing > 0 {
            profile.skills.insert("throwing".into(), self.throwing);
        }
        profile
    }

    pub fn to_node(&self) -> Node {
        Node::record("", Node::differing_fields(self, &Self::default()))
    }
}

impl Perk {
    /// Returns whether the perk is useful to a member. A perk for strikes needs a melee weapon, one that fires needs
    /// a gun, and a perk for impacts needs a gun with heavy bullets.
    pub fn suits(&self, member: &Member) -> bool {
        const HEAVY_BULLET_GRAMS: Decimal = Decimal::whole(30);
        let mut weapons = member.weapons.iter().filter_map(|id| ARMOURY.weapon(id));
        match self.rule.text_of("when") {
            when if when.contains("'strike'") => weapons.any(|weapon| weapon.melee().is_some()),
            when if when.contains(".loaded") => weapons.any(|weapon| weapon.gun().is_some()),
            when if when.contains("'impact'") => weapons.any(|weapon| {
                weapon
                    .gun()
                    .is_some_and(|gun| gun.bullet_grams >= Some(HEAVY_BULLET_GRAMS))
            }),
            _ => true,
        }
    }
}
