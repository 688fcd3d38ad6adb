//! Says which computer player plays each side.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::findings::counterpart;
use crate::battle::{Effort, Seat};
use crate::level::Level;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Players {
    /// Players are keyed by side name, so that they apply to any variant. `tactical` plays every
    /// side that is not listed.
    pub seats: BTreeMap<String, Seat>,
    pub effort: Effort,
}

impl Players {
    /// Returns a player's name in the window, followed by its `--ai` name if that is different.
    pub fn both_names(seat: Seat) -> &'static str {
        match seat {
            Seat::Recruit => "Easy (recruit)",
            Seat::Tactical => "Normal (tactical)",
            Seat::Expert => "Hard (expert)",
            Seat::Person | Seat::Rush | Seat::Random => seat.name(),
        }
    }

    /// Returns the player of each side. A side that has a different name in the `other` level keeps its player.
    pub fn seats_in(&self, level: &Level, other: &Level) -> Vec<Seat> {
        let seat = |side| {
            let twin = counterpart(level, side, other).map(|twin| &other.side(twin).name);
            let mut names = [&level.side(side).name].into_iter().chain(twin);
            names
                .find_map(|name| self.seats.get(name))
                .copied()
                .unwrap_or(Seat::Tactical)
        };
        level.side_ids().map(seat).collect()
    }
}
