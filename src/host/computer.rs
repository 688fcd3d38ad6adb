//! Gets the computer players' orders without making the client wait for a long search.

use std::sync::{Arc, Mutex, PoisonError};

use super::search::{KeptPlayer, OrderSearch, SearchInput};
use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, Seat};
use crate::jobs::{self, Pending};

/// Wakes the client when a search ends.
pub type WakeClient = Arc<dyn Fn() + Send + Sync>;

pub struct ComputerPlayers {
    /// Decides for the players that answer in microseconds. The mutex is there to make this type `Sync`.
    quick: Mutex<Computer>,
    searcher: KeptPlayer,
    effort: Effort,
    pub wake_client: WakeClient,
    /// Only one search runs at a time.
    running: Option<(SearchInput, Pending<Order>)>,
    finished: Option<(SearchInput, Order)>,
}

impl ComputerPlayers {
    pub fn new(battle: &Battle, effort: Effort, wake_client: WakeClient) -> Self {
        Self {
            quick: Mutex::new(Computer::new(battle.view(), effort)),
            searcher: KeptPlayer::default(),
            effort,
            wake_client,
            running: None,
            finished: None,
        }
    }

    /// Returns the order for the battle's decider, or `None` while its player is still searching.
    pub fn decide(&mut self, seat: Seat, battle: &Battle) -> Option<Order> {
        if !Computer::may_take_long(seat, battle.level()) {
            let quick = self.quick.get_mut().unwrap_or_else(PoisonError::into_inner);
            return Some(quick.decide(seat, battle.view(), battle.history().seed));
        }
        let input = SearchInput::new(battle, seat, self.effort);
        if self.start_search(&input) {
            self.collect(Pending::take_after_short_wait);
        }
        self.order_for(&input)
    }

    /// Starts the search that [`ComputerPlayers::decide`] will need, if this player searches.
    pub fn think_ahead(&mut self, seat: Seat, battle: &Battle) {
        if Computer::may_take_long(seat, battle.level()) {
            self.start_search(&SearchInput::new(battle, seat, self.effort));
        }
    }

    fn order_for(&self, input: &SearchInput) -> Option<Order> {
        let (searched, order) = self.finished.as_ref()?;
        (searched == input).then_some(*order)
    }

    /// Starts a search, unless one is running or the order is known already. Returns whether it started one.
    fn start_search(&mut self, input: &SearchInput) -> bool {
        self.collect(Pending::take);
        if self.running.is_some() || self.order_for(input).is_some() {
            return false;
        }
        let search = OrderSearch {
            input: input.clone(),
            player: self.searcher.clone(),
        };
        let wake_client = self.wake_client.clone();
        self.running = Some((input.clone(), jobs::start(search, move || wake_client())));
        true
    }

    /// Keeps the result of the running search, if `take` gives it.
    fn collect(&mut self, take: fn(&mut Pending<Order>) -> Option<Order>) {
        if let Some(order) = self.running.as_mut().and_then(|(_, search)| take(search)) {
            self.finished = self.running.take().map(|(input, _)| (input, order));
        }
    }
}
