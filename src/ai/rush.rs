//! The `rush` player closes in and fires.

use rand::RngExt;

use super::abstention::TacticFilter;
use super::routes::{MaxStepCost, Routes};
use super::{obstacles, pursuit, rng};
use crate::battle::checks;
use crate::battle::queries::movement;
use crate::battle::{CombatantState, Order, Pace, Refusal, View};
use crate::grid::Area;
use crate::level::WeaponId;
use crate::rules::range::{self, Bracket, Flight};

pub fn decide(
    view: &View,
    me: &CombatantState,
    routes: &mut Routes,
    tactic_filter: TacticFilter,
    seed: u64,
) -> Order {
    let is_legal =
        |order: &Order| checks::check(view, *order).is_ok() && tactic_filter.allows(*order);
    let priority_orders = [Order::Decline, Order::DigIn, Order::StandUp];
    if let Some(order) = priority_orders.into_iter().find(is_legal) {
        return order;
    }
    let mut enemies: Vec<_> = view.opponents_of(me.side()).collect();
    let tie_break = rng::enemy_order(seed, me);
    enemies.sort_by_key(|enemy| (enemy.at().distance(me.at()), tie_break(enemy.id())));
    let all_attacks = || enemies.iter().flat_map(|enemy| attacks(view, me, enemy));
    let reload = (view.weapons_of(me.id()).zip(view.magazines(me.id())))
        .filter(|(_, magazine)| magazine.loaded == 0)
        .map(|(weapon, _)| Order::Reload { weapon })
        .find(is_legal);
    let attack = all_attacks().find(is_legal);
    let deed = match attack {
        Some(Order::Strike { weapon, .. }) if weapon == WeaponId::UNARMED => reload.or(attack),
        _ => attack.or(reload),
    };
    if !attack.is_some_and(|attack| is_close_enough(view, me, attack)) {
        // A sprint would leave no time for a deed on arrival.
        let sees_nearest = enemies
            .first()
            .is_some_and(|enemy| view.map().in_sight(me.at(), enemy.at()));
        let may_sprint = deed.is_none() && !sees_nearest;
        if let Some(walk) =
            advance(view, me, may_sprint, routes, seed).filter(|&walk| tactic_filter.allows(walk))
        {
            return walk;
        }
    }
    let is_anyone_hidden =
        || all_attacks().any(|order| checks::check(view, order) == Err(Refusal::Unknown));
    deed.or_else(|| is_anyone_hidden().then_some(Order::Spot))
        .unwrap_or(Order::End)
}

/// Lists the attacks on an enemy in the order that the player tries them.
fn attacks(
    view: &View,
    me: &CombatantState,
    enemy: &CombatantState,
) -> impl Iterator<Item = Order> {
    let target = enemy.id();
    view.weapons_of(me.id()).flat_map(move |weapon| {
        [
            Order::fire(target, weapon, true),
            Order::fire(target, weapon, false),
            Order::strike(target, weapon),
        ]
    })
}

fn is_close_enough(view: &View, me: &CombatantState, attack: Order) -> bool {
    let Order::Fire { target, weapon, .. } = attack else {
        return true;
    };
    let distance = view.place_of(target).map_or(0, |at| at.distance(me.at()));
    view.level().weapon(weapon).gun().is_some_and(|gun| {
        range::at(view.rules(), gun.range, Flight::Single, distance).bracket <= Bracket::Medium
    })
}

fn advance(
    view: &View,
    me: &CombatantState,
    may_sprint: bool,
    routes: &mut Routes,
    seed: u64,
) -> Option<Order> {
    me.can_walk().ok()?;
    let goal = pursuit::attack_or_search_destination(view, me, routes, seed);
    let direct = routes
        .field_to_square(goal, MaxStepCost::of(view, me))
        .clone();
    let field =
        obstacles::detour(view, me, Area::around(goal, 0), &direct, routes).unwrap_or(direct);
    if let Some(order) = obstacles::door_to_open(view, me, &field) {
        return Some(order);
    }
    let remaining = |square| field[view.map().index(square)];
    let mut rng = rng::for_decision(seed, view, me);
    let end = movement::moves(view)
        .into_iter()
        .filter(|end| may_sprint || end.pace != Pace::Sprint)
        .filter(|end| remaining(end.to) < remaining(me.at()))
        .min_by_key(|end| (remaining(end.to), rng.random::<u32>()))?;
    Some(Order::walk(end.to))
}
