//! Plays the `Flee` behaviour. The combatant attacks nobody and heads for its side's exit or, if
//! there is none, away from enemies and out of their sight.

use super::paths::PathScorer;
use crate::ai::obstacles;
use crate::ai::routes::Routes;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::goals::objective::ObjectiveFinder;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::{SEEN_SQUARES, SQUARE_JITTER};
use crate::battle::checks;
use crate::battle::queries::{goals, movement};
use crate::battle::{CombatantState, Order, Waypoints};
use crate::grid::{Area, Square};
use crate::level::Goal;

/// Chooses the orders of a combatant that is running away.
pub struct FleeScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> FleeScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    pub fn best_order(&self, routes: &mut Routes, choices: &mut BestChoice) -> Order {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let is_legal = |order: &Order| checks::check(view, *order).is_ok();
        if let Some(order) = [Order::DigIn, Order::StandUp].into_iter().find(is_legal) {
            return order;
        }
        let mut exits = goals::open(view).filter(|open| {
            open.side == me.side() && matches!(open.goal, Goal::Reach(_) | Goal::Escape { .. })
        });
        let exit = exits.find_map(|exit| {
            exit.goal
                .area()
                .filter(|&area| routes.cost(me.at(), area, situation.max_step()).is_some())
        });
        let way = ObjectiveFinder::new(self.estimator)
            .plain_objective(exit.unwrap_or(Area::around(me.at(), 0)), routes);
        if let Some(order) = obstacles::door_to_open(view, me, &way.field) {
            return order;
        }
        let safety = |square| match exit {
            Some(_) => way.gain(view.map(), square),
            None => self.safety(square),
        };
        if situation.speed > 0
            && me.can_walk().is_ok()
            && (exit.is_some() || !situation.enemies.is_empty())
        {
            choices.restart(safety(me.at()) + SQUARE_JITTER);
            let paths = PathScorer::is_needed(self.estimator)
                .then(|| PathScorer::new(self.estimator, &way));
            for end in movement::moves(view) {
                let walk = match &paths {
                    _ if !choices.could_use(safety(end.to) + SQUARE_JITTER) => None,
                    Some(paths) => paths
                        .safe_walk(end.to)
                        .or_else(|| paths.walk(end.to, Waypoints::NONE)),
                    None => Some((Order::walk(end.to), 0.0)),
                };
                if let Some((order, cost)) = walk {
                    choices.consider_with_jitter(safety(end.to) - cost, SQUARE_JITTER, order);
                }
            }
        }
        let defend = Some(Order::TotalDefence)
            .filter(|order| !situation.enemies.is_empty() && is_legal(order));
        match choices.best.order {
            Order::End => defend.unwrap_or(Order::End),
            walk => walk,
        }
    }

    fn safety(&self, square: Square) -> f32 {
        let view = self.situation.view;
        let nearest = self
            .situation
            .enemies
            .iter()
            .map(|enemy| enemy.at().distance(square))
            .min();
        let sees = |foe: &&CombatantState| view.map().in_sight(foe.at(), square);
        let watchers = self
            .situation
            .foes
            .iter()
            .map(|foe| foe.combatant)
            .filter(sees)
            .count();
        nearest.unwrap_or(0) as f32 - SEEN_SQUARES * watchers as f32
    }
}
