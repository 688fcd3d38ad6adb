//! Scores what a walk would set off on its way, and finds the way round.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::goals::objective::Objective;
use crate::ai::tactical::house_rules::places::PlaceScorer;
use crate::ai::tactical::house_rules::tolls::is_fatal;
use crate::ai::tactical::house_rules::weights::MIN_PATH_CAUTION;
use crate::ai::tactical::rule_scores::Timing;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::DECISIVE;
use crate::ai::walks::Walks;
use crate::battle::queries::movement;
use crate::battle::{CombatantState, Order, Waypoints};
use crate::grid::{Reach, Square};

pub struct PathScorer<'a> {
    situation: &'a Situation<'a>,
    places: PlaceScorer<'a>,
    objective: &'a Objective,
    reacts_to_steps: bool,
    /// Whether any walk that has been scored would do harm.
    pub has_met_harm: Cell<bool>,
    /// A search asks about a square several times. This holds the answers of [`Self::is_step_harmful`], by the map's index.
    harmful_steps: RefCell<BTreeMap<usize, bool>>,
}

impl<'a> PathScorer<'a> {
    /// Returns whether the way that the decider walks, or the square that it stops on, could set anything off.
    #[inline]
    pub fn is_needed(estimator: &Estimator) -> bool {
        let situation = estimator.situation;
        let places = PlaceScorer::new(estimator);
        !situation.rule_scores.areas.is_empty()
            || situation.view.level().is_scripted
                && (places.could_react_to_steps() || places.rules_for_staying().next().is_some())
    }

    pub fn new(estimator: &'a Estimator<'a>, objective: &'a Objective) -> Self {
        let places = PlaceScorer::new(estimator);
        Self {
            situation: estimator.situation,
            reacts_to_steps: places.could_react_to_steps(),
            places,
            objective,
            has_met_harm: Cell::new(false),
            harmful_steps: RefCell::default(),
        }
    }

    /// Returns the cost of ending the action as `there`, which is the decider on some square.
    pub fn cost_of_staying(&self, there: &CombatantState) -> f32 {
        let cost = (-self.places.staying(there).score).max(0.0);
        self.has_met_harm.set(self.has_met_harm.get() || cost > 0.0);
        cost
    }

    /// Returns the order for a walk with its cost, or `None` if the walk is impossible or fatal.
    pub fn walk(&self, to: Square, via: Waypoints) -> Option<(Order, f32)> {
        let Situation {
            view, me, speed, ..
        } = *self.situation;
        let (length, path) = movement::route(view, me, via, to, speed)?;
        let (mut harm, mut own_loss, mut tolls) = (0.0, 0.0, 0);
        let end = movement::reachable_at_speed(view, speed, to, length);
        if self.reacts_to_steps {
            let result = self.places.walking(&path, end);
            (harm, own_loss) = ((-result.score).max(0.0), result.own_loss);
        }
        for (&from, &to) in std::iter::once(&me.at())
            .chain(path.iter())
            .zip(path.iter())
        {
            for area in self
                .situation
                .rule_scores
                .entered(from, to)
                .filter(|it| it.score < 0.0)
            {
                harm -= area.score;
                own_loss += area.own_loss;
            }
            tolls += self
                .objective
                .tolls
                .iter()
                .map(|toll| toll.of_step(from, to))
                .sum::<i32>();
        }
        self.has_met_harm.set(self.has_met_harm.get() || harm > 0.0);
        // The objective's field counts tolls as distance, so a walk that pays one must be charged on the same scale.
        let cost = (harm * self.objective.caution.clamp(MIN_PATH_CAUTION, 1.0))
            .max(tolls as f32 * self.objective.progress_weight);
        let staying = self.cost_of_staying(&me.after_walk(end));
        (!is_fatal(self.situation, -harm, own_loss) && staying < DECISIVE)
            .then_some((Order::Move { to, via }, cost + staying))
    }

    fn is_harmful(&self, square: Square) -> bool {
        let me = self.situation.me;
        let mut areas = self.situation.rule_scores.areas.iter();
        areas.any(|it| {
            it.timing == Timing::Entering
                && it.score < 0.0
                && it.area.contains(square)
                && !it.area.contains(me.at())
        }) || self.reacts_to_steps && self.is_step_harmful(square)
    }

    fn is_step_harmful(&self, square: Square) -> bool {
        let mut known = self.harmful_steps.borrow_mut();
        *known
            .entry(self.situation.view.map().index(square))
            .or_insert_with(|| self.places.stepping_on(square, |_| true).score < 0.0)
    }

    fn is_shunned(&self, square: Square) -> bool {
        movement::blocks(self.situation.view, self.situation.me, square) || self.is_harmful(square)
    }

    /// Lists the walks that can be made without harm.
    pub fn safe_walks(&self) -> Walks {
        let Situation {
            view, me, speed, ..
        } = *self.situation;
        let budget = movement::budget_at_speed(view, speed);
        let reach = Reach::new(
            view.map(),
            view.rules().walk_costs(),
            me.at(),
            budget,
            |square| self.is_shunned(square),
        );
        let ends = reach
            .squares()
            .map(|(to, cost)| movement::reachable_at_speed(view, speed, to, cost));
        Walks::new(
            view.map(),
            ends.filter(|&end| self.cost_of_staying(&me.after_walk(end)) == 0.0),
        )
    }

    /// Does the same as [`Self::walk`] for one of the safe walks, with as few waypoints as keep it safe.
    pub fn safe_walk(&self, to: Square) -> Option<(Order, f32)> {
        let Situation {
            view, me, speed, ..
        } = *self.situation;
        let (costs, budget) = (
            view.rules().walk_costs(),
            movement::budget_at_speed(view, speed),
        );
        let (_, path) = view
            .map()
            .walk(costs, me.at(), to, budget, |square| self.is_shunned(square))?;
        let (mut via, mut from, mut rest) = (Waypoints::NONE, me.at(), &path[..]);
        loop {
            let is_safe_leg = |&end: &Square| {
                let leg = view.map().walk(costs, from, end, budget, |square| {
                    movement::blocks(view, me, square)
                });
                leg.is_some_and(|(_, squares)| {
                    squares
                        .iter()
                        .all(|at| path.contains(at) || !self.is_harmful(*at))
                })
            };
            let farthest = rest.iter().rposition(is_safe_leg)?;
            (from, rest) = (rest[farthest], &rest[farthest + 1..]);
            if rest.is_empty() {
                return self.walk(to, via);
            }
            via = via.with(from).ok()?;
        }
    }
}
