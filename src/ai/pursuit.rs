//! Chooses which enemy to pursue, and where to go in order to attack it.

use super::routes::{MaxStepCost, NO_WAY, Routes};
use super::{rng, unsearched};
use crate::battle::queries::blasts;
use crate::battle::queries::weapons;
use crate::battle::{CombatantState, View};
use crate::grid::{Area, Offset, Square, Terrain};
use crate::rules::range::{self, Flight};

/// Finding the way to an enemy takes a flood fill of the map, so only this many enemies are
/// examined.
const MAX_TARGETS: usize = 6;

/// Returns the square to head for in order to attack the nearest reachable enemy that passes
/// `is_wanted`.
pub fn attack_destination(
    view: &View,
    me: &CombatantState,
    routes: &mut Routes,
    seed: u64,
    is_wanted: impl Fn(&CombatantState) -> bool,
) -> Option<Square> {
    let max_step = MaxStepCost::of(view, me);
    let costs = view.rules().walk_costs();
    let tie_break = rng::enemy_order(seed, me);
    let mut best: Option<(i32, Square)> = None;
    let mut last_tried = None;
    // Enemies are compared by walking distance. With straight-line distance, a maze would send the
    // pursuer back and forth.
    for _ in 0..MAX_TARGETS {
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
        let way = way_to_attack(view, me, view[enemy].at(), max_step, routes);
        best = best.into_iter().chain(way).min_by_key(|&(cost, _)| cost);
    }
    best.map(|(_, goal)| goal)
}

/// Returns the square to head for to attack the nearest enemy or, if none is in view, a square
/// where one might be.
pub fn attack_or_search_destination(
    view: &View,
    me: &CombatantState,
    routes: &mut Routes,
    seed: u64,
) -> Square {
    attack_destination(view, me, routes, seed, |_| true)
        .or_else(|| unsearched::next(view, me, view.map().area(), routes, seed))
        .unwrap_or(me.at())
}

/// Returns the distance to an enemy and the square to head for. That is the enemy's own square or,
/// if there is no way there, a square to shoot from.
fn way_to_attack(
    view: &View,
    me: &CombatantState,
    enemy: Square,
    max_step: MaxStepCost,
    routes: &mut Routes,
) -> Option<(i32, Square)> {
    if let Some(cost) = routes.cost(me.at(), Area::around(enemy, 0), max_step) {
        return Some((cost, enemy));
    }
    let place = firing_square(view, me, enemy, max_step, routes).or_else(|| {
        // The enemy is out of range from everywhere, but it may come forward too.
        let edge = routes.nearest_approach(me.at(), enemy, max_step);
        routes.map().in_sight(edge, enemy).then_some(edge)
    })?;
    let walk = routes.cost(me.at(), Area::around(place, 0), max_step)?;
    let gap = view.rules().walk_costs().least(enemy - place);
    Some((walk + gap, place))
}

/// Finds the reachable square that is nearest to an enemy and from which the enemy can be attacked.
#[cold]
fn firing_square(
    view: &View,
    me: &CombatantState,
    enemy: Square,
    max_step: MaxStepCost,
    routes: &mut Routes,
) -> Option<Square> {
    let reach = longest_reach(view, me);
    let fields_to_here = routes.field_to_square(me.at(), max_step).clone();
    let map = routes.map();
    let climb = view.rules().walk_costs().of(Offset(1, 0), Terrain::Crate);
    let can_stand_on = |square| {
        fields_to_here[map.index(square)] != NO_WAY
            && (map.at(square) != Terrain::Crate || max_step.can_pay(climb))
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

/// Returns the longest range, in squares, of the weapons that the combatant has ammunition for.
fn longest_reach(view: &View, me: &CombatantState) -> i32 {
    let carried = weapons::carried(view, me.id());
    let reaches = carried.iter().filter_map(|carried| {
        let weapon = view.level().weapon(carried.weapon);
        let stock = view.magazine(carried);
        match weapon.gun() {
            _ if stock.loaded + stock.spares == 0 => None,
            Some(gun) => Some(range::farthest(view.rules(), gun.range, Flight::Single)),
            None => weapon.grenade().map(|_| blasts::longest_throw(view)),
        }
    });
    reaches.max().unwrap_or(1)
}
