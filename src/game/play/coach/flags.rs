//! The squares that the coach suggests for a lesson.

use super::PUPIL;
use super::lessons::{Lesson, is_beside_crate};
use crate::battle::{Fighter, Order, Plan, Reachable, View};
use crate::grid::{Offset, Square};

/// The few nearest that would serve.
pub fn squares_for(view: &View, lesson: Lesson) -> Vec<Square> {
    let map = view.map();
    let is_covered = |square| {
        let mut lines = view
            .enemies_of(PUPIL)
            .map(|enemy| map.sightline(enemy.at(), square));
        lines.any(|line| line.is_clear() && line.target_has_cover())
    };
    let is_before_door = |square: Square| {
        let mut closed = view
            .objects()
            .filter(|(id, state)| !state.open && view.level().object(*id).is_usable());
        closed.any(|(_, door)| door.at.distance(square) == 1 && !(door.at - square).is_diagonal())
    };
    let serves = |end: &Reachable| match lesson {
        Lesson::Cover => is_beside_crate(map, end.to),
        Lesson::Knockback | Lesson::DigIn => {
            view.board().is_weightless(end.to) && sets_adrift(view, end.to)
        }
        Lesson::Door => is_before_door(end.to),
        _ => false,
    };
    let mut moves: Vec<_> = view.moves().into_iter().filter(serves).collect();
    moves.sort_by_key(|end| (lesson == Lesson::Cover && !is_covered(end.to), end.squares));
    moves.into_iter().take(3).map(|end| end.to).collect()
}

/// Whether a burst from this square, at some enemy, would leave the decider drifting.
fn sets_adrift(view: &View, square: Square) -> bool {
    let Some(me) = view.decider() else {
        return false;
    };
    let there = view.with(me.placed(square));
    let drift = |enemy: &Fighter| {
        let Ok(Plan::Attack(attack)) = there.check(Order::fire(enemy.id(), me.pose.in_hand, true))
        else {
            return None;
        };
        Some(
            there
                .motion(&there.recoil_push(&attack, enemy.at())?)?
                .drift,
        )
    };
    view.opponents_of(me.side())
        .filter_map(drift)
        .any(|drift| drift != Offset::ZERO)
}
