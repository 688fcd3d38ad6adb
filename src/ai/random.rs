//! The `random` player: any legal order, by chance.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Barred;
use super::chance::{self, Chance};
use crate::battle::{Fighter, Order, View};
use crate::grid::{Offset, Square};
use crate::level::{ArmId, ObjectId};

pub fn decide(view: &View, me: &Fighter, barred: Barred, seed: u64) -> Order {
    const TRIES: usize = 60;
    let mut chance = chance::for_decision(seed, view, me);
    let mut orders = (0..TRIES).filter_map(|_| any_order(view, me, &mut chance));
    orders
        .find(|&order| view.check(order).is_ok() && barred.allows(order))
        .unwrap_or(Order::End)
}

fn near(chance: &mut Chance, centre: Square, radius: i32) -> Square {
    centre
        + Offset(
            chance.random_range(-radius..=radius),
            chance.random_range(-radius..=radius),
        )
}

/// An order of any kind, which may well be illegal.
fn any_order(view: &View, me: &Fighter, chance: &mut Chance) -> Option<Order> {
    if view.question().is_some() {
        let dive = Order::Dive {
            to: near(chance, me.at(), 1),
        };
        let answers = [
            Order::Decline,
            Order::Dodge,
            dive,
            Order::Spot,
            Order::CallOut,
            Order::Resist,
        ];
        return answers.choose(chance).copied();
    }
    let weapon = view.combatant(me).carried.choose(chance)?.arm;
    if view.level().has_physics() && chance.random_ratio(1, 3) {
        return any_physical_order(view, weapon, chance);
    }
    let enemies = view.enemies_of(me.side()).count();
    let enemy = view
        .enemies_of(me.side())
        .nth(chance.random_range(0..enemies.max(1)));
    let target = enemy.map(Fighter::id);
    let at = near(chance, enemy.unwrap_or(me).at(), 1);
    let [burst, boots, defensive] = [2, 4, 6].map(|odds| chance.random_ratio(1, odds));
    let [split, guard] = [(); 2].map(|()| {
        if chance.random_ratio(1, 3) {
            chance.random_range(1..=3)
        } else {
            0
        }
    });
    let recoveries = [
        Order::StandUp,
        Order::DigIn,
        Order::Boots,
        Order::Reload { weapon },
    ];
    let others = [
        Order::Aim,
        Order::TotalDefence,
        Order::DropProne,
        Order::Spot,
        Order::CallOut,
        Order::Hide,
        Order::End,
    ];
    Some(match chance.random_range(0..16) {
        0..=4 => Order::Move {
            to: near(chance, me.at(), view.speed(me).max(1)),
        },
        5..=7 => Order::Fire {
            target: target?.into(),
            weapon,
            burst,
            boots,
            defensive,
        },
        8 => Order::Suppress {
            weapon,
            at,
            boots,
            defensive,
        },
        9 => Order::Throw {
            grenade: weapon,
            at,
            defensive,
        },
        10 | 11 => Order::Strike {
            target: target?.into(),
            weapon,
            split,
            guard,
            defensive,
        },
        12 => Order::Overbear {
            target: target?,
            defensive,
        },
        13 | 14 => *recoveries.choose(chance)?,
        _ => *others.choose(chance)?,
    })
}

/// A jet, or something done to an object.
fn any_physical_order(view: &View, weapon: ArmId, chance: &mut Chance) -> Option<Order> {
    let object = ObjectId(chance.random_range(0..view.level().objects.len().max(1)) as u16);
    let orders = [
        Order::Jet {
            weapon,
            direction: *Offset::COMPASS.choose(chance)?,
            rounds: chance.random_range(2..=10),
        },
        Order::Use { object },
        Order::fire(object, weapon, chance.random()),
        Order::strike(object, weapon),
    ];
    orders.choose(chance).copied()
}
