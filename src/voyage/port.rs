//! Implements what the player can do between battles. An action that is not allowed at the moment does nothing.

use super::{Market, Stage, Voyage};
use crate::level::squad::{ARMOURY, Member};

const HIT_POINTS_FOR_A_SCRAP: i32 = 2;
const GEAR_FOR_SALE: usize = 3;

impl Voyage {
    pub fn is_in_port(&self) -> bool {
        self.stage == Stage::Port
    }

    pub(super) fn restock(&mut self) {
        let mut gear = self.dice.shuffled(ARMOURY.gear());
        gear.truncate(GEAR_FOR_SALE);
        let role = self.dice.pick(&ARMOURY.roles);
        self.market = Market {
            gear,
            recruit: Some(self.random_recruit(&role.id)),
        };
    }

    /// Makes a new squad member with an unused name, a random weapon and basic armour.
    pub(super) fn random_recruit(&mut self, role: &str) -> Member {
        let mut taken = self.names();
        taken.extend(
            self.market
                .recruit
                .iter()
                .map(|recruit| recruit.name.clone()),
        );
        let taken: Vec<_> = taken.iter().map(String::as_str).collect();
        let name = ARMOURY.fresh_name(&mut self.dice, &taken);
        Member {
            armour: ARMOURY.armour.first().cloned(),
            ..Member::plain(&name, role, self.dice.pick(&ARMOURY.weapons).as_str())
        }
    }

    pub fn can_pay(&self, scrap: i32) -> bool {
        self.is_in_port() && self.scrap >= scrap
    }

    fn pay(&mut self, scrap: i32) -> bool {
        let is_paid = self.can_pay(scrap);
        self.scrap -= if is_paid { scrap } else { 0 };
        is_paid
    }

    pub fn cost_to_patch(&self, hand: usize) -> i32 {
        (self.crew[hand].wounds + HIT_POINTS_FOR_A_SCRAP - 1) / HIT_POINTS_FOR_A_SCRAP
    }

    pub fn patch_up(&mut self, hand: usize) {
        if self.pay(self.cost_to_patch(hand)) {
            self.crew[hand].wounds = 0;
        }
    }

    /// Curing one injury costs this much scrap.
    pub const SURGERY: i32 = 45;

    /// Cures a crew member's oldest injury.
    pub fn cure_injury(&mut self, hand: usize) {
        if !self.crew[hand].injuries.is_empty() && self.pay(Self::SURGERY) {
            self.crew[hand].injuries.remove(0);
        }
    }

    pub fn buy(&mut self, place: usize) {
        if self.pay(Market::price(&self.market.gear[place])) {
            self.hold.push(self.market.gear.remove(place));
        }
    }

    pub fn sell(&mut self, place: usize) {
        if self.is_in_port() {
            self.scrap += Market::offer(&self.hold.remove(place));
        }
    }

    pub fn has_room_in_crew(&self) -> bool {
        self.crew.len() < Self::MAX_CREW
    }

    pub fn hire(&mut self) {
        if let Some(recruit) = self.market.recruit.clone()
            && self.has_room_in_crew()
            && self.pay(Market::wage(&recruit))
        {
            self.market.recruit = None;
            self.add_to_crew(recruit);
        }
    }

    /// Gives a crew member the gear at index `place` of the hold.
    pub fn equip(&mut self, hand: usize, place: usize) {
        if self.is_in_port() {
            let spare = self.crew[hand].take(self.hold.remove(place));
            self.hold.extend(spare);
        }
    }
}
