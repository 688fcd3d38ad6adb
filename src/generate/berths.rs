//! Where the first team comes aboard. The others have the same places in their own parts of the ship.

use super::deck::Deck;
use super::plan::Plan;
use crate::grid::{Area, Square};

/// So that even a full squad has a choice of where to stand.
const SPARE_SQUARES: usize = 3;

#[derive(Clone)]
pub struct Berth {
    pub area: Area,
    /// The best first.
    pub squares: Vec<Square>,
}

impl Berth {
    /// `None` if there is no room for this many.
    pub fn find(deck: &Deck, plan: &Plan, combatants: usize) -> Option<Self> {
        let centre = plan.centre();
        let section = plan.berth();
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
        // A doorway is no place to wait.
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

/// First some squares that do not touch one another, and then the rest.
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
