//! Being thrown by one's own bursts: as a hazard, and as a way to travel.

use super::arsenal::BRINK;
use super::deeds::ROUND;
use super::exchange::weight;
use super::{Choice, Mind, Objective};
use crate::battle::{Attack, Board, Mode, Order, Stop};
use crate::grid::{Offset, Square};

/// The bother of a drift that has to be stopped.
const ADRIFT: f32 = 1.5;
/// The hit points taken to be at risk on the brink, while a foe has a grenade that pushes.
const VERTIGO: f32 = 20.0;

impl Mind<'_> {
    /// What a burst's push does for the shooter: some ground gained or lost, a drift to stop, or its life.
    pub fn recoil_worth(&self, objective: &Objective, attack: &Attack, towards: Square) -> f32 {
        let (view, me, map) = (self.view, self.me, &self.view.level().map);
        let push = view.arena.recoil(attack, me, towards);
        if push == Offset::ZERO {
            return 0.0;
        }
        let slide = view.slide(me.at(), push);
        let gain = |from, to| objective.worth(map, to) - objective.worth(map, from);
        match slide.stop {
            Some(Stop::Void) => f32::NEG_INFINITY,
            Some(_) => gain(me.at(), slide.to),
            None => {
                let next_round = view.arena.slide(slide.to, me.motion.drift + push, |_| false);
                if next_round.stop == Some(Stop::Void) {
                    // A wound can take away the action that it would need to dig in.
                    return -10.0 * me.vitals.hp as f32 * weight(me);
                }
                gain(me.at(), slide.to) + 0.5 * gain(slide.to, next_round.to).max(0.0) - ADRIFT
            }
        }
    }

    /// Bursts fired at nobody, for the push alone.
    pub fn travel(&mut self, objective: &Objective, choice: &mut Choice) {
        let (view, me, level) = (self.view, self.me, self.view.level());
        if !objective.urgent || !view.arena.is_weightless(me.at()) {
            return;
        }
        let techniques = &self.arsenal.techniques[me.id().index()];
        for technique in techniques.iter().filter(|technique| technique.attack.mode == Mode::Suppression) {
            let rounds = technique.attack.rounds.min(view.magazine(&technique.carried).loaded);
            let attack = Attack { rounds, ..technique.attack };
            for step in Offset::COMPASS.into_iter().filter(|&step| level.map.contains(me.at() + step)) {
                let worth = self.recoil_worth(objective, &attack, me.at() + step) - ROUND * rounds as f32
                    + 0.01 * self.whim.fraction();
                if worth <= choice.worth {
                    continue;
                }
                // Any square that way gives the same push, so look for one clear of friends.
                let spares_friends = |&at: &Square| {
                    let caught = view.in_line_of_fire(me, at, level.rules.suppression_radius);
                    caught.iter().all(|other| other.side() != me.side())
                };
                let order = (1..=4)
                    .map(|squares| me.at() + step * squares)
                    .filter(spares_friends)
                    .map(|at| Order::Suppress { weapon: attack.arm, at, boots: false, defensive: false })
                    .find(|&order| view.check(order).is_ok());
                if let Some(order) = order {
                    choice.consider(worth, order);
                }
            }
        }
    }

    /// `None` to ride a drift that is safe and leads the right way.
    pub fn stop_drifting(&self, objective: &Objective) -> Option<Order> {
        let (view, me, level) = (self.view, self.me, self.view.level());
        let profile = &level.combatant(me.id()).profile;
        let next = view.slide(me.at(), me.motion.drift);
        let gain = objective.worth(&level.map, next.to) - objective.worth(&level.map, me.at());
        // Riding gives up the walks of this round's remaining actions.
        let later_actions = (me.initiative.score - 1) / profile.action_cost;
        let on_foot = objective.worth_of_walk(view.walking_budget(me)) * later_actions as f32;
        let doomed = next.stop == Some(Stop::Void)
            || next.stop.is_none() && view.slide(next.to, me.motion.drift).stop == Some(Stop::Void);
        if gain > on_foot && !doomed {
            return None;
        }
        Some(if me.stance.boots > 0 { Order::Boots } else { Order::DigIn })
    }

    /// What it costs to stand where a foe's grenade could throw the decider off the deck.
    pub fn fear_of_the_brink(&self) -> f32 {
        let (view, level) = (self.view, self.view.level());
        let mut carried = self.foes.iter().flat_map(|foe| &level.combatant(foe.fighter.id()).carried);
        let threatened = carried.any(|carried| {
            level.arm(carried.arm).grenade().is_some_and(|grenade| grenade.push_at(1) >= BRINK)
                && view.magazine(carried).loaded > 0
        });
        if threatened { VERTIGO } else { 0.0 }
    }
}
