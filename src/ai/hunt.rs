//! Which enemy to go after, and where to go in order to attack it.

use super::routes::{NO_WAY, Routes, Stride};
use super::{chance, unsearched};
use crate::battle::{Fighter, View};
use crate::grid::{Area, Offset, Square, Terrain};
use crate::rules::range::{self, Flight};

/// Finding the way to an enemy takes a flood of the map, so only this many are looked into.
const MOST_QUARRIES: usize = 6;

/// Where to go in order to attack the nearest enemy that `is_wanted` and can be got at.
pub fn quarry(
    view: &View,
    me: &Fighter,
    routes: &mut Routes,
    seed: u64,
    is_wanted: impl Fn(&Fighter) -> bool,
) -> Option<Square> {
    let stride = Stride::of(view, me);
    let costs = view.rules().walk_costs();
    let tie_break = chance::enemy_order(seed, me);
    let mut best: Option<(i32, Square)> = None;
    let mut last_tried = None;
    // By the walk, and not as the crow flies, or a maze would turn the hunter back and forth.
    for _ in 0..MOST_QUARRIES {
        let enemies = view.opponents_of(me.side());
        let untried = enemies
            .map(|enemy| {
                (
                    costs.least(enemy.at() - me.at()),
                    tie_break(enemy.id()),
                    enemy.id(),
                )
            })
            .filter(|&key| Some(key) > last_tried && best.is_none_or(|(cost, _)| key.0 < cost))
            .filter(|&(.., enemy)| is_wanted(&view[enemy]));
        last_tried = untried.min();
        let Some((.., enemy)) = last_tried else { break };
        let way = way_to_attack(view, me, view[enemy].at(), stride, routes);
        best = best.into_iter().chain(way).min_by_key(|&(cost, _)| cost);
    }
    best.map(|(_, goal)| goal)
}

/// The nearest quarry or, with none in view, somewhere that one might be.
pub fn quarry_or_search(view: &View, me: &Fighter, routes: &mut Routes, seed: u64) -> Square {
    quarry(view, me, routes, seed, |_| true)
        .or_else(|| unsearched::next(view, me, view.map().area(), routes, seed))
        .unwrap_or(me.at())
}

/// How far off an enemy is, and the square to make for: its own or, with no way there, one to shoot from.
fn way_to_attack(
    view: &View,
    me: &Fighter,
    enemy: Square,
    stride: Stride,
    routes: &mut Routes,
) -> Option<(i32, Square)> {
    if let Some(cost) = routes.cost(me.at(), Area::around(enemy, 0), stride) {
        return Some((cost, enemy));
    }
    let place = firing_place(view, me, enemy, stride, routes)?;
    let walk = routes.cost(me.at(), Area::around(place, 0), stride)?;
    let gap = view.rules().walk_costs().least(enemy - place);
    Some((walk + gap, place))
}

/// Of the squares that can be walked to, the nearest to an enemy from which it can be attacked.
#[cold]
fn firing_place(
    view: &View,
    me: &Fighter,
    enemy: Square,
    stride: Stride,
    routes: &mut Routes,
) -> Option<Square> {
    let reach = longest_reach(view, me);
    let ways_here = routes.way_to_square(me.at(), stride).clone();
    let map = routes.map();
    let climb = view.rules().walk_costs().of(Offset(1, 0), Terrain::Crate);
    let can_stand_on = |square| {
        ways_here[map.index(square)] != NO_WAY
            && (map.at(square) != Terrain::Crate || stride.can_pay(climb))
    };
    let mut nearest = reach + 1;
    let mut best = None;
    for square in Area::around(enemy, reach).within(map.area()).squares() {
        let distance = square.distance(enemy);
        if distance < nearest && can_stand_on(square) && map.in_sight(enemy, square) {
            nearest = distance;
            best = Some(square);
        }
    }
    best
}

/// In squares, of all that it has ammunition for.
fn longest_reach(view: &View, me: &Fighter) -> i32 {
    let carried = view.combatant(me).carried.iter();
    let reaches = carried.filter_map(|carried| {
        let arm = view.level().arm(carried.arm);
        let stock = view.magazine(carried);
        match arm.gun() {
            _ if stock.loaded + stock.spares == 0 => None,
            Some(gun) => Some(range::farthest(view.rules(), gun.range, Flight::Single)),
            None => arm.grenade().map(|_| view.longest_throw()),
        }
    });
    reaches.max().unwrap_or(1)
}
