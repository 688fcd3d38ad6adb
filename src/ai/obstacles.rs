//! Handles objects that block the way. Routes ignore objects, so each one is dealt with when it is
//! met.

use super::routes::{CostField, MaxStepCost, NO_WAY, Routes};
use crate::battle::checks;
use crate::battle::{CombatantState, Order, View};
use crate::grid::{Area, Square};

/// Returns whether a square holds an object that cannot simply be opened.
pub fn is_blocked(view: &View, square: Square) -> bool {
    let map = view.map();
    let opens = |object| {
        view.level()
            .object(object)
            .door()
            .is_some_and(|door| !door.locked)
    };
    map.at(square) != map.deck().at(square) && !view.object_at(square).is_some_and(opens)
}

/// Lists the squares passed when following a field to ever lower costs, avoiding blocked squares
/// wherever there is a choice.
pub fn path_along(view: &View, field: &CostField, from: Square) -> impl Iterator<Item = Square> {
    let deck = view.map().deck();
    let cost = move |square| field[deck.index(square)];
    let next = move |&here: &Square| {
        let beside = deck.steps(here).map(|step| here + step);
        beside
            .filter(|&next| cost(next) < cost(here))
            .min_by_key(|&next| (is_blocked(view, next), cost(next)))
    };
    std::iter::successors(Some(from), next).skip(1)
}

/// Returns the first square on the path that a field leads along whose object cannot simply be opened.
pub fn first_blocked(view: &View, field: &CostField, from: Square) -> Option<Square> {
    path_along(view, field, from).find(|&square| is_blocked(view, square))
}

/// Returns a way round whatever blocks the `direct` route, if something blocks it and such a way
/// exists.
pub fn detour(
    view: &View,
    me: &CombatantState,
    goal: Area,
    direct: &CostField,
    routes: &Routes,
) -> Option<CostField> {
    first_blocked(view, direct, me.at())?;
    let field = routes.field_avoiding(goal, MaxStepCost::of(view, me), |square| {
        is_blocked(view, square)
    });
    (field[view.map().index(me.at())] != NO_WAY).then_some(field)
}

/// Returns the order that opens a door beside the decider, if the field leads through that door.
pub fn door_to_open(view: &View, me: &CombatantState, field: &CostField) -> Option<Order> {
    let cost = |square| field[view.map().index(square)];
    let mut doors = closed_doors_beside(view, me);
    doors
        .find(|&(_, at)| cost(at) < cost(me.at()))
        .map(|(order, _)| order)
}

/// Lists each door that the decider can open now, as the order that opens it and the door's square.
pub fn closed_doors_beside(
    view: &View,
    me: &CombatantState,
) -> impl Iterator<Item = (Order, Square)> {
    view.objects()
        .filter(|&(id, state)| {
            state.at.distance(me.at()) == 1
                && !state.open
                && view.level().object(id).door().is_some()
        })
        .map(|(object, state)| (Order::Use { object }, state.at))
        .filter(|&(order, _)| checks::check(view, order).is_ok())
}
