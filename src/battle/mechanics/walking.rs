//! Steps, runs and sprints.
//!
//! If something could react to a walk, it goes one square at a time and can be stopped on any of them. Otherwise it goes
//! the whole path at once, which is quicker. A walker passes over the squares of its friends without pausing, because it
//! could not stop there.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Halted, Moved};
use crate::battle::model::{Reachable, Refusal, Waypoints, ensure};
use crate::battle::queries::{goals, movement, triggers};
use crate::battle::state::{
    ById, CombatantState, CurrentWalk, Position, Posture, View, WalkProgress,
};
use crate::battle::steps::{
    Agenda, LookAround, Passage, Place, SquareEntered, StopWalk, TellOfTravel, Travel, Trigger,
    Walk, WalkOn,
};
use crate::grid::{Path, Square};
use crate::level::house_rules::Event;

pub fn check(
    view: &View,
    me: &CombatantState,
    to: Square,
    via: Waypoints,
) -> Result<Walk, Refusal> {
    me.can_walk()?;
    ensure(view.map().at(to).is_walkable(), Refusal::NoFooting)?;
    ensure(view.occupant(to).is_none(), Refusal::Occupied)?;
    let speed = movement::speed(view, me);
    let (cost, path) =
        movement::route(view, me, via, to, speed).ok_or_else(|| why_not(view, me, to, speed))?;
    Ok(Walk {
        who: me.id(),
        path,
        end: movement::reachable_at_speed(view, speed, to, cost),
    })
}

/// Says why there is no route to a square. If there would be one on an empty board, it names whoever blocks that.
#[cold]
fn why_not(view: &View, me: &CombatantState, to: Square, speed: i32) -> Refusal {
    let budget = movement::budget_at_speed(view, speed);
    let open_route = view
        .map()
        .walk(view.rules().walk_costs(), me.at(), to, budget, |_| false);
    let blocked = open_route.and_then(|(_, path)| {
        path.iter()
            .copied()
            .find(|&at| movement::blocks(view, me, at))
    });
    blocked
        .and_then(|at| view.occupant(at))
        .map_or(Refusal::TooFar, |other| Refusal::InTheWay(other.id()))
}

/// Logs each house rule that changes the walker's speed.
pub fn log_speed_rules(OnStep(walk, view, mut log, _): OnStep<Walk>) {
    log.logging_rule_changes(|| movement::speed(view, &view[walk.who]));
}

/// Makes a walk that every side sees and no rule reacts to. The order's check has found that its path is clear.
pub fn walk_in_plain_sight(
    OnStep(&Walk { who, ref path, end }, view, mut log, _): OnStep<Walk>,
    mut postures: ById<Posture>,
    mut positions: ById<Position>,
) {
    postures[who] = view[who].after_walk(end).posture;
    positions[who] = Position(end.to);
    log.tell(Moved {
        who,
        from: view[who].at(),
        path: path.clone(),
        pace: end.pace,
        halted: false,
    });
}

/// Starts a walk. It goes one square at a time if a house rule could react to it, or if `IS_ALWAYS_WATCHED`. Under fog it
/// does so whenever the level has such a rule, so that its events never show whether an unseen enemy is watching.
pub fn start<const IS_ALWAYS_WATCHED: bool>(
    OnStep(order, view, _, agenda): OnStep<Walk>,
    mut postures: ById<Posture>,
    mut current: ResMut<CurrentWalk>,
) {
    let me = &view[order.who];
    let open = open_squares(view, me, &order.path);
    let is_blocked = open < order.path.len();
    let end = if is_blocked {
        end_of(view, me, me.at(), &order.path[..open])
    } else {
        order.end
    };
    postures[order.who] = me.after_walk(end).posture;
    let mut walk = WalkProgress {
        who: order.who,
        start: me.at(),
        path: order.path[..open].into(),
        pace: end.pace,
        walked: 0,
        is_blocked,
        is_next_step_announced: false,
    };
    let is_watched = IS_ALWAYS_WATCHED
        || view.level().house_rules.reacts_to_steps()
            && (view.level().header.fog || triggers::could_react_to_walk(view, me));
    if is_watched {
        current.0 = Some(walk);
        agenda.add(WalkOn);
    } else {
        travel(&mut walk, open, is_blocked, agenda);
        announce_passage(walk, view, agenda);
    }
}

/// Adds the steps that go this many squares further along the path, and log them.
fn travel(walk: &mut WalkProgress, squares: usize, halted: bool, agenda: &mut Agenda) {
    let (who, from) = (walk.who, walk.reached());
    let path: Path = walk.path[walk.walked..][..squares].into();
    walk.walked += squares;
    agenda.add(Travel {
        who,
        path: path.clone(),
        is_walk: true,
    });
    agenda.add(TellOfTravel::Walk(Moved {
        who,
        from,
        path,
        pace: walk.pace,
        halted,
    }));
}

/// Goes on to the next free square, or ends the walk. A walker that has been put out, knocked down, moved or set
/// drifting stops where it is, and so does one that has reached its exit.
pub fn walk_on(
    OnStep(_, view, _, agenda): OnStep,
    mut postures: ById<Posture>,
    mut current: ResMut<CurrentWalk>,
) {
    let Some(mut walk) = current.0.take() else {
        return;
    };
    let (who, here) = (walk.who, walk.reached());
    let me = &view[who];
    let ahead = &walk.path[walk.walked..];
    let is_leaving =
        walk.walked > 0 && view.level().has_staged_goals && goals::is_exit_for(view, who, here);
    let is_stopped =
        me.at() != here || me.health.out || me.posture.prone || me.is_drifting() || is_leaving;
    let open = if is_stopped {
        0
    } else {
        open_squares(view, me, ahead)
    };
    let next_free = ahead[..open]
        .iter()
        .position(|&square| view.occupant(square).is_none());
    let Some(last) = next_free else {
        if !is_stopped && (walk.is_blocked || !ahead.is_empty()) {
            travel(&mut walk, 0, true, agenda);
        }
        stop_here(&mut walk, view, &mut postures);
        return announce_passage(walk, view, agenda);
    };
    let to = ahead[last];
    if !walk.is_next_step_announced && triggers::listens_for(view, Event::BeforeStep) {
        walk.is_next_step_announced = true;
        agenda.add(Trigger::of_step(Event::BeforeStep, who, here, to));
    } else {
        walk.is_next_step_announced = false;
        travel(&mut walk, last + 1, false, agenda);
        triggers::announce(agenda, view, || {
            Trigger::of_step(Event::Step, who, here, to)
        });
        agenda.add(SquareEntered { who });
    }
    agenda.add(WalkOn);
    current.0 = Some(walk);
}

pub fn stop(
    OnStep(&StopWalk { who, is_logged }, view, mut log, _): OnStep<StopWalk>,
    mut postures: ById<Posture>,
    mut current: ResMut<CurrentWalk>,
) {
    if let Some(walk) = current.0.as_mut().filter(|walk| walk.who == who) {
        if is_logged && (walk.is_blocked || walk.walked < walk.path.len()) && !view[who].health.out
        {
            log.tell(Halted { who, weapon: None });
        }
        stop_here(walk, view, &mut postures);
    }
}

/// Cuts the path off at the square reached. The walker keeps its pace, because its move is spent, but only the squares
/// that it has covered count as a run-up.
fn stop_here(walk: &mut WalkProgress, view: &View, postures: &mut ById<Posture>) {
    walk.is_blocked = false;
    if walk.walked < walk.path.len() {
        walk.path = walk.path[..walk.walked].into();
        postures[walk.who].walked = end_of(view, &view[walk.who], walk.start, &walk.path).squares;
    }
}

fn announce_passage(walk: WalkProgress, view: &View, agenda: &mut Agenda) {
    if triggers::watches_passages(view) {
        agenda.add(Passage {
            who: walk.who,
            from: Some(walk.start),
            route: walk.path,
        });
    }
}

/// Returns how many squares of a path can be walked. The walk ends on the last unoccupied square before the first
/// obstacle.
fn open_squares(view: &View, me: &CombatantState, path: &[Square]) -> usize {
    let mut steps = std::iter::once(&me.position.0).chain(path).zip(path);
    let blocked = steps.position(|(&here, &next)| {
        movement::blocks(view, me, next) || !view.map().can_step(here, next - here)
    });
    let open = &path[..blocked.unwrap_or(path.len())];
    open.iter()
        .rposition(|&square| view.occupant(square).is_none())
        .map_or(0, |last| last + 1)
}

fn end_of(view: &View, me: &CombatantState, start: Square, path: &[Square]) -> Reachable {
    let costs = view.rules().walk_costs();
    let mut here = start;
    let mut cost = 0;
    for &next in path {
        cost += costs.of(next - here, view.map().at(next));
        here = next;
    }
    movement::reachable_at_speed(view, movement::speed(view, me), here, cost)
}

/// Moves a traveller one square at a time. Under fog, each side must learn which of those squares it saw the traveller
/// on.
pub fn look_from_each_square(OnStep(&Travel { who, ref path, .. }, _, _, agenda): OnStep<Travel>) {
    for &at in path.iter() {
        agenda.add(Place { who, at });
        agenda.add(LookAround { who });
    }
}

pub fn go_to_last_square(InRef(travel): InRef<Travel>, mut positions: ById<Position>) {
    if let Some(&at) = travel.path.last() {
        positions[travel.who] = Position(at);
    }
}

pub fn place(InRef(&Place { who, at }): InRef<Place>, mut positions: ById<Position>) {
    positions[who] = Position(at);
}
