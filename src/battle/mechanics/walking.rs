//! Steps, runs and sprints.
//!
//! If some mechanic takes the step `SquareEntered`, a walk goes one square at a time and can be stopped on any of
//! them. Otherwise nothing could happen on the way, so it goes the whole path at once, which is quicker.
//! A walker passes over the squares of its friends without pausing, because it could not stop there.

use bevy_ecs::prelude::*;

use super::log::Log;
use crate::battle::events::Moved;
use crate::battle::model::{Reachable, Refusal, ensure};
use crate::battle::queries::{movement, triggers};
use crate::battle::state::{
    ById, CombatantState, CurrentWalk, Position, Posture, View, WalkProgress,
};
use crate::battle::steps::{
    Agenda, AwaitReactions, LookAround, Passage, Place, SquareEntered, TellOfTravel, Travel, Walk,
    WalkOn,
};
use crate::grid::{Path, Square};

pub fn check(view: &View, me: &CombatantState, to: Square) -> Result<Walk, Refusal> {
    me.can_walk()?;
    ensure(view.map().at(to).is_walkable(), Refusal::NoFooting)?;
    ensure(view.occupant(to).is_none(), Refusal::Occupied)?;
    let costs = view.rules().walk_costs();
    let speed = movement::speed(view, me);
    let walk = view.map().walk(
        costs,
        me.at(),
        to,
        movement::budget_at_speed(view, speed),
        |square| movement::blocks(view, me, square),
    );
    let (cost, path) = walk.ok_or(Refusal::TooFar)?;
    Ok(Walk {
        who: me.id(),
        path,
        end: movement::reachable_at_speed(view, speed, to, cost),
    })
}

/// Logs each house rule that changes the walker's speed.
pub fn log_speed_rules(InRef(walk): InRef<Walk>, view: Res<View>, mut log: Log) {
    log.logging_rule_changes(|| movement::speed(&view, &view[walk.who]));
}

/// Makes a walk that every side sees and no rule reacts to. The order's check has found that its path is clear.
pub fn walk_in_plain_sight(
    InRef(&Walk { who, ref path, end }): InRef<Walk>,
    view: Res<View>,
    mut postures: ById<Posture>,
    mut positions: ById<Position>,
    mut log: Log,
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

/// Walks as far as unseen enemies and objects allow, all at once. It is used if no mechanic takes `SquareEntered`.
pub fn walk_whole_path(
    InRef(walk): InRef<Walk>,
    view: Res<View>,
    mut postures: ById<Posture>,
    mut agenda: ResMut<Agenda>,
) {
    let mut walk = set_off(walk, &view, &mut postures);
    agenda.add(Travel {
        who: walk.who,
        path: walk.path.clone(),
        is_walk: true,
    });
    walk.walked = walk.path.len();
    conclude(walk, &view, &mut agenda);
}

pub fn start_watched_walk(
    InRef(walk): InRef<Walk>,
    view: Res<View>,
    mut postures: ById<Posture>,
    mut current: ResMut<CurrentWalk>,
    mut agenda: ResMut<Agenda>,
) {
    advance(
        current.0.insert(set_off(walk, &view, &mut postures)),
        &view,
        &mut agenda,
    );
}

/// Keeps as much of the path as unseen enemies and objects allow, and gives the walker its pace.
fn set_off(walk: &Walk, view: &View, postures: &mut ById<Posture>) -> WalkProgress {
    let me = &view[walk.who];
    let open = open_squares(view, me, &walk.path);
    let halted = open < walk.path.len();
    let path: Path = walk.path[..open].into();
    let end = if halted {
        end_of(view, me, me.at(), &path)
    } else {
        walk.end
    };
    postures[walk.who] = me.after_walk(end).posture;
    WalkProgress {
        who: walk.who,
        start: me.at(),
        path,
        pace: end.pace,
        walked: 0,
        told: 0,
        halted,
        is_halt_logged: false,
        is_open_to_reactions: false,
    }
}

/// Goes as far as the next free square. A walk that is blocked at once travels no squares.
fn advance(walk: &mut WalkProgress, view: &View, agenda: &mut Agenda) {
    let who = walk.who;
    let ahead = &walk.path[walk.walked..];
    let next_free = ahead
        .iter()
        .position(|&square| view.occupant(square).is_none());
    let squares = next_free.map_or(0, |next| next + 1);
    agenda.add(Travel {
        who,
        path: ahead[..squares].into(),
        is_walk: true,
    });
    walk.walked += squares;
    if squares > 0 {
        agenda.add(AwaitReactions);
        agenda.add(SquareEntered { who });
        agenda.add(WalkOn);
    }
}

pub fn await_reactions(mut current: ResMut<CurrentWalk>) {
    if let Some(walk) = &mut current.0 {
        walk.is_open_to_reactions = true;
    }
}

/// Continues the walk, as far as its path is still clear. A walker that has been put out, knocked down, moved or set
/// drifting stops where it is.
pub fn walk_on(
    view: Res<View>,
    mut postures: ById<Posture>,
    mut current: ResMut<CurrentWalk>,
    mut agenda: ResMut<Agenda>,
) {
    let Some(walk) = &mut current.0 else { return };
    walk.is_open_to_reactions = false;
    let me = &view[walk.who];
    let (behind, ahead) = walk.path.split_at(walk.walked);
    let can_go_on =
        behind.last() == Some(&me.at()) && !(me.health.out || me.posture.prone || me.is_drifting());
    let open = if can_go_on {
        open_squares(&view, me, ahead)
    } else {
        0
    };
    if open < ahead.len() {
        shorten(walk, walk.walked + open, &view, &mut postures);
    }
    if open > 0 {
        advance(walk, &view, &mut agenda);
    }
}

pub fn stop(view: Res<View>, mut postures: ById<Posture>, mut current: ResMut<CurrentWalk>) {
    if let Some(walk) = current
        .0
        .as_mut()
        .filter(|walk| walk.walked < walk.path.len())
    {
        shorten(walk, walk.walked, &view, &mut postures);
    }
}

/// Cuts the walk's path to this many squares. The walker keeps its pace, because its move is spent, but only the
/// squares that it covers count as a run-up.
fn shorten(walk: &mut WalkProgress, squares: usize, view: &View, postures: &mut ById<Posture>) {
    walk.path = walk.path[..squares].into();
    walk.halted = true;
    postures[walk.who].walked = end_of(view, &view[walk.who], walk.start, &walk.path).squares;
}

/// Logs the squares walked so far ahead of the steps that a reaction has just added, so that the log is in the right
/// order whatever those steps are.
pub fn log_walk_before_reaction(mut current: ResMut<CurrentWalk>, mut agenda: ResMut<Agenda>) {
    if let Some(walk) = &mut current.0
        && walk.is_open_to_reactions
        && walk.told < walk.walked
        && agenda.has_new_steps()
    {
        agenda.add_first(untold_part(walk));
    }
}

pub fn finish_watched_walk(
    view: Res<View>,
    mut current: ResMut<CurrentWalk>,
    mut agenda: ResMut<Agenda>,
) {
    if let Some(walk) = current.0.take() {
        conclude(walk, &view, &mut agenda);
    }
}

fn conclude(mut walk: WalkProgress, view: &View, agenda: &mut Agenda) {
    // If a walk is cut short and has no squares left to log, an event without squares says that it has stopped.
    let walker = &view[walk.who];
    let has_stopped_here =
        !walker.health.out && walker.at() == walk.path.last().copied().unwrap_or(walk.start);
    if walk.told < walk.walked || walk.halted && !walk.is_halt_logged && has_stopped_here {
        agenda.add(untold_part(&mut walk));
    }
    if triggers::watches_passages(view) {
        agenda.add(Passage {
            who: walk.who,
            from: Some(walk.start),
            route: walk.path,
        });
    }
}

fn untold_part(walk: &mut WalkProgress) -> TellOfTravel {
    let first = std::mem::replace(&mut walk.told, walk.walked);
    walk.is_halt_logged = walk.halted && walk.walked == walk.path.len();
    let untold = &walk.path[first..walk.walked];
    TellOfTravel::Walk(Moved {
        who: walk.who,
        from: walk.path[..first].last().copied().unwrap_or(walk.start),
        path: untold.into(),
        pace: walk.pace,
        halted: walk.is_halt_logged,
    })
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
pub fn look_from_each_square(
    InRef(&Travel { who, ref path, .. }): InRef<Travel>,
    mut agenda: ResMut<Agenda>,
) {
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
