//! The behaviour `Flee`: it attacks nobody, and makes for its side's way out, or else away and out of sight.

use super::ballot::Ballot;
use super::planner::Planner;
use super::weights::*;

use crate::ai::obstacles;
use crate::ai::routes::{NO_WAY, Routes};
use crate::battle::{Fighter, Order};
use crate::grid::Square;
use crate::level::Goal;

impl Planner<'_> {
    pub fn flee(&self, routes: &mut Routes, ballot: &mut Ballot) -> Order {
        let view = self.view;
        let is_legal = |order: &Order| view.check(*order).is_ok();
        if let Some(order) = [Order::DigIn, Order::StandUp].into_iter().find(is_legal) {
            return order;
        }
        let mut exits = view.open_goals().filter(|open| {
            open.side == self.me.side() && matches!(open.goal, Goal::Reach(_) | Goal::Escape { .. })
        });
        let way_out = exits.find_map(|exit| {
            let field = routes.way_to(exit.goal.area()?, self.stride());
            (field[view.map().index(self.me.at())] != NO_WAY).then(|| field.clone())
        });
        if let Some(order) = way_out
            .as_ref()
            .and_then(|field| obstacles::door_to_open(view, self.me, field))
        {
            return order;
        }
        let safety = |square| match &way_out {
            Some(field) => -f32::from(field[view.map().index(square)]),
            None => self.safety(square),
        };
        if self.speed > 0 && (way_out.is_some() || !self.enemies.is_empty()) {
            ballot.restart(safety(self.me.at()) + SQUARE_JITTER);
            for end in view.moves() {
                ballot.consider_roughly(safety(end.to), SQUARE_JITTER, Order::Move { to: end.to });
            }
        }
        let cower =
            Some(Order::TotalDefence).filter(|order| !self.enemies.is_empty() && is_legal(order));
        match ballot.best.order {
            Order::End => cower.unwrap_or(Order::End),
            walk => walk,
        }
    }

    fn safety(&self, square: Square) -> f32 {
        let nearest = self
            .enemies
            .iter()
            .map(|enemy| enemy.at().distance(square))
            .min();
        let sees = |foe: &&Fighter| self.view.map().in_sight(foe.at(), square);
        let watchers = self.foes.iter().map(|foe| foe.fighter).filter(sees).count();
        nearest.unwrap_or(0) as f32 - SEEN_SQUARES * watchers as f32
    }
}
