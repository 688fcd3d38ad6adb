//! Treats the recoil of the decider's bursts both as a hazard and as a way to travel.

use crate::ai::routes::Routes;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::clock::{actions_a_round, actions_this_round};
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::goals::objective::{Objective, ObjectiveFinder};
use crate::ai::tactical::goals::risk_tolerance::RiskTolerance;
use crate::ai::tactical::goals::sites::SiteFinder;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::*;
use crate::battle::checks;
use crate::battle::queries::{attacks, momentum, movement};
use crate::battle::{Attack, CombatantState, Mode, Order, Pace, Stop};
use crate::grid::{Offset, Square};

/// A drift is projected this many rounds ahead.
const ROUNDS_AHEAD: usize = 3;

/// Scores the recoil of the decider's own bursts, and the drift that follows.
pub struct RecoilScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    chains: ChainEstimator<'a>,
}

impl<'a> RecoilScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            chains: ChainEstimator::new(estimator.situation),
        }
    }

    /// Scores what a burst's recoil does to the shooter, which may gain or lose ground, start or
    /// stop drifting, or be killed. With no `objective`, all squares are equally good.
    pub fn recoil_score(
        &self,
        objective: Option<&Objective>,
        attack: &Attack,
        shooter: &CombatantState,
        towards: Square,
    ) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let push = momentum::recoil(view, attack, shooter, towards);
        if push == Offset::ZERO {
            return 0.0;
        }
        let from = shooter.at();
        let is_taken = |square| square != me.at() && view.occupant(square).is_some();
        let slide = view.board().slide_among(from, push, is_taken);
        let drift = match slide.stop {
            Some(Stop::Void) => return f32::NEG_INFINITY,
            Some(_) => Offset::ZERO,
            None => shooter.drift.per_round + push,
        };
        let score = |square| objective.map_or(0.0, |objective| objective.score(view.map(), square));
        let mut ground = score(slide.to) - score(from)
            + self.situation.rule_scores.of_own_flight(from, slide.to);
        if slide.stop == Some(Stop::Obstacle) && view.rules().collisions {
            ground += self.chains.recoil_collision_score(attack, shooter, push);
        }
        ground + self.drift_score(objective, slide.to, drift)
            - self.drift_score(objective, from, shooter.drift.per_round)
    }

    /// Scores ending this action with a drift. The decider is assumed to stop at the best time,
    /// either at once or after some rounds.
    pub fn drift_score(&self, objective: Option<&Objective>, from: Square, drift: Offset) -> f32 {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        if drift == Offset::ZERO {
            return 0.0;
        }
        let map = view.map();
        // A drifting combatant cannot walk, and digging in takes a move.
        let progress_weight = objective.map_or(
            DEFAULT_PROGRESS_WEIGHT / view.rules().step_cost as f32,
            |objective| objective.progress_weight,
        );
        let walk = DRIFT_MOVE_COST
            + WALK_LOST_SHARE
                * progress_weight
                * movement::budget_at_speed(view, situation.speed) as f32;
        let mut walks_lost = (actions_this_round(view, me) - 1) as f32;
        let mut best = if walks_lost > 0.0 {
            -walk
        } else {
            f32::NEG_INFINITY
        };
        let mut at = from;
        for round in 0..ROUNDS_AHEAD {
            let slide = view.board().slide_among(at, drift, |_| false);
            if slide.stop == Some(Stop::Void) {
                // A wound can take away the action that the decider would need to dig in.
                let life = me.health.hp as f32 * situation.values.weight(me);
                return if round == 0 {
                    best.min(-FATAL_DRIFT_FACTOR * life).max(-DECISIVE)
                } else {
                    best
                };
            }
            let harm = situation.rule_scores.of_own_flight(at, slide.to);
            if harm < 0.0 {
                return if round == 0 {
                    best.max(harm - walk).min(harm / 2.0)
                } else {
                    best
                };
            }
            let Some(objective) = objective else {
                return -walk;
            };
            at = slide.to;
            // An arrival bonus counts for less when it is several rounds away.
            let arrival_bonus = objective.arrival_bonus(at).min(situation.values.win)
                - objective.arrival_bonus(from).min(situation.values.win);
            let gain = objective.gain(map, at) - objective.gain(map, from)
                + LATER_BONUS_SHARE * arrival_bonus;
            let digging_in = f32::from(slide.stop.is_none());
            best = best.max(DRIFT_SHARE * gain - (walks_lost + digging_in) * walk);
            if slide.stop.is_some() {
                break;
            }
            walks_lost += actions_a_round(view, me);
        }
        best
    }

    /// Lists each burst that could be fired at nobody, just for its recoil, with the direction to
    /// fire it in.
    fn bursts_for_travel(&self, from: Square) -> impl Iterator<Item = (Attack, Offset)> {
        let view = self.situation.view;
        let is_loose = view.board().is_weightless(from);
        let guns = self
            .situation
            .usable_attacks()
            .filter(move |gun| is_loose && gun.mode() == Mode::Suppression);
        guns.flat_map(move |gun| {
            let attack = Attack {
                rounds: gun.rounds(self.situation.magazines),
                ..gun.attack
            };
            Offset::COMPASS
                .into_iter()
                .filter(move |&step| view.map().in_sight(from, from + step))
                .map(move |step| (attack, step))
        })
    }

    fn burst_score(
        &self,
        objective: &Objective,
        shooter: &CombatantState,
        attack: &Attack,
        step: Offset,
    ) -> f32 {
        let towards = shooter.at() + step;
        self.recoil_score(Some(objective), attack, shooter, towards)
            - ROUND_COST * attack.rounds as f32
    }

    /// Returns the best score of a burst that is fired to travel, after a move at this pace.
    #[inline(never)]
    pub fn travel_score(&self, objective: &Objective, from: Square, pace: Pace) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let map = view.map();
        let mut shooter = me.placed(from);
        shooter.posture.pace = pace;
        let leads_on = |step: Offset| {
            let next = from + -step;
            map.at(next).is_walkable() && objective.gain(map, next) > objective.gain(map, from)
        };
        self.bursts_for_travel(from)
            .filter(|&(_, step)| leads_on(step))
            .map(|(attack, step)| self.burst_score(objective, &shooter, &attack, step))
            .fold(0.0, f32::max)
    }

    pub fn score_travel(&self, objective: &Objective, choices: &mut BestChoice) {
        let me = self.situation.me;
        for (attack, step) in self.bursts_for_travel(me.at()) {
            let score = self.burst_score(objective, me, &attack, step);
            if score > 0.0
                && choices.could_use(score + DEED_JITTER)
                && let Some(order) = self.fire_harmlessly(&attack, step)
            {
                choices.consider_with_jitter(score, DEED_JITTER, order);
            }
        }
    }

    /// Every square in one direction gives the same recoil, so this looks for one where the burst
    /// endangers no friend.
    fn fire_harmlessly(&self, attack: &Attack, step: Offset) -> Option<Order> {
        let Situation { view, me, .. } = *self.situation;
        const FARTHEST_TRIED: i32 = 4;
        let is_harmless = |&at: &Square| {
            let caught = attacks::caught_by_suppression(view, me, at);
            !caught
                .iter()
                .any(|other| self.situation.values.wants_unharmed(other))
        };
        (1..=FARTHEST_TRIED)
            .map(|squares| me.at() + step * squares)
            .filter(is_harmless)
            .map(|at| Order::suppress(attack.weapon, at))
            .find(|&order| checks::check(view, order).is_ok())
    }

    /// Returns the order that stops the decider's drift, or `None` if it is better to keep
    /// drifting.
    pub fn stop_drifting(&self, routes: &mut Routes) -> Option<Order> {
        let Situation { view, me, .. } = *self.situation;
        let tolerance =
            RiskTolerance::new(self.situation, self.estimator.potential_against_nearest());
        let objective = ObjectiveFinder::new(self.estimator).objective(
            SiteFinder::new(self.estimator).best_site(routes),
            tolerance,
            routes,
        );
        let mut riding = self.drift_score(Some(&objective), me.at(), me.drift.per_round);
        if view.rules().collisions {
            riding += self.chains.push_score(
                momentum::drift_push(view, me.id().into()),
                MeanDice::default(),
            );
        }
        let has_boots = me.boots.uses > 0;
        // Using boots leaves the move free, whereas digging in uses it up.
        let budget = movement::budget_at_speed(view, self.situation.speed) as f32;
        let stopping =
            f32::from(has_boots) * (objective.progress_weight * budget - BOOTS_COST).max(0.0);
        let order = if has_boots {
            Order::Boots
        } else {
            Order::DigIn
        };
        (riding <= stopping).then_some(order)
    }
}
