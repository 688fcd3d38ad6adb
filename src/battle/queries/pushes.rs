//! Where a push takes a body, and what stops it.

use super::context::RuleContext;
use super::numbers;
use crate::battle::events::Collided;
use crate::battle::model::{Blocked, Credit, Force, Motion, Push, PushCause, Slide, Stop};
use crate::battle::state::View;
use crate::grid::{Offset, Square, Terrain};
use crate::rules::{Number, collision};

/// Returns the length of a push, in squares, after the house rules have changed it.
#[inline]
pub fn push_length(view: &View, context: RuleContext, cause: PushCause, squares: i32) -> i32 {
    numbers::adjusted(
        view,
        Number::Push,
        context.caused_by(cause.label()),
        squares,
    )
}

/// Returns the vector of a push on the context's target. It is zero unless the target is in microgravity.
pub fn vector(
    view: &View,
    context: RuleContext,
    cause: PushCause,
    direction: Offset,
    squares: i32,
) -> Offset {
    let is_weightless = context
        .target
        .is_some_and(|pushed| view.board().is_weightless(pushed.at()));
    if is_weightless {
        direction * push_length(view, context, cause, squares)
    } else {
        Offset::ZERO
    }
}

/// Works out where a push takes its body. Returns `None` if the push moves nothing.
pub fn motion(view: &View, push: &Push) -> Option<Motion> {
    let from = view.place_of(push.who)?;
    let drifting = view.drift_of(push.who);
    let (vector, drift) = match push.force {
        Force::Along(vector) if view.board().is_weightless(from) => (vector, drifting + vector),
        Force::Grounded(vector) => (vector, Offset::ZERO),
        Force::Drift if drifting != Offset::ZERO => (drifting, drifting),
        Force::Suction { hole } => return suction(view, push, from, hole),
        Force::Along(_) | Force::Drift => return None,
    };
    let slide = match push.force {
        Force::Grounded(_) => view.board().shove(from, vector),
        _ => view.board().slide(from, vector),
    };
    let blocked = || {
        let travelled = (slide.to - from).steps();
        let next = from.line(vector).nth(travelled as usize)?;
        let step = next - slide.to;
        Some(Blocked {
            step,
            steps_left: vector.steps() - travelled,
            by: view
                .body_at(next)
                .filter(|_| !view.map().cuts_corner(slide.to, step)),
        })
    };
    Some(Motion {
        from,
        heading: vector,
        slide,
        drift: if slide.stop.is_some() {
            Offset::ZERO
        } else {
            drift
        },
        blocked: (slide.stop == Some(Stop::Obstacle)).then(blocked).flatten(),
    })
}

/// Returns how many squares a breach pulls a body on this square. The pull reaches wherever a blast would, even through
/// smoke.
pub fn pull_at(view: &View, hole: Square, square: Square) -> i32 {
    let rules = view.rules();
    let is_reached = view.map().is_in_blast(hole, rules.breach_radius, square);
    i32::from(is_reached) * (rules.breach_pull - hole.distance(square)).max(0)
}

/// Works out the pull towards a breach. Unlike any other push, it continues through gravity, and round the corners
/// beside the hole.
fn suction(view: &View, push: &Push, from: Square, hole: Square) -> Option<Motion> {
    let map = view.map();
    let pull = Some(pull_at(view, hole, from)).filter(|&pull| pull > 0)?;
    let squares = Some(push_length(
        view,
        RuleContext::of_harm(view, push.credit, push.who),
        PushCause::Breach,
        pull,
    ))
    .filter(|&squares| squares > 0)?;
    let snags = |corner: Square| map.at(corner).has_corners() && corner.distance(hole) > 1;
    let stopped = |to, stop, blocked| Motion {
        from,
        heading: hole - from,
        slide: Slide {
            to,
            stop: Some(stop),
        },
        drift: Offset::ZERO,
        blocked,
    };
    let mut here = from;
    for (steps_left, next) in (1..=squares).rev().zip(from.line(hole - from)) {
        let step = next - here;
        let corners = [Offset(step.0, 0), Offset(0, step.1)].map(|side| here + side);
        let is_snagged = step.is_diagonal() && corners.into_iter().any(snags);
        if is_snagged || map.at(next).stops_pushes() || view.occupant(next).is_some() {
            let by = view.body_at(next).filter(|_| !is_snagged);
            return Some(stopped(
                here,
                Stop::Obstacle,
                Some(Blocked {
                    step,
                    steps_left,
                    by,
                }),
            ));
        }
        here = next;
        if map.at(here) == Terrain::Void {
            return Some(stopped(here, Stop::Void, None));
        }
    }
    if !view.board().is_weightless(here) {
        return Some(stopped(here, Stop::Gravity, None));
    }
    Some(Motion {
        from,
        heading: hole - from,
        slide: Slide {
            to: here,
            stop: None,
        },
        drift: view.drift_of(push.who) + (here - from),
        blocked: None,
    })
}

/// Under the optional rule `collisions`, a push that an obstacle cuts short hurts both bodies.
pub fn collision(view: &View, push: &Push, motion: &Motion) -> Option<Collided> {
    let rules = view.rules();
    let blocked = motion.blocked.filter(|_| rules.collisions)?;
    let is_harmed = blocked.by.is_some_and(|struck| view.hp_of(struck) > 0);
    let is_ram = (push.cause == PushCause::Jet || push.who.object().is_some())
        && blocked
            .by
            .is_some_and(|struck| struck.combatant().is_some());
    let force = blocked.steps_left + i32::from(is_ram) * rules.ram_dice;
    Some(Collided {
        who: push.who,
        target: blocked.by,
        at: motion.slide.to,
        direction: blocked.step,
        speed: blocked.steps_left,
        mover_dice: collision::dice_count(rules, blocked.steps_left, push.is_own),
        target_dice: i32::from(is_harmed) * collision::dice_count(rules, force, false),
    })
}

/// Returns the push that a collision passes on to the body that was struck. It moves that body only if the body is
/// still there and weightless.
pub fn passed_on(view: &View, collided: &Collided, credit: Credit) -> Option<Push> {
    let struck = collided.target?;
    let [mover, mass] = [collided.who, struck].map(|body| view.level().mass_of(body));
    let squares = collision::push_on(view.rules(), collided.speed, mover?, mass?);
    let vector = collided.direction
        * push_length(
            view,
            RuleContext::of_harm(view, credit, struck),
            PushCause::Collision,
            squares,
        );
    Push::along(struck, vector, PushCause::Collision, credit)
}
