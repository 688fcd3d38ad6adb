//! Adds members to the crew, promotes them, and lists the boarding party.

use super::Voyage;
use super::crew::{CrewMember, Promotion};
use crate::level::squad::{ARMOURY, Member};
use crate::rules::DiceRoller;

impl Voyage {
    /// Adds a crew member. In a two-player voyage, it goes to the player who has fewer.
    pub(super) fn add_to_crew(&mut self, member: Member) {
        let seconds = self.crew.iter().filter(|hand| hand.is_seconds).count();
        self.crew.push(CrewMember {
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
        let mut dice = DiceRoller::new(self.seed ^ (own << 8) ^ hand.promotions as u64);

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
        let can_train = hand.can_gain_skill();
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
    pub fn party(&self) -> impl Iterator<Item = &CrewMember> {
        self.crew.iter().filter(|hand| !hand.is_resting)
    }

    pub fn party_points(&self) -> i32 {
        self.party().map(CrewMember::points).sum()
    }
}
