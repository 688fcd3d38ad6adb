//! Warns of goals that cannot be met, are met from the start, or work against their own side.

use std::cell::LazyCell;
use std::collections::VecDeque;

use crate::grid::{Area, Map, Offset, Square, Terrain};
use crate::level::document::{Node, Problem};
use crate::level::model::house_rules::Effect;
use crate::level::model::{CombatantId, CombatantSpec, Goal, Level, ObjectId, SideId};
use crate::rules::Number;

pub fn warnings(level: &Level, document: &Node) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (side, node) in level.side_ids().zip(document.list("sides")) {
        // Pushes can be ignored, because the void is the only place that a push reaches and a walk
        // does not.
        let walkable = LazyCell::new(|| walkable_region(level, side));
        let mut goals: VecDeque<_> = level
            .side(side)
            .goals
            .iter()
            .copied()
            .zip(node.list("goals"))
            .collect();
        let mut own_left = goals.len();
        while let Some((goal, node)) = goals.pop_front() {
            // A part of a combined goal may be meant to be met at once, or to count only later.
            let is_part = own_left == 0;
            own_left = own_left.saturating_sub(1);
            let fault = match goal {
                Goal::Kill(victim) => kill_fault(level, side, victim),
                Goal::Survive { rounds } => length_fault(level, rounds),
                Goal::Reach(area) => area_fault(level, area, &walkable)
                    .or_else(|| reach_fault(level, side, area).filter(|_| !is_part)),
                Goal::Hold { area, rounds } => length_fault(level, rounds)
                    .or_else(|| area_fault(level, area, &walkable))
                    .or_else(|| hold_fault(level, side, area, rounds).filter(|_| !is_part)),
                Goal::Escape { area, count } => count_fault(level, side, count)
                    .or_else(|| area_fault(level, area, &walkable))
                    .or_else(|| {
                        let leaver = members(level, side).find(|member| {
                            !is_part && !member.is_reserve() && area.contains(member.start)
                        })?;
                        Some(format!(
                            "takes {} off the board at once, who begins in its area",
                            leaver.name
                        ))
                    }),
                Goal::Use(object) => area_fault(
                    level,
                    Area::around(level.object(object).start, 1).within(level.map.area()),
                    &walkable,
                ),
                Goal::Destroy(object) => destroy_fault(level, object),
                Goal::All(parts) | Goal::InOrder(parts) => {
                    let nodes = node.items.iter().flat_map(|list| &list.items);
                    goals.extend(parts.ids().map(|part| level.goal(part).goal).zip(nodes));
                    super::combined_goals::fault(level, side, goal)
                }
            };
            warnings.extend(fault.map(|fault| {
                let cause = format!(
                    "{}: this `{}` goal {fault}",
                    level.side(side).name,
                    node.text
                );
                Problem {
                    square: goal.area().map(|area| area.from),
                    ..Problem::warning(&node.origin, cause)
                }
            }));
        }
    }
    warnings
}

/// Returns whether house rules might open a route that the map does not show, or move someone
/// further along one.
fn may_change_routes(level: &Level) -> bool {
    let rules = &level.house_rules;
    let changes_routes = |effect: &Effect| {
        matches!(
            effect,
            Effect::Terrain { .. }
                | Effect::Gravity { .. }
                | Effect::Place { .. }
                | Effect::Push { .. }
        )
    };
    rules.effects().any(changes_routes)
        || rules.changes_any(&[Number::Speed, Number::Initiative, Number::ActionCost])
}

fn count_fault(level: &Level, side: SideId, count: i32) -> Option<String> {
    let members = members(level, side).count();
    (count as usize > members)
        .then(|| format!("cannot be met: it needs {count} to leave, and the side has {members}"))
}

fn members(level: &Level, side: SideId) -> impl Iterator<Item = &CombatantSpec> {
    level
        .combatants
        .iter()
        .filter(move |combatant| combatant.side == side)
}

fn starts(level: &Level, side: SideId) -> Vec<Square> {
    let team = level
        .team(side)
        .iter()
        .flat_map(|side| members(level, side));
    team.map(|member| member.start).collect()
}

/// Marks the squares that a side can walk to. Nobody can ever stand on a pane's square, which
/// becomes void, or on a console that cannot be harmed.
fn walkable_region(level: &Level, side: SideId) -> Vec<bool> {
    let mut is_barred = vec![false; level.map.square_count()];
    for object in &level.objects {
        is_barred[level.map.index(object.start)] = object.is_pane() || object.hp().is_none();
    }
    flood_fill(&level.map, starts(level, side), |square| {
        level.map.at(square).is_walkable() && !is_barred[level.map.index(square)]
    })
}

/// Returns whether any of the attackers has a route to the square that no wall blocks.
fn is_exposed_to<'a>(
    level: &Level,
    square: Square,
    mut attackers: impl Iterator<Item = &'a CombatantSpec>,
) -> bool {
    let map = &level.map;
    let exposed = flood_fill(map, vec![square], |square| map.at(square) != Terrain::Wall);
    level.house_rules.changes_terrain()
        || level.house_rules.places_anyone()
        || attackers.any(|attacker| exposed[map.index(attacker.start)])
}

fn destroy_fault(level: &Level, object: ObjectId) -> Option<String> {
    let may_blast = level
        .house_rules
        .effects()
        .any(|effect| matches!(effect, Effect::Blast { .. }));
    let is_sealed =
        !may_blast && !is_exposed_to(level, level.object(object).start, level.combatants.iter());
    is_sealed.then(|| {
        format!(
            "cannot be met: {} is sealed off by walls from everyone",
            level.name_of(object)
        )
    })
}

/// Flood-fills the open squares from `frontier`. The result is indexed like the map.
fn flood_fill(map: &Map, mut frontier: Vec<Square>, is_open: impl Fn(Square) -> bool) -> Vec<bool> {
    let mut joined = vec![false; map.square_count()];
    while let Some(here) = frontier.pop() {
        if !std::mem::replace(&mut joined[map.index(here)], true) {
            // Sight can pass the corner of a single wall, but the route around that corner joins
            // the same squares.
            let passes = |&step: &Offset| {
                !map.cuts_corner(here, step) && map.contains(here + step) && is_open(here + step)
            };
            frontier.extend(
                Offset::COMPASS
                    .into_iter()
                    .filter(passes)
                    .map(|step| here + step),
            );
        }
    }
    joined
}

fn length_fault(level: &Level, rounds: i32) -> Option<String> {
    let limit = level.header.round_limit;
    (rounds > limit)
        .then(|| format!("cannot be met: it takes {rounds} rounds, and `round_limit` is {limit}"))
}

fn area_fault(level: &Level, area: Area, walkable: &[bool]) -> Option<String> {
    let map = &level.map;
    if level.house_rules.changes_terrain() {
        return None;
    }
    if !area.squares().any(|square| map.at(square).is_walkable()) {
        return Some("cannot be met: its area is all wall or void".into());
    }
    let is_sealed = !level.house_rules.places_anyone()
        && !area.squares().any(|square| walkable[map.index(square)]);
    is_sealed.then(|| "cannot be met: its area is sealed off from everyone on this side".into())
}

fn reach_fault(level: &Level, side: SideId, area: Area) -> Option<String> {
    match members(level, side).find(|member| area.contains(member.start) && !member.is_reserve()) {
        Some(member) => Some(format!(
            "is met from the start: {} begins in its area",
            member.name
        )),
        None => distance_fault(level, side, area, level.header.round_limit),
    }
}

fn hold_fault(level: &Level, side: SideId, area: Area, rounds: i32) -> Option<String> {
    let inside: Vec<_> = level
        .combatants
        .iter()
        .filter(|other| {
            area.contains(other.start) && !other.is_reserve() && !level.is_neutral(other.side)
        })
        .collect();
    let is_held = !inside.is_empty()
        && inside
            .iter()
            .all(|holder| level.are_friends(holder.side, side));
    // A longer hold that begins in the area is a defence, which the enemy has time to break.
    if is_held && rounds == 1 {
        return Some(format!(
            "is met from the start: {} begins in its area, and one round wins",
            inside[0].name
        ));
    }
    distance_fault(level, side, area, level.header.round_limit - rounds + 1)
}

/// Warns if the area is too far away even for a sprinter with the best dice. There is no warning if
/// a push might help.
fn distance_fault(level: &Level, side: SideId, area: Area, rounds: i32) -> Option<String> {
    let rules = &level.rules;
    let mut gravities = level
        .zones
        .iter()
        .map(|zone| zone.g)
        .chain([level.header.gravity]);
    if gravities.any(|g| rules.is_microgravity(g)) || may_change_routes(level) {
        return None;
    }
    let costs = rules.walk_costs();
    let walks = level
        .map
        .walking_costs_to(costs, area.squares(), |_, _| true);
    let arrives = |member: &CombatantSpec| {
        let dice = rules.initiative_dice;
        let best_score = dice.highest() + member.profile.initiative_bonus();
        let actions = (best_score.max(0) as u32).div_ceil(member.profile.action_cost as u32);
        let dive = costs.straight.max(costs.diagonal) * costs.crate_factor;
        let stride = costs
            .budget(member.profile.speed.max(rules.step_squares))
            .max(dive);
        let farthest = i64::from(rounds) * i64::from(actions) * i64::from(stride);
        i64::from(walks[level.map.index(member.start)]) <= farthest
    };
    let limit = level.header.round_limit;
    (!members(level, side).any(arrives)).then(|| {
        format!("cannot be met: nobody on this side can get there in time, with `round_limit` at {limit}")
    })
}

fn kill_fault(level: &Level, side: SideId, victim: CombatantId) -> Option<String> {
    let victim = level.combatant(victim);
    if level.are_friends(victim.side, side) {
        return Some(format!(
            "is to put out {}, who is on this {}",
            victim.name,
            if victim.side == side { "side" } else { "team" }
        ));
    }
    let enemies = level
        .combatants
        .iter()
        .filter(|other| !level.are_friends(other.side, victim.side));
    let may_harm = level.house_rules.effects().any(|effect| {
        matches!(
            effect,
            Effect::Hurt { .. } | Effect::Blast { .. } | Effect::Push { .. }
        )
    });
    let is_sealed =
        !may_harm && !may_change_routes(level) && !is_exposed_to(level, victim.start, enemies);
    is_sealed.then(|| {
        format!(
            "cannot be met: {} is sealed off by walls from every enemy",
            victim.name
        )
    })
}
