//! The `random` player picks any legal order at random.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::abstention::TacticFilter;
use super::rng::{self, AiRng};
use crate::battle::checks;
use crate::battle::queries::{abilities, movement, weapons};
use crate::battle::steps::UseAbility;
use crate::battle::{CombatantState, Order, View};
use crate::grid::{Offset, Square};
use crate::level::{ObjectId, WeaponId};

pub fn decide(view: &View, me: &CombatantState, tactic_filter: TacticFilter, seed: u64) -> Order {
    const TRIES: usize = 60;
    let mut rng = rng::for_decision(seed, view, me);
    let mut orders = (0..TRIES).filter_map(|_| any_order(view, me, &mut rng));
    orders
        .find(|&order| checks::check(view, order).is_ok() && tactic_filter.allows(order))
        .unwrap_or(Order::End)
}

fn near(rng: &mut AiRng, centre: Square, radius: i32) -> Square {
    centre
        + Offset(
            rng.random_range(-radius..=radius),
            rng.random_range(-radius..=radius),
        )
}

/// Returns a random order of any kind, which may well be illegal.
fn any_order(view: &View, me: &CombatantState, rng: &mut AiRng) -> Option<Order> {
    if view.choice().is_some() {
        return [Order::Accept, Order::Decline].choose(rng).copied();
    }
    if view.question().is_some() {
        let dive = Order::Dive {
            to: near(rng, me.at(), 1),
        };
        let answers = [
            Order::Decline,
            Order::Dodge,
            dive,
            Order::Spot,
            Order::CallOut,
            Order::Resist,
        ];
        return answers.choose(rng).copied();
    }
    let all_abilities = &view.level().house_rules.abilities;
    if !all_abilities.is_empty() && rng.random_ratio(1, 5) {
        let uses = abilities::possible_uses(view, me, all_abilities.choose(rng)?);
        return uses.choose(rng).map(UseAbility::order);
    }
    let weapon = weapons::carried(view, me.id()).choose(rng)?.weapon;
    if view.level().has_physics() && rng.random_ratio(1, 3) {
        return any_physical_order(view, weapon, rng);
    }
    let enemies = view.enemies_of(me.side()).count();
    let enemy = view
        .enemies_of(me.side())
        .nth(rng.random_range(0..enemies.max(1)));
    let target = enemy.map(CombatantState::id);
    let at = near(rng, enemy.unwrap_or(me).at(), 1);
    let [burst, boots, defensive] = [2, 4, 6].map(|odds| rng.random_ratio(1, odds));
    let [split, guard] = [(); 2].map(|()| {
        if rng.random_ratio(1, 3) {
            rng.random_range(1..=3)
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
    Some(match rng.random_range(0..16) {
        0..=4 => Order::walk(near(rng, me.at(), movement::speed(view, me).max(1))),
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
        13 | 14 => *recoveries.choose(rng)?,
        _ => *others.choose(rng)?,
    })
}

/// Returns a random jet, or a random order that acts on an object.
fn any_physical_order(view: &View, weapon: WeaponId, rng: &mut AiRng) -> Option<Order> {
    let object = ObjectId(rng.random_range(0..view.level().objects.len().max(1)) as u16);
    let orders = [
        Order::Jet {
            weapon,
            direction: *Offset::COMPASS.choose(rng)?,
            rounds: rng.random_range(2..=10),
        },
        Order::Use { object },
        Order::fire(object, weapon, rng.random()),
        Order::strike(object, weapon),
    ];
    orders.choose(rng).copied()
}
