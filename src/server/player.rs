//! What a match records of one side and whoever plays it.

use crate::battle::{Order, Seat};
use crate::grid::Square;

#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    Order(Order),
    Undo,
}

pub struct Player {
    pub seat: Seat,
    pub has_joined: bool,
    /// Whether a person has claimed the side or acted for it. Until then its clock does not run.
    pub has_come: bool,
    pub has_resigned: bool,
    /// Who was last given the side because it had been abandoned.
    pub reassigned_to: Option<Seat>,
    /// The text of the squad that the side has chosen.
    pub squad: Option<String>,
    /// Where the side's combatants are to start, once it is ready.
    pub squares: Option<Vec<Square>>,
    /// Each of the side's decisions is kept, so that a repeated request can be recognised.
    pub decisions: Vec<Decision>,
    /// How many of the match's stored actions a person has caused for this side.
    pub action_count: usize,
    /// How many orders the battle had had once the side gave its last. A recap starts from there.
    pub last_order: usize,
}

impl Player {
    pub fn new(seat: Seat, squad: Option<&str>) -> Self {
        Self {
            seat,
            has_joined: false,
            has_come: false,
            has_resigned: false,
            reassigned_to: None,
            squad: squad.map(String::from),
            squares: None,
            decisions: Vec::new(),
            action_count: 0,
            last_order: 0,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.seat != Seat::Person || self.squares.is_some()
    }
}
