//! Describes where a move would leave the decider, and how its pace would affect attacks.

use crate::ai::tactical::tables::level_tables::SquareInfo;
use crate::battle::Pace;
use crate::grid::Sightline;

/// A square that the decider might stand on, as seen by one foe.
#[derive(Clone, Copy)]
pub struct Position {
    pub square_info: SquareInfo,
    pub distance: i32,
    /// This line of sight runs from the foe to the square, and is always clear.
    pub line: Sightline,
}

/// The effects that all moves at one pace have in common.
#[derive(Clone, Copy)]
pub struct PaceEffects {
    pub pace: Pace,
    /// These modifiers apply to the mover's own attack, and to attacks on the mover.
    pub attack: i32,
    pub defence: i32,
    /// The deed after the move scores at least this much.
    pub deed: f32,
    /// This is the cost of the extra time that house rules make the move take.
    pub time_cost: f32,
}

impl PaceEffects {
    pub fn still(attack: i32, deed: f32) -> Self {
        Self {
            pace: Pace::Still,
            attack,
            defence: 0,
            deed,
            time_cost: 0.0,
        }
    }
}
