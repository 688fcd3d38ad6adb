//! The search for one order, as a background job.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, Seat, View};
use crate::jobs::Job;

/// Everything that the computer's choice depends on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchInput {
    view: View,
    seat: Seat,
    seed: u64,
    effort: Effort,
}

impl SearchInput {
    pub fn new(battle: &Battle, seat: Seat, effort: Effort) -> Self {
        Self {
            view: battle.view().clone(),
            seat,
            seed: battle.history().seed,
            effort,
        }
    }

    fn has_same_player_as(&self, other: &Self) -> bool {
        self.view.is_of_same_level(&other.view) && self.effort == other.effort
    }
}

/// Keeps a player and its tables from one search to the next, with the input that it was made for.
#[derive(Clone, Default)]
pub struct KeptPlayer(Arc<Mutex<Option<(SearchInput, Computer)>>>);

impl KeptPlayer {
    fn of_this_thread() -> Self {
        thread_local! {
            static KEPT: KeptPlayer = KeptPlayer::default();
        }
        KEPT.with(Self::clone)
    }
}

#[derive(Serialize, Deserialize)]
pub struct OrderSearch {
    pub input: SearchInput,
    /// A browser's worker cannot be sent the host's player, so it keeps its own.
    #[serde(skip, default = "KeptPlayer::of_this_thread")]
    pub player: KeptPlayer,
}

impl Job for OrderSearch {
    type Output = Order;

    fn run(self) -> Order {
        let Self { input, player } = self;
        let mut kept = player.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(first, _)| !first.has_same_player_as(&input));
        let (_, computer) =
            kept.get_or_insert_with(|| (input.clone(), Computer::new(&input.view, input.effort)));
        computer.decide(input.seat, &input.view, input.seed)
    }
}
