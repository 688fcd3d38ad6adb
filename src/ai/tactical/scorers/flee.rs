//! Plays the `Flee` behaviour. The combatant attacks nobody and heads for its side's exit or, if
//! there is none, away from enemies and out of their sight.

use crate::ai::obstacles;
use crate::ai::routes::{NO_WAY, Routes};
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::{SEEN_SQUARES, SQUARE_JITTER};
use crate::battle::checks;
use crate::battle::queries::{goals, movement};
use crate::battle::{CombatantState, Order};
use crate::grid::Square;
use crate::level::Goal;

/// Chooses the orders of a combatant that is running away.
pub struct FleeScorer<'a> {
    situation: &'a Situation<'a>,
}

impl<'a> FleeScorer<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self { situation }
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
        let way_out = exits.find_map(|exit| {
            let field = routes.field_to(exit.goal.area()?, situation.max_step());
            (field[view.map().index(me.at())] != NO_WAY).then(|| field.clone())
        });
        if let Some(order) = way_out
            .as_ref()
            .and_then(|field| obstacles::door_to_open(view, me, field))
        {
            return order;
        }
        let safety = |square| match &way_out {
            Some(field) => -f32::from(field[view.map().index(square)]),
            None => self.safety(square),
        };
        if situation.speed > 0 && (way_out.is_some() || !situation.enemies.is_empty()) {
            choices.restart(safety(me.at()) + SQUARE_JITTER);
            for end in movement::moves(view) {
                choices.consider_with_jitter(safety(end.to), SQUARE_JITTER, Order::walk(end.to));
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
