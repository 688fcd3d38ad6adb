//! Describes one crew member, with its wounds, experience and promotions.

use serde::{Deserialize, Serialize};

use super::Injury;
use crate::level::SideId;
#[cfg(any(test, feature = "game"))]
use crate::level::display_name;
#[cfg(feature = "game")]
use crate::level::squad::ARMOURY;
use crate::level::squad::{Gear, Member, PRICES};

/// The crew plays this side. A second player's side comes directly after it.
pub const CREW_SIDE: SideId = SideId(0);
pub const MAX_CREW: usize = 6;

/// Each promotion in turn needs this much total experience.
const PROMOTION_EXPERIENCE: [i32; 4] = [4, 10, 17, 25];
const MAX_PERKS: usize = 3;
const SKILL_GAINED: i32 = 2;
const HIT_POINTS_GAINED: i32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrewMember {
    pub member: Member,
    /// The crew member starts its next battle with this many fewer hit points.
    pub wounds: i32,
    #[serde(default)]
    pub injuries: Vec<Injury>,
    pub experience: i32,
    pub promotions: usize,
    pub kills: i32,
    /// In a two-player voyage, this says whether the second player commands the crew member.
    pub is_seconds: bool,
    /// A resting crew member misses the next battle, and its wounds then heal.
    pub is_resting: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Promotion {
    Skill,
    Toughness,
    Perk(String),
}

impl Promotion {
    #[cfg(any(test, feature = "game"))]
    pub fn name(&self) -> String {
        match self {
            Self::Skill => format!("+{SKILL_GAINED} skill"),
            Self::Toughness => format!("+{HIT_POINTS_GAINED} hit points"),
            Self::Perk(id) => display_name(id),
        }
    }

    #[cfg(feature = "game")]
    pub fn about(&self) -> &'static str {
        match self {
            Self::Skill => "It hits more often, with any weapon.",
            Self::Toughness => "It lasts longer.",
            Self::Perk(id) => ARMOURY.perk(id).map_or("", |perk| perk.about()),
        }
    }

    pub fn apply(&self, member: &mut Member) {
        match self {
            Self::Skill => member.skill += SKILL_GAINED,
            Self::Toughness => member.toughness += HIT_POINTS_GAINED,
            Self::Perk(id) => member.perks.push(id.clone()),
        }
    }
}

impl CrewMember {
    pub fn full_hp(&self) -> i32 {
        self.member.profile().hp
    }

    /// Adds wounds, or heals them if `hp` is negative. Nobody is left with less than a third of their hit points.
    pub fn wound(&mut self, hp: i32) {
        self.wounds = (self.wounds + hp).clamp(0, self.full_hp() * 2 / 3);
    }

    /// Returns the squad member with its wounds subtracted. Injuries are applied to the battle's
    /// level instead, since a squad cannot express them.
    pub fn wounded_member(&self) -> Member {
        Member {
            toughness: self.member.toughness - self.wounds,
            ..self.member.clone()
        }
    }

    pub fn points(&self) -> i32 {
        PRICES.of_member(&self.wounded_member())
    }

    /// Returns the hit points that the crew member would start a battle with, if it were not resting.
    #[cfg(any(test, feature = "game"))]
    pub fn hp(&self) -> i32 {
        let mut profile = self.wounded_member().profile();
        self.injuries
            .iter()
            .for_each(|injury| injury.apply(&mut profile));
        profile.hp
    }

    /// Returns the total experience that the next promotion needs.
    pub fn next_rank(&self) -> Option<i32> {
        PROMOTION_EXPERIENCE.get(self.promotions).copied()
    }

    pub fn is_due_promotion(&self) -> bool {
        self.next_rank().is_some_and(|rank| self.experience >= rank)
    }

    pub(super) fn can_gain_skill(&self) -> bool {
        self.member.skill + SKILL_GAINED <= Member::MOST_SKILL
    }

    pub fn can_learn(&self, perk: &str) -> bool {
        self.member.perks.len() < MAX_PERKS && !self.member.perks.iter().any(|own| own == perk)
    }

    /// Equips some gear, and returns whatever gear is left over.
    pub fn take(&mut self, gear: Gear) -> Option<Gear> {
        let member = &mut self.member;
        match gear {
            Gear::Weapon(id) => match member.weapons.iter().position(|own| *own == id) {
                Some(_) => Some(Gear::Weapon(id)),
                None => Some(Gear::Weapon(std::mem::replace(&mut member.weapons[0], id))),
            },
            Gear::Armour(id) => member.armour.replace(id).map(Gear::Armour),
            Gear::Grenade(id) => {
                member.grenades.push(id);
                let is_over = member.grenades.len() > Member::MOST_GRENADES;
                is_over.then(|| Gear::Grenade(member.grenades.remove(0)))
            }
        }
    }
}
