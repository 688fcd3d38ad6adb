//! Finds the area where the first team starts. Every other team starts in the matching area of its
//! own part of the ship.

use super::deck::Deck;
use super::floor_plan::FloorPlan;
use crate::grid::{Area, Square};

/// A starting area has this many extra squares, so that even a full squad has a choice of where to stand.
const SPARE_SQUARES: usize = 3;

#[derive(Clone)]
pub struct SpawnArea {
    pub area: Area,
    /// The squares that combatants can start on are listed best first.
    pub squares: Vec<Square>,
}

impl SpawnArea {
    /// Finds a starting area for this many combatants, or returns `None` if there is no room.
    pub fn find(deck: &Deck, plan: &FloorPlan, combatants: usize) -> Option<Self> {
        let centre = plan.centre();
        let section = plan.spawn_section();
        let mut area = Area {
            from: Square::new(section.aft, plan.keel - section.beam),
            to: Square::new(section.fore, plan.keel + section.beam),
        };
        let floor = |area: Area| area.squares().filter(|&square| deck.is_vacant(square));
        while floor(area).count() < combatants + SPARE_SQUARES {
            area.to.x += 1;
            let corner = Square::new(area.to.x, area.from.y);
            plan.symmetry.is_in_first_part(corner).then_some(())?;
        }
        let mut squares: Vec<_> = floor(area).collect();
        // Doorways are sorted last, since nobody should start in one.
        squares.sort_by_key(|&square| {
            (
                !deck.is_free(square),
                square.distance(centre),
                (square.y - centre.y).abs(),
            )
        });
        Some(Self {
            area,
            squares: spread_out(squares),
        })
    }
}

/// Reorders squares so that the list begins with squares that do not touch one another.
fn spread_out(mut squares: Vec<Square>) -> Vec<Square> {
    let mut spread = Vec::new();
    squares.retain(|&square| {
        let is_apart = spread
            .iter()
            .all(|&other: &Square| (square - other).steps() > 1);
        spread.extend(is_apart.then_some(square));
        !is_apart
    });
    [spread, squares].concat()
}
