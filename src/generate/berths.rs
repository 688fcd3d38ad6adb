//! Where each team comes aboard.

use super::deck::Deck;
use super::plan::{Plan, RoomKind, Section};
use crate::grid::{Area, Square};

/// Aft, fore, and then the docks to port and starboard.
pub fn areas(plan: &Plan) -> Vec<Area> {
    /// Any farther, and the first rounds would be only walking.
    const SECTIONS_FROM_HEART: usize = 2;
    let heart = plan.sections.len() / 2;
    let reach = heart.min(SECTIONS_FROM_HEART);
    let whole = |section: Section| Area {
        from: Square::new(section.aft, plan.keel - section.beam),
        to: Square::new(section.fore, plan.keel + section.beam),
    };
    let ends = [heart - reach, heart + reach].map(|place| whole(plan.sections[place]));
    let docks = plan.rooms.iter().filter(|room| room.kind == RoomKind::Dock);
    ends.into_iter()
        .chain(docks.map(|room| room.area))
        .collect()
}

/// Towards the middle of the ship, until it has this much bare floor.
pub fn widened(deck: &Deck, mut area: Area, centre: Square, floor: usize) -> Area {
    while area
        .squares()
        .filter(|&square| deck.is_vacant(square))
        .count()
        < floor
        && !area.contains(centre)
    {
        area.from.x -= i32::from(area.from.x > centre.x);
        area.to.x += i32::from(area.to.x < centre.x);
        area.from.y -= i32::from(area.from.y > centre.y);
        area.to.y += i32::from(area.to.y < centre.y);
    }
    area
}

/// The area's bare floor: first some squares that do not touch, from the front, and then the rest.
pub fn starting_squares(deck: &Deck, area: Area, centre: Square) -> Vec<Square> {
    let mut floor: Vec<_> = area
        .squares()
        .filter(|&square| deck.is_vacant(square))
        .collect();
    // A doorway is no place to wait.
    floor.sort_by_key(|&square| {
        (
            !deck.is_free(square),
            square.distance(centre),
            (square.y - centre.y).abs(),
        )
    });
    let mut spread = Vec::new();
    floor.retain(|&square| {
        let is_apart = spread
            .iter()
            .all(|&other: &Square| (square - other).steps() > 1);
        spread.extend(is_apart.then_some(square));
        !is_apart
    });
    [spread, floor].concat()
}
