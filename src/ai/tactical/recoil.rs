//! Being thrown by one's own bursts: as a hazard, and as a way to travel.

use super::exchange::weight;
use super::weights::*;
use super::{Choice, Objective, Planner};
use crate::battle::{Attack, Mode, Order, Stop};
use crate::grid::{Offset, Square};
use crate::level::Carried;

impl Planner<'_> {
    /// What a burst's push does for the shooter: some ground gained or lost, a drift to stop, or its life.
    pub fn recoil_worth(&self, objective: &Objective, attack: &Attack, towards: Square) -> f32 {
        let view = self.view;
        let me = self.me;
        let push = view.recoil(attack, me, towards);
        if push == Offset::ZERO {
            return 0.0;
        }
        let slide = view.board().slide(me.at(), push);
        let gain = |from, to| objective.worth(view.map(), to) - objective.worth(view.map(), from);
        match slide.stop {
            Some(Stop::Void) => f32::NEG_INFINITY,
            Some(_) => gain(me.at(), slide.to),
            None => {
                let next_round =
                    view.board()
                        .slide_among(slide.to, me.drift.per_round + push, |_| false);
                if next_round.stop == Some(Stop::Void) {
                    // A wound can take away the action that it would need to dig in.
                    return -DOOMED_DRIFT_FACTOR * me.health.hp as f32 * weight(me);
                }
                gain(me.at(), slide.to) + NEXT_DRIFT_SHARE * gain(slide.to, next_round.to).max(0.0)
                    - ADRIFT
            }
        }
    }

    /// Bursts fired at nobody, for the push alone.
    pub fn travel(&mut self, objective: &Objective, choice: &mut Choice) {
        let view = self.view;
        let me = self.me;
        if !objective.urgent || !view.board().is_weightless(me.at()) {
            return;
        }
        for place in 0..self.tables.techniques(me.id()).len() {
            let technique = &self.tables.techniques(me.id())[place];
            if technique.attack.mode != Mode::Suppression {
                continue;
            }
            let rounds = technique
                .attack
                .rounds
                .min(view.magazine(&technique.carried).loaded);
            let attack = Attack {
                rounds,
                ..technique.attack
            };
            for step in Offset::COMPASS
                .into_iter()
                .filter(|&step| view.map().contains(me.at() + step))
            {
                let worth = self.recoil_worth(objective, &attack, me.at() + step)
                    - ROUND * rounds as f32
                    + self.jitter(DEED_JITTER);
                if worth > choice.worth
                    && let Some(order) = self.fire_harmlessly(&attack, step)
                {
                    choice.consider(worth, order);
                }
            }
        }
    }

    /// Any square in one direction gives the same push, so this looks for one that is clear of friends.
    fn fire_harmlessly(&self, attack: &Attack, step: Offset) -> Option<Order> {
        const FARTHEST_TRIED: i32 = 4;
        let view = self.view;
        let me = self.me;
        (1..=FARTHEST_TRIED)
            .map(|squares| me.at() + step * squares)
            .filter(|&at| {
                view.caught_by_suppression(me, at)
                    .iter()
                    .all(|other| other.side() != me.side())
            })
            .map(|at| Order::Suppress {
                weapon: attack.arm,
                at,
                boots: false,
                defensive: false,
            })
            .find(|&order| view.check(order).is_ok())
    }

    /// `None` to ride a drift that is safe and leads the right way.
    pub fn stop_drifting(&self, objective: &Objective) -> Option<Order> {
        let view = self.view;
        let me = self.me;
        let next = view.board().slide(me.at(), me.drift.per_round);
        let last = if next.stop.is_none() {
            view.board().slide(next.to, me.drift.per_round)
        } else {
            next
        };
        let gain = objective.worth(view.map(), next.to) - objective.worth(view.map(), me.at());
        // Riding gives up the walks of this round's remaining actions.
        let later_actions = (me.initiative.score - 1) / view.action_cost(me);
        let on_foot = objective.worth_of_walk(view.walking_budget(me)) * later_actions as f32;
        if gain > on_foot && last.stop != Some(Stop::Void) {
            return None;
        }
        Some(if me.boots.uses > 0 {
            Order::Boots
        } else {
            Order::DigIn
        })
    }

    /// What it costs to stand where a foe's grenade could throw the decider off the deck.
    pub fn fear_of_the_brink(&self) -> f32 {
        let view = self.view;
        let is_threat = |carried: &Carried| {
            let grenade = view.level().arm(carried.arm).grenade();
            grenade.is_some_and(|grenade| grenade.push_at(1) >= BRINK_SQUARES)
                && view.magazine(carried).loaded > 0
        };
        let is_threatened = self
            .foes
            .iter()
            .any(|foe| view.combatant(foe.fighter).carried.iter().any(is_threat));
        if is_threatened { VERTIGO } else { 0.0 }
    }
}
