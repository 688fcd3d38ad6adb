//! The clock of a live match. It is not stored, so an action gets its whole time again after the match has slept.

use std::time::{Duration, Instant};

use super::match_state::Match;
use crate::level::SideId;

/// Holds the side that is being timed, the number of its action, and when its time is up.
#[derive(Default)]
pub struct TurnClock(Option<((SideId, u64), Instant)>);

impl TurnClock {
    /// Starts the clock again whenever another side or another action is waited for.
    pub fn follow(&mut self, game: &Match, now: Instant) {
        let is_timed = |&side: &SideId| game.is_waiting_for(side) && game.player(side).has_come;
        let actions = game.battle.as_ref().map(|battle| battle.actions());
        let turn = game.deciding_side().filter(is_timed).zip(actions);
        let deadline = game
            .terms
            .clock
            .map(|seconds| now + Duration::from_secs(seconds.into()));
        if self.0.map(|(timed, _)| timed) != turn {
            self.0 = turn.zip(deadline);
        }
    }

    pub fn timed_side(&self) -> Option<SideId> {
        self.0.map(|((side, _), _)| side)
    }

    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.0
            .map(|(_, deadline)| deadline.saturating_duration_since(now))
    }

    pub fn has_run_out(&self, now: Instant) -> bool {
        self.time_left(now) == Some(Duration::ZERO)
    }
}
