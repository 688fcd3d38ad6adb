//! The `rush` player: close in and fire.

use rand::RngExt;

use super::{Routes, chance};
use crate::battle::{Fighter, Order, Pace, Refusal, View};
use crate::rules::range::{self, Bracket, Flight};

pub fn decide(view: &View, me: &Fighter, routes: &mut Routes, seed: u64) -> Order {
    let legal = |order: &Order| view.check(*order).is_ok();
    if let Some(order) = [Order::Decline, Order::DigIn, Order::StandUp]
        .into_iter()
        .find(legal)
    {
        return order;
    }
    let level = view.level();
    let carried = &view.level().combatant(me.id()).carried;
    let mut enemies: Vec<_> = view.enemies_of(me.side()).collect();
    enemies.sort_by_key(|enemy| enemy.at().distance(me.at()));
    let attacks = |enemy: &&Fighter| {
        let target = enemy.id();
        carried.iter().flat_map(move |c| {
            [
                Order::fire(target, c.arm, true),
                Order::fire(target, c.arm, false),
                Order::strike(target, c.arm),
            ]
        })
    };
    let attack = enemies.iter().flat_map(attacks).find(legal);
    let close_enough = attack.is_some_and(|order| match order {
        Order::Fire { target, weapon, .. } => level
            .arm(weapon)
            .gun()
            .zip(view.fighter(target))
            .is_some_and(|(gun, enemy)| {
                range::at(
                    &level.rules,
                    gun.range,
                    Flight::Single,
                    enemy.at().distance(me.at()),
                )
                .bracket
                    <= Bracket::Medium
            }),
        _ => true,
    });
    let spent = carried.iter().filter(|c| view.magazine(c).loaded == 0);
    let reload = spent.map(|c| Order::Reload { weapon: c.arm }).find(legal);
    if !close_enough && me.can_walk().is_ok() {
        let field = routes.hunt(view, me, seed);
        let remaining = |square| field[view.map().index(square)];
        // With something to do on arrival, it must not sprint.
        let is_hurried = attack.or(reload).is_none()
            && enemies
                .first()
                .is_none_or(|enemy| !view.map().in_sight(me.at(), enemy.at()));
        let mut moves = view.moves();
        moves.retain(|end| {
            (is_hurried || end.pace != Pace::Sprint) && remaining(end.to) < remaining(me.at())
        });
        let mut chance = chance::for_decision(seed, view, me);
        if let Some(end) = moves
            .iter()
            .min_by_key(|end| (remaining(end.to), chance.random::<u32>()))
        {
            return Order::Move { to: end.to };
        }
    }
    let hidden = || {
        enemies
            .iter()
            .flat_map(attacks)
            .any(|order| view.check(order) == Err(Refusal::Unknown))
    };
    attack
        .or(reload)
        .or_else(|| hidden().then_some(Order::Spot))
        .unwrap_or(Order::End)
}
