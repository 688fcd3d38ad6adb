//! The `rush` player: close in and fire.

use super::{Routes, Whim};
use crate::battle::{Board, Fighter, Order, Pace, Refusal, View};
use crate::rules::range::{self, Bracket, Flight};

pub fn decide(view: &View, me: &Fighter, routes: &mut Routes, whim: &mut Whim) -> Order {
    let legal = |order: &Order| view.check(*order).is_ok();
    if let Some(order) = [Order::Decline, Order::DigIn, Order::StandUp].into_iter().find(legal) {
        return order;
    }
    let (level, carried) = (view.level(), &view.level().combatant(me.id()).carried);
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
        Order::Fire { target, weapon, .. } => {
            level.arm(weapon).gun().zip(view.fighter(target)).is_some_and(|(gun, enemy)| {
                range::at(&level.rules, gun.range, Flight::Single, enemy.at().distance(me.at())).bracket
                    <= Bracket::Medium
            })
        }
        _ => true,
    });
    let spent = carried.iter().filter(|c| view.magazine(c).loaded == 0);
    let reload = spent.map(|c| Order::Reload { weapon: c.arm }).find(legal);
    if !close_enough && me.can_walk().is_ok() {
        let field = routes.hunt(view, me, whim);
        let remaining = |square| field[level.map.index(square)];
        // With something to do on arrival, it must not sprint.
        let hurried = attack.or(reload).is_none()
            && enemies.first().is_none_or(|e| !level.map.in_sight(me.at(), e.at()));
        let moves = view
            .moves()
            .into_iter()
            .filter(|&(to, pace, _)| (hurried || pace != Pace::Sprint) && remaining(to) < remaining(me.at()));
        if let Some((to, ..)) = moves.min_by_key(|&(to, ..)| (remaining(to), whim.below(1 << 16))) {
            return Order::Move { to };
        }
    }
    let hidden = || enemies.iter().flat_map(attacks).any(|order| view.check(order) == Err(Refusal::Unknown));
    attack.or(reload).or_else(|| hidden().then_some(Order::Spot)).unwrap_or(Order::End)
}
