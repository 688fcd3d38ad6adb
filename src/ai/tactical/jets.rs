//! Jets: to ram someone, and to get somewhere.

use arrayvec::ArrayVec;

use super::ballot::Ballot;
use super::chains::MeanDice;
use super::planner::Planner;
use super::scales::{Gait, Scales};
use super::weights::*;
use crate::ai::routes::Routes;
use crate::battle::mechanics::collisions::Collided;
use crate::battle::plans::Jet;
use crate::battle::{Mode, Order};
use crate::grid::Offset;

impl Planner<'_> {
    /// Each with what its rounds are worth.
    fn jets(&self, ways: &[Offset]) -> impl Iterator<Item = (Jet, f32)> {
        let guns = self.techniques().filter(|gun| gun.mode() == Mode::Burst);
        guns.flat_map(|gun| {
            let priced = |jet: Jet| {
                let price = gun.round_worth * jet.burst.rounds as f32;
                (jet, price)
            };
            self.view
                .jets(self.me, gun.attack.arm, ways)
                .into_iter()
                .map(priced)
        })
    }

    /// A ram, or a deed whose worth lies in what it sets moving, that is too good to walk away from.
    /// Squares are weighed without chains, so these must be looked for first. The ballot is left as new.
    pub fn chance_to_seize(&self, routes: &mut Routes, ballot: &mut Ballot) -> Option<Order> {
        if self.me.has_moved() || self.foes.is_empty() || self.is_needed_elsewhere(routes) {
            return None;
        }
        self.weigh_deeds(routes, ballot);
        let deed = ballot.best;
        ballot.restart(if self.view.rules().deed_after_ram {
            FAIR_RAM
        } else {
            deed.worth.max(FAIR_RAM)
        });
        self.weigh_rams(ballot);
        let ram = Some(ballot.best.order).filter(|&order| order != Order::End);
        ballot.restart(0.0);
        // A drift must be seen to before the deed, which ends the action.
        let is_great = deed.worth >= GREAT_DEED
            && deed.worth >= GREAT_DEED + self.peril_of(&self.traps(), self.me.at())
            && !self.me.is_drifting()
            && !matches!(deed.order, Order::Reload { .. });
        ram.or(is_great.then_some(deed.order))
    }

    pub fn weigh_rams(&self, ballot: &mut Ballot) {
        let view = self.view;
        if !view.rules().collisions || !view.rules().jets {
            return;
        }
        let is_lined_up = |&direction: &Offset| self.is_lined_up(self.me.at(), direction);
        let ways: ArrayVec<_, 8> = Offset::COMPASS.into_iter().filter(is_lined_up).collect();
        for (jet, price) in self.jets(&ways) {
            let motion = view.motion(&jet.push);
            if motion.and_then(|motion| motion.blocked?.by).is_some() {
                let worth = self.push_worth(jet.push, MeanDice::default()) - price;
                ballot.consider_roughly(worth, DEED_JITTER, jet.order());
            }
        }
    }
}

impl Scales<'_, '_> {
    /// Those that leave a deed to do, on the scale of the walks.
    pub fn weigh_jets(&self, portable: f32, ballot: &mut Ballot) {
        let planner = self.planner;
        let view = planner.view;
        let rules = view.rules();
        for (jet, price) in planner.jets(&Offset::COMPASS) {
            let Some(motion) = view.motion(&jet.push) else {
                continue;
            };
            if view.jet_ends_action(motion.slide.stop) {
                continue;
            }
            let adrift = i32::from(motion.drift != Offset::ZERO);
            let pace = view.jet_pace(&motion);
            let gait = Gait {
                toll: 0.0,
                pace,
                attack: adrift * rules.drifting_attacker,
                defence: pace.defence_modifier(rules) + adrift * rules.drifting_target,
                deed: portable,
            };
            let Some(square) = self.weigh(motion.slide.to, 0, gait, ballot) else {
                continue;
            };
            let drift = planner.drift_worth(Some(&self.objective), motion.slide.to, motion.drift);
            let is_harmful = |collision: Collided| collision.mover_dice + collision.target_dice > 0;
            let crash = if view.collision(&jet.push, &motion).is_some_and(is_harmful) {
                planner.push_worth(jet.push, MeanDice::default())
            } else {
                0.0
            };
            let worth = square.total + drift + crash - price;
            ballot.consider_roughly(worth, SQUARE_JITTER, jet.order());
        }
    }
}
