//! The `random` player: any legal order, by chance.

use super::Whim;
use crate::battle::{Board, Fighter, Order, View};
use crate::grid::{Offset, Square};

pub fn decide(view: &View, me: &Fighter, whim: &mut Whim) -> Order {
    const TRIES: usize = 60;
    (0..TRIES)
        .filter_map(|_| any_order(view, me, whim))
        .find(|&order| view.check(order).is_ok())
        .unwrap_or(Order::End)
}

/// An order of any kind, which may well be illegal.
pub fn any_order(view: &View, me: &Fighter, whim: &mut Whim) -> Option<Order> {
    let combatant = view.level().combatant(me.id());
    let near = |whim: &mut Whim, centre: Square, radius: i32| {
        let mut stray = || whim.below(2 * radius as usize + 1) as i32 - radius;
        centre + Offset(stray(), stray())
    };
    if view.question.is_some() {
        let dive = Order::Dive { to: near(whim, me.at(), 1) };
        return whim.pick(&[Order::Decline, Order::Dodge, dive, Order::Spot, Order::CallOut, Order::Resist]);
    }
    let weapon = whim.pick(&combatant.carried)?.arm;
    let enemy = view.enemies_of(me.side()).nth(whim.below(view.enemies_of(me.side()).count()));
    let (target, at) = (enemy.map(Fighter::id), near(whim, enemy.unwrap_or(me).at(), 1));
    let [burst, boots, defensive] = [2, 4, 6].map(|odds| whim.below(odds) == 0);
    let [split, guard] = [(); 2].map(|()| whim.below(9).saturating_sub(5) as u8);
    Some(match whim.below(16) {
        0..=4 => Order::Move { to: near(whim, me.at(), combatant.profile.speed.max(1)) },
        5..=7 => Order::Fire { target: target?, weapon, burst, boots, defensive },
        8 => Order::Suppress { weapon, at, boots, defensive },
        9 => Order::Throw { grenade: weapon, at, defensive },
        10 | 11 => Order::Strike { target: target?, weapon, split, guard, defensive },
        12 => Order::Overbear { target: target?, defensive },
        13 | 14 => whim.pick(&[Order::StandUp, Order::DigIn, Order::Boots, Order::Reload { weapon }])?,
        _ => whim.pick(&[
            Order::Aim,
            Order::TotalDefence,
            Order::DropProne,
            Order::Spot,
            Order::CallOut,
            Order::Hide,
            Order::End,
        ])?,
    })
}
