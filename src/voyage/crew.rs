//! Describes one crew member, with its wounds, experience and promotions.

use serde::{Deserialize, Serialize};

use super::{Injury, Voyage};
use crate::level::display_name;
use crate::level::squad::{ARMOURY, Gear, Member, PRICES};
use crate::rules::Roller;

/// Each promotion in turn needs this much total experience.
const RANKS: [i32; 4] = [4, 10, 17, 25];
const MOST_PERKS: usize = 3;
const SKILL_GAINED: i32 = 2;
const HIT_POINTS_GAINED: i32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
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
    pub fn name(&self) -> String {
        match self {
            Self::Skill => format!("+{SKILL_GAINED} skill"),
            Self::Toughness => format!("+{HIT_POINTS_GAINED} hit points"),
            Self::Perk(id) => display_name(id),
        }
    }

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

impl Hand {
    pub fn full_hp(&self) -> i32 {
        self.member.profile().hp
    }

    /// Adds wounds, or heals them if `hp` is negative. Nobody is left with less than a third of their hit points.
    pub fn wound(&mut self, hp: i32) {
        self.wounds = (self.wounds + hp).clamp(0, self.full_hp() * 2 / 3);
    }

    /// Returns the squad member with its wounds subtracted. Injuries are applied to the battle's
    /// level instead, since a squad cannot express them.
    pub fn as_it_is(&self) -> Member {
        Member {
            toughness: self.member.toughness - self.wounds,
            ..self.member.clone()
        }
    }

    pub fn points(&self) -> i32 {
        PRICES.of_member(&self.as_it_is())
    }

    /// Returns the hit points that the crew member would start a battle with, if it were not resting.
    pub fn hp(&self) -> i32 {
        let mut profile = self.as_it_is().profile();
        self.injuries
            .iter()
            .for_each(|injury| injury.apply(&mut profile));
        profile.hp
    }

    /// Returns the total experience that the next promotion needs.
    pub fn next_rank(&self) -> Option<i32> {
        RANKS.get(self.promotions).copied()
    }

    pub fn is_due_promotion(&self) -> bool {
        self.next_rank().is_some_and(|rank| self.experience >= rank)
    }

    pub fn can_learn(&self, perk: &str) -> bool {
        self.member.perks.len() < MOST_PERKS && !self.member.perks.iter().any(|own| own == perk)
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

impl Voyage {
    /// Adds a crew member. In a two-player voyage, it goes to the player who has fewer.
    pub(super) fn sign_on(&mut self, member: Member) {
        let seconds = self.crew.iter().filter(|hand| hand.is_seconds).count();
        self.crew.push(Hand {
            member,
            wounds: 0,
            injuries: Vec::new(),
            experience: 0,
            promotions: 0,
            kills: 0,
            is_seconds: self.is_for_two && 2 * seconds < self.crew.len(),
            is_resting: false,
        });
    }

    /// Lists the promotions that a crew member may choose from now. The list stays the same until it has chosen.
    pub fn promotions(&self, hand: usize) -> Vec<Promotion> {
        const CHOICES: usize = 3;
        let Some(hand) = self.crew.get(hand).filter(|hand| hand.is_due_promotion()) else {
            return Vec::new();
        };
        let own: u64 = hand.member.name.bytes().map(u64::from).sum();
        let mut dice = Roller::new(self.seed ^ (own << 8) ^ hand.promotions as u64);

        let perks = ARMOURY
            .perks
            .iter()
            .filter(|perk| hand.can_learn(&perk.id) && perk.suits(&hand.member));
        let mut choices: Vec<_> = dice
            .shuffled(perks)
            .into_iter()
            .map(|perk| Promotion::Perk(perk.id.clone()))
            .collect();
        choices.truncate(CHOICES - 1);
        let can_train = hand.member.skill + SKILL_GAINED <= Member::MOST_SKILL;
        choices.extend(
            dice.shuffled(
                can_train
                    .then_some(Promotion::Skill)
                    .into_iter()
                    .chain([Promotion::Toughness]),
            ),
        );
        choices.truncate(CHOICES);
        choices
    }

    pub fn promote(&mut self, hand: usize, promotion: &Promotion) {
        if self.is_in_port() && self.promotions(hand).contains(promotion) {
            promotion.apply(&mut self.crew[hand].member);
            self.crew[hand].promotions += 1;
        }
    }

    /// Yields the crew members who will board the next ship.
    pub fn party(&self) -> impl Iterator<Item = &Hand> {
        self.crew.iter().filter(|hand| !hand.is_resting)
    }

    pub fn party_points(&self) -> i32 {
        self.party().map(Hand::points).sum()
    }
}
