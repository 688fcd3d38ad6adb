//! Objects in the way. Routes ignore them, so they are dealt with as they are met.

use super::routes::{Field, NO_WAY, Routes, Stride};
use crate::battle::{Fighter, Order, View};
use crate::grid::{Area, Square};
use crate::level::ObjectId;

/// Whether an object that cannot simply be opened stands on a square.
pub fn is_barred(view: &View, square: Square) -> bool {
    let map = view.map();
    let opens = |object| {
        view.level()
            .object(object)
            .door()
            .is_some_and(|door| !door.locked)
    };
    map.at(square) != map.deck().at(square) && !view.object_at(square).is_some_and(opens)
}

/// The squares of going downhill on a field, by those that are not barred wherever there is a choice.
fn descent(view: &View, field: &Field, from: Square) -> impl Iterator<Item = Square> {
    let deck = view.map().deck();
    let cost = move |square| field[deck.index(square)];
    let next = move |&here: &Square| {
        let beside = deck.steps(here).map(|step| here + step);
        beside
            .filter(|&next| cost(next) < cost(here))
            .min_by_key(|&next| (is_barred(view, next), cost(next)))
    };
    std::iter::successors(Some(from), next).skip(1)
}

/// The first object on the way that a field leads.
pub fn first_ahead(view: &View, field: &Field, from: Square) -> Option<ObjectId> {
    let square = descent(view, field, from).find(|&square| !view.map().at(square).is_walkable())?;
    view.object_at(square)
}

/// The way round whatever bars the `direct` one, if anything does and there is such a way.
pub fn detour(
    view: &View,
    me: &Fighter,
    goal: Area,
    direct: &Field,
    routes: &Routes,
) -> Option<Field> {
    descent(view, direct, me.at()).find(|&square| is_barred(view, square))?;
    let field = routes.way_round(goal, Stride::of(view, me), |square| is_barred(view, square));
    (field[view.map().index(me.at())] != NO_WAY).then_some(field)
}

/// The order that opens a door beside the decider, if a field leads through that.
pub fn door_to_open(view: &View, me: &Fighter, field: &Field) -> Option<Order> {
    let cost = |square| field[view.map().index(square)];
    let mut doors = closed_doors_beside(view, me);
    doors
        .find(|&(_, at)| cost(at) < cost(me.at()))
        .map(|(order, _)| order)
}

/// Each that the decider can open now, as the order for that and its square.
pub fn closed_doors_beside(view: &View, me: &Fighter) -> impl Iterator<Item = (Order, Square)> {
    view.objects()
        .filter(|&(id, state)| {
            state.at.distance(me.at()) == 1
                && !state.open
                && view.level().object(id).door().is_some()
        })
        .map(|(object, state)| (Order::Use { object }, state.at))
        .filter(|&(order, _)| view.check(order).is_ok())
}
