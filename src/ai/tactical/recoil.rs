//! Being thrown by one's own bursts: as a hazard, and as a way to travel.

use super::ballot::Ballot;
use super::chains::MeanDice;
use super::clock::{actions_a_round, actions_this_round};
use super::objective::Objective;
use super::planner::Planner;
use super::weights::*;
use crate::ai::routes::Routes;
use crate::battle::{Attack, Fighter, Mode, Order, Pace, Stop};
use crate::grid::{Offset, Square};

/// A drift is followed for this many rounds.
const ROUNDS_AHEAD: usize = 3;

impl Planner<'_> {
    /// What a burst's push does for the shooter: ground gained or lost, a drift to ride or stop, or its life.
    /// With no `objective`, one place is as good as another.
    pub fn recoil_worth(
        &self,
        objective: Option<&Objective>,
        attack: &Attack,
        shooter: &Fighter,
        towards: Square,
    ) -> f32 {
        let view = self.view;
        let push = view.recoil(attack, shooter, towards);
        if push == Offset::ZERO {
            return 0.0;
        }
        let from = shooter.at();
        let is_taken = |square| square != self.me.at() && view.occupant(square).is_some();
        let slide = view.board().slide_among(from, push, is_taken);
        let drift = match slide.stop {
            Some(Stop::Void) => return f32::NEG_INFINITY,
            Some(_) => Offset::ZERO,
            None => shooter.drift.per_round + push,
        };
        let worth = |square| objective.map_or(0.0, |objective| objective.worth(view.map(), square));
        let mut ground = worth(slide.to) - worth(from);
        if slide.stop == Some(Stop::Obstacle) && view.rules().collisions {
            ground += self.crash_worth(attack, shooter, push);
        }
        ground + self.drift_worth(objective, slide.to, drift)
            - self.drift_worth(objective, from, shooter.drift.per_round)
    }

    /// What it is worth to end this action with a drift: the best of stopping it at once, or after some rounds.
    pub fn drift_worth(&self, objective: Option<&Objective>, from: Square, drift: Offset) -> f32 {
        if drift == Offset::ZERO {
            return 0.0;
        }
        let view = self.view;
        let me = self.me;
        let map = view.map();
        // Someone adrift cannot walk, and it takes a move to dig in.
        let pull = objective.map_or(CALM_PULL / view.rules().step_cost as f32, |objective| {
            objective.pull
        });
        let walk = ADRIFT + WALK_LOST_SHARE * pull * view.budget_at_speed(self.speed) as f32;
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
                // A wound can take away the action that it would need to dig in.
                let life = me.health.hp as f32 * self.stakes.weight(me);
                return if round == 0 {
                    best.min(-DOOMED_DRIFT_FACTOR * life).max(-DECISIVE)
                } else {
                    best
                };
            }
            let Some(objective) = objective else {
                return -walk;
            };
            at = slide.to;
            // A prize counts for less when it is rounds away.
            let prize = objective.prize(at).min(self.stakes.win)
                - objective.prize(from).min(self.stakes.win);
            let gain =
                objective.gain(map, at) - objective.gain(map, from) + LATER_PRIZE_SHARE * prize;
            let digging_in = f32::from(slide.stop.is_none());
            best = best.max(DRIFT_SHARE * gain - (walks_lost + digging_in) * walk);
            if slide.stop.is_some() {
                break;
            }
            walks_lost += actions_a_round(view, me);
        }
        best
    }

    /// Each burst that could be fired at nobody, for the push alone, with the direction to fire it in.
    fn bursts_for_travel(&self, from: Square) -> impl Iterator<Item = (Attack, Offset)> {
        let is_loose = self.view.board().is_weightless(from);
        let guns = self
            .techniques()
            .filter(move |gun| is_loose && gun.mode() == Mode::Suppression);
        guns.flat_map(move |gun| {
            let attack = Attack {
                rounds: gun.rounds(self.magazines),
                ..gun.attack
            };
            Offset::COMPASS
                .into_iter()
                .filter(move |&step| self.view.map().in_sight(from, from + step))
                .map(move |step| (attack, step))
        })
    }

    fn burst_worth(
        &self,
        objective: &Objective,
        shooter: &Fighter,
        attack: &Attack,
        step: Offset,
    ) -> f32 {
        let towards = shooter.at() + step;
        self.recoil_worth(Some(objective), attack, shooter, towards) - ROUND * attack.rounds as f32
    }

    /// The most that a burst for travel is worth, after a move at this pace.
    #[inline(never)]
    pub fn travel_worth(&self, objective: &Objective, from: Square, pace: Pace) -> f32 {
        let map = self.view.map();
        let mut shooter = self.me.placed(from);
        shooter.posture.pace = pace;
        let leads_on = |step: Offset| {
            let next = from + -step;
            map.at(next).is_walkable() && objective.gain(map, next) > objective.gain(map, from)
        };
        self.bursts_for_travel(from)
            .filter(|&(_, step)| leads_on(step))
            .map(|(attack, step)| self.burst_worth(objective, &shooter, &attack, step))
            .fold(0.0, f32::max)
    }

    pub fn weigh_travel(&self, objective: &Objective, ballot: &mut Ballot) {
        for (attack, step) in self.bursts_for_travel(self.me.at()) {
            let worth = self.burst_worth(objective, self.me, &attack, step);
            if worth > 0.0
                && ballot.could_use(worth + DEED_JITTER)
                && let Some(order) = self.fire_harmlessly(&attack, step)
            {
                ballot.consider_roughly(worth, DEED_JITTER, order);
            }
        }
    }

    /// Any square in one direction gives the same push, so this looks for one that is clear of friends.
    fn fire_harmlessly(&self, attack: &Attack, step: Offset) -> Option<Order> {
        const FARTHEST_TRIED: i32 = 4;
        let view = self.view;
        let is_harmless = |&at: &Square| {
            let caught = view.caught_by_suppression(self.me, at);
            !caught.iter().any(|other| self.stakes.is_cherished(other))
        };
        (1..=FARTHEST_TRIED)
            .map(|squares| self.me.at() + step * squares)
            .filter(is_harmless)
            .map(|at| Order::suppress(attack.arm, at))
            .find(|&order| view.check(order).is_ok())
    }

    /// `None` to ride the drift.
    pub fn stop_drifting(&self, routes: &mut Routes) -> Option<Order> {
        let me = self.me;
        let temper = self.temper(self.prospects_against_nearest());
        let objective = self.objective(self.best_site(routes), temper, routes);
        let mut riding = self.drift_worth(Some(&objective), me.at(), me.drift.per_round);
        if self.view.rules().collisions {
            riding += self.push_worth(self.view.drift_push(me.id().into()), MeanDice::default());
        }
        let has_boots = me.boots.uses > 0;
        // Boots leave the move free, where digging in is the move.
        let budget = self.view.budget_at_speed(self.speed) as f32;
        let stopping = f32::from(has_boots) * (objective.pull * budget - BOOTS).max(0.0);
        let order = if has_boots {
            Order::Boots
        } else {
            Order::DigIn
        };
        (riding <= stopping).then_some(order)
    }

    /// What it costs to stand where a foe's grenade or gunfire could throw the decider off the deck.
    pub fn fear_of_the_brink(&self) -> f32 {
        let view = self.view;
        let could_throw_me = |foe: &Fighter| {
            self.tables
                .kit(foe.id())
                .explosives
                .iter()
                .any(|explosive| {
                    let grenade = view.level().arm(explosive.carried.arm).grenade();
                    grenade.is_some_and(|grenade| grenade.push_at(1) >= BRINK_SQUARES)
                        && view.magazine(&explosive.carried).loaded > 0
                })
        };
        let mut foes = self.foes.iter().filter(|_| self.tables.has_void);
        if foes.any(|foe| view.rules().impact_push || could_throw_me(foe.fighter)) {
            VERTIGO
        } else {
            0.0
        }
    }
}
