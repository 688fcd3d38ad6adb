//! Which computer player has each side.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::findings::counterpart;
use crate::battle::{Effort, Seat};
use crate::level::Level;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Players {
    /// By a side's name, so that they mean the same in any variant. Any other side is `tactical`'s.
    pub seats: BTreeMap<String, Seat>,
    pub effort: Effort,
}

impl Players {
    /// A player's name in the window, with its name for `--ai` if that is another.
    pub fn both_names(seat: Seat) -> &'static str {
        match seat {
            Seat::Recruit => "Easy (recruit)",
            Seat::Tactical => "Normal (tactical)",
            Seat::Expert => "Hard (expert)",
            Seat::Person | Seat::Rush | Seat::Random => seat.name(),
        }
    }

    /// By side. One that is called something else in the `other` level keeps its player.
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
