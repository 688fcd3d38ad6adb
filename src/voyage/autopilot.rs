//! Has the computer play a whole voyage, so that its difficulty can be measured.

use std::sync::Arc;

use super::{CrewMember, Market, Stage, Voyage};
use crate::ai::Computer;
use crate::battle::{Battle, Effort, Seat};
use crate::lab::play_out;
use crate::level::squad::{Gear, PRICES};
use crate::rules::DiceRoller;

/// The computer boards the strongest enemy whose points are at most this percentage of its own.
const MAX_ENEMY_PERCENT: i32 = 70;

/// Says which computer player fights the crew's battles.
#[derive(Clone, Copy)]
pub struct Autopilot {
    pub seat: Seat,
    pub effort: Effort,
}

impl Autopilot {
    /// Plays a voyage to its end, and returns the number of battles fought.
    pub fn sail(self, voyage: &mut Voyage) -> Result<u32, String> {
        let mut dice = DiceRoller::new(!voyage.seed);
        let mut battles = 0;
        while !voyage.is_over() {
            battles += u32::from(matches!(voyage.stage, Stage::Aboard { .. }));
            self.step(voyage, &mut dice)?;
        }
        Ok(battles)
    }

    /// Advances a voyage to its next stage. An event is answered at random.
    pub fn step(self, voyage: &mut Voyage, dice: &mut DiceRoller) -> Result<(), String> {
        match voyage.stage {
            Stage::Port => {
                upgrade_crew(voyage);
                voyage.board(best_lane(voyage));
            }
            Stage::Aboard { lane, .. } => {
                let level = Arc::new(voyage.level(lane)?);
                let seats = voyage.seats(&level, self.seat);
                let mut battle = Battle::seeded(level, voyage.battle_seed());
                let mut computer = Computer::new(battle.view(), self.effort);
                play_out(&mut battle, &mut computer, &seats, |_| true)
                    .expect("the computer gives only legal orders");
                voyage.debrief(&battle);
            }
            Stage::Event(_) => {
                let choices = voyage.event().map_or(&[][..], |event| &event.choices);
                let open: Vec<_> = (0..choices.len())
                    .filter(|&place| voyage.can_afford(&choices[place]))
                    .collect();
                voyage.choose(*dice.pick(&open));
            }
            Stage::Won | Stage::Lost => {}
        }
        Ok(())
    }
}

fn best_lane(voyage: &Voyage) -> usize {
    let mut lanes: Vec<_> = voyage.open_lanes().collect();
    if voyage.is_at_finale() {
        return lanes[0];
    }
    let points = |lane: usize| voyage.enemy_points(voyage.leg(), lane);
    lanes.sort_by_key(|&lane| points(lane));
    let limit = voyage.party_points() * MAX_ENEMY_PERCENT / 100;
    lanes
        .iter()
        .copied()
        .rfind(|&lane| points(lane) <= limit)
        .unwrap_or(lanes[0])
}

/// Greedily promotes, equips, hires and heals, to make the crew worth as many points as possible.
fn upgrade_crew(voyage: &mut Voyage) {
    for hand in 0..voyage.crew.len() {
        while let Some(best) = voyage.promotions(hand).into_iter().max_by_key(|promotion| {
            let mut member = voyage.crew[hand].member.clone();
            promotion.apply(&mut member);
            PRICES.of_member(&member)
        }) {
            voyage.promote(hand, &best);
        }
    }
    hand_out_gear(voyage);
    voyage.hire();
    for hand in 0..voyage.crew.len() {
        voyage.patch_up(hand);
    }
    for hand in 0..voyage.crew.len() {
        voyage.cure_injury(hand);
    }
    for place in (0..voyage.market.gear.len()).rev() {
        let gear = &voyage.market.gear[place];
        let is_bargain =
            best_recipient(voyage, gear).is_some_and(|(gain, _)| 2 * gain > Market::price(gear));
        if is_bargain {
            voyage.buy(place);
        }
    }
    hand_out_gear(voyage);
}

/// Finds the crew member who would gain the most points from some gear. Returns the gain and that member's index.
fn best_recipient(voyage: &Voyage, gear: &Gear) -> Option<(i32, usize)> {
    let gain = |(place, hand): (usize, &CrewMember)| {
        let mut armed = hand.clone();
        armed.take(gear.clone());
        (armed.points() - hand.points(), place)
    };
    voyage
        .crew
        .iter()
        .enumerate()
        .map(gain)
        .max()
        .filter(|&(gain, _)| gain > 0)
}

/// Gives each piece of gear in the hold to whoever gains most from it, and sells it if nobody gains.
fn hand_out_gear(voyage: &mut Voyage) {
    while let Some(gear) = voyage.hold.first() {
        match best_recipient(voyage, gear) {
            Some((_, hand)) => voyage.equip(hand, 0),
            None => voyage.sell(0),
        }
    }
}
