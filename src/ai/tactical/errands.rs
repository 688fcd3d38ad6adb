//! The goals that are to use or destroy an object.

use super::ballot::Ballot;
use super::planner::Planner;
use super::weights::*;
use crate::ai::routes::Routes;
use crate::battle::Order;
use crate::grid::{Area, Square};
use crate::level::{Goal, ObjectId};

impl Planner<'_> {
    /// The nearest free square from which an object can be worked.
    pub fn place_beside(&self, object: ObjectId, routes: &mut Routes) -> Option<Area> {
        let view = self.view;
        let at = view.object(object)?.at;
        let is_free = |&square: &Square| {
            view.map().at(square).is_walkable()
                && view.map().is_facing(square, at)
                && view.occupant(square).is_none_or(|other| {
                    other.id() == self.me.id() || !view.are_friends(other, self.me)
                })
        };
        let stride = self.stride();
        let places = at
            .neighbours()
            .filter(is_free)
            .map(|square| Area::around(square, 0));
        let walks =
            places.filter_map(|place| Some((routes.cost(self.me.at(), place, stride)?, place)));
        walks.min_by_key(|&(cost, _)| cost).map(|(_, place)| place)
    }

    /// What it is worth to the side's goals, and to the enemy's, that an object is destroyed.
    pub fn destruction_worth(&self, object: ObjectId) -> f32 {
        if !self.kit.has_errands {
            return 0.0;
        }
        let view = self.view;
        let goals = view
            .level()
            .goal_ids()
            .zip(view.level().goals())
            .filter(|&(id, _)| !view.is_met(id));
        let worth = |(_, (side, goal))| match (goal, view.level().are_friends(side, self.me.side()))
        {
            (Goal::Destroy(it), true) | (Goal::Use(it), false) if it == object => {
                ERRAND_SHARE * self.stakes.win
            }
            (Goal::Destroy(it), false) | (Goal::Use(it), true) if it == object => -DECISIVE,
            _ => 0.0,
        };
        goals.map(worth).sum()
    }

    pub fn weigh_errands(&self, ballot: &mut Ballot) {
        let view = self.view;
        for open in view.open_goals() {
            match open.goal {
                Goal::Use(object)
                    if open.side == self.me.side() && view.check(Order::Use { object }).is_ok() =>
                {
                    ballot.consider(DECISIVE, Order::Use { object });
                }
                Goal::Destroy(object)
                    if view.level().are_friends(open.side, self.me.side())
                        && view.object(object).is_some() =>
                {
                    self.weigh_sabotage(object, ballot);
                }
                _ => {}
            }
        }
    }

    /// The best deed, if there is an errand that can be done well enough without moving. The ballot is left as new.
    pub fn errand_to_do_now(&self, routes: &mut Routes, ballot: &mut Ballot) -> Option<Order> {
        self.me.can_do_deed().ok()?;
        ballot.restart(FAIR_SABOTAGE_SHARE * ERRAND_SHARE * self.stakes.win);
        self.weigh_errands(ballot);
        if ballot.best.order != Order::End {
            self.weigh_deeds(routes, ballot);
        }
        let order = ballot.best.order;
        ballot.restart(0.0);
        (order != Order::End).then_some(order)
    }
}
