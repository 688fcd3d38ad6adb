//! A sample of the legal orders of every kind, for the players that try orders out.

use strum::IntoEnumIterator;

use crate::battle::checks;
use crate::battle::model::Order;
use crate::battle::model::OrderKind;
#[cfg(feature = "game")]
use crate::battle::queries::movement;
use crate::battle::queries::{abilities, defence, jets};
use crate::battle::state::{CombatantState, ObjectState, View};
use crate::battle::steps::UseAbility;
use crate::grid::Offset;
use crate::level::ObjectId;

/// Whether ending the action is all that the decider can still do.
#[cfg(feature = "game")]
pub fn has_only_end_left(view: &View) -> bool {
    let Some(me) = view.decider().filter(|_| view.question().is_none()) else {
        return false;
    };
    let enemies: Vec<_> = view.enemies_of(me.side()).copied().collect();
    movement::moves(view).is_empty() && legal(view, &enemies) == [Order::End]
}

/// The decider's legal orders that are worth trying, given the enemies that are worth attacking.
pub fn legal(view: &View, targets: &[CombatantState]) -> Vec<Order> {
    let mut orders = Vec::new();
    if let Some(me) = view.decider() {
        for kind in OrderKind::iter() {
            propose(kind, view, me, targets, &mut orders);
        }
    }
    orders.retain(|&order| checks::check(view, order).is_ok());
    orders
}

/// Adds candidate orders of one kind to `orders`. They need not be legal.
fn propose(
    kind: OrderKind,
    view: &View,
    me: &CombatantState,
    targets: &[CombatantState],
    orders: &mut Vec<Order>,
) {
    let weapons = || view.weapons_of(me.id());
    let pairs = || weapons().flat_map(|weapon| targets.iter().map(move |target| (weapon, target)));
    match kind {
        OrderKind::End => orders.push(Order::End),
        OrderKind::StandUp => orders.push(Order::StandUp),
        OrderKind::DropProne => orders.push(Order::DropProne),
        OrderKind::DigIn => orders.push(Order::DigIn),
        OrderKind::Boots => orders.push(Order::Boots),
        OrderKind::Aim => orders.push(Order::Aim),
        OrderKind::TotalDefence => orders.push(Order::TotalDefence),
        OrderKind::Dodge => orders.push(Order::Dodge),
        OrderKind::Resist => orders.push(Order::Resist),
        OrderKind::Accept => orders.push(Order::Accept),
        OrderKind::Spot => orders.extend(view.map().has_darkness().then_some(Order::Spot)),
        OrderKind::CallOut => orders.extend(view.map().has_darkness().then_some(Order::CallOut)),
        OrderKind::Hide => orders.extend(view.map().has_darkness().then_some(Order::Hide)),
        OrderKind::Dive => {
            orders.extend(defence::dive_squares(view, me).map(|to| Order::Dive { to }))
        }
        OrderKind::Reload => orders.extend(weapons().map(|weapon| Order::Reload { weapon })),
        OrderKind::Fire => {
            for (weapon, target) in pairs() {
                orders.extend([false, true].map(|burst| Order::fire(target.id(), weapon, burst)));
            }
            propose_shots_at_objects(view, me, targets, orders);
        }
        OrderKind::Suppress => {
            orders.extend(pairs().map(|(weapon, target)| Order::suppress(weapon, target.at())))
        }
        OrderKind::Strike => {
            orders.extend(pairs().map(|(weapon, target)| Order::strike(target.id(), weapon)))
        }
        OrderKind::Overbear => {
            orders.extend(targets.iter().map(|target| Order::overbear(target.id())))
        }
        OrderKind::Throw => propose_throws(view, me, targets, orders),
        OrderKind::Jet => propose_jets(view, me, targets, orders),
        OrderKind::Ability => propose_abilities(view, me, orders),
        OrderKind::Use => {
            let beside = view
                .objects()
                .filter(|(_, state)| state.at.distance(me.at()) == 1);
            orders.extend(beside.map(|(object, _)| Order::Use { object }));
        }
        // `movement::moves` lists the walks, and `End` declines any question. The rest are never part of a player's
        // plan.
        OrderKind::Move
        | OrderKind::Decline
        | OrderKind::SetReaction
        | OrderKind::SetAnswer
        | OrderKind::RefereeMove
        | OrderKind::RefereeHp => {}
    }
}

/// Proposes a throw at each target. A harmless grenade is thrown halfway instead, where it may screen the thrower.
fn propose_throws(
    view: &View,
    me: &CombatantState,
    targets: &[CombatantState],
    orders: &mut Vec<Order>,
) {
    for weapon in view.weapons_of(me.id()) {
        let screens = view
            .level()
            .weapon(weapon)
            .grenade()
            .is_some_and(|grenade| grenade.fragments == 0 && !grenade.has_area_effect());
        for target in targets {
            let Offset(dx, dy) = target.at() - me.at();
            let halfway = me.at() + Offset(dx / 2, dy / 2);
            let at = if screens { halfway } else { target.at() };
            orders.push(Order::throw(weapon, at));
        }
    }
}

/// Proposes jets that use a whole burst, both towards each target and away from it.
fn propose_jets(
    view: &View,
    me: &CombatantState,
    targets: &[CombatantState],
    orders: &mut Vec<Order>,
) {
    for weapon in view.weapons_of(me.id()) {
        let Ok(rounds) = jets::most_rounds(view, me, weapon) else {
            continue;
        };
        let towards = targets.iter().map(|target| me.at().direction(target.at()));
        let jet = |direction| Order::Jet {
            weapon,
            direction,
            rounds: rounds as u8,
        };
        orders.extend(towards.flat_map(|direction| [jet(direction), jet(-direction)]));
    }
}

/// Proposes shots at the objects that are near enough to a target to harm it.
fn propose_shots_at_objects(
    view: &View,
    me: &CombatantState,
    targets: &[CombatantState],
    orders: &mut Vec<Order>,
) {
    const NEAR: i32 = 4;
    const MOST: usize = 4;
    let is_useful = |&(id, state): &(ObjectId, &ObjectState)| {
        let object = view.level().object(id);
        (object.is_dangerous() || object.mass().is_some())
            && targets
                .iter()
                .any(|target| target.at().distance(state.at) <= NEAR)
            && view.map().is_object_in_sight(me.at(), state.at)
    };
    for (object, _) in view.objects().filter(is_useful).take(MOST) {
        for weapon in view.weapons_of(me.id()) {
            orders.extend([false, true].map(|burst| Order::fire(object, weapon, burst)));
        }
    }
}

/// Proposes the uses of each ability that is ready. If there are many, it takes an evenly spread sample.
fn propose_abilities(view: &View, me: &CombatantState, orders: &mut Vec<Order>) {
    const MOST: usize = 12;
    for ability in &view.level().house_rules.abilities {
        if abilities::check_ready(view, me, ability).is_ok() {
            let uses = abilities::possible_uses(view, me, ability);
            orders.extend(
                uses.iter()
                    .step_by(uses.len().div_ceil(MOST).max(1))
                    .map(UseAbility::order),
            );
        }
    }
}
