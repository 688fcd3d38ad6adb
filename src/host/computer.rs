//! Gets the computer players' orders without making the client wait for a long search.

use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, Seat, View};

/// Runs a job in the background. Whoever supplies it should wake the client when the job ends.
pub type Spawner = Arc<dyn Fn(Box<dyn FnOnce() + Send>) + Send + Sync>;

/// Everything that the computer's choice depends on.
#[derive(Clone, PartialEq)]
struct SearchInput {
    view: View,
    seed: u64,
}

impl SearchInput {
    fn of(battle: &Battle) -> Self {
        Self {
            view: battle.view().clone(),
            seed: battle.history().seed,
        }
    }
}

/// Only `expert` is really shared between threads. The other mutexes are there to make this type `Sync`.
pub struct ComputerPlayers {
    /// Decides for the players that answer in microseconds.
    quick: Mutex<Computer>,
    expert: Arc<Mutex<Computer>>,
    spawner: Spawner,
    /// Only one search runs at a time.
    running: Option<(SearchInput, Mutex<Receiver<Order>>)>,
    finished: Option<(SearchInput, Order)>,
}

impl ComputerPlayers {
    /// How long to wait for a new search. It is long enough for an easy decision to be returned at once.
    const SHORT_WAIT: Duration = Duration::from_millis(2);

    pub fn new(battle: &Battle, effort: Effort, spawner: Spawner) -> Self {
        let computer = || Mutex::new(Computer::new(battle.view(), effort));
        Self {
            quick: computer(),
            expert: Arc::new(computer()),
            spawner,
            running: None,
            finished: None,
        }
    }

    pub fn spawner(&self) -> Spawner {
        self.spawner.clone()
    }

    /// Returns the order for the battle's decider, or `None` while `expert` is still searching.
    pub fn decide(&mut self, seat: Seat, battle: &Battle) -> Option<Order> {
        if seat != Seat::Expert {
            let quick = self.quick.get_mut().unwrap_or_else(PoisonError::into_inner);
            return Some(quick.decide(seat, battle.view(), battle.history().seed));
        }
        let input = SearchInput::of(battle);
        if self.start_search(&input) {
            self.collect(Self::SHORT_WAIT);
        }
        self.order_for(&input)
    }

    /// Starts the search that [`ComputerPlayers::decide`] will need, if this player searches.
    pub fn think_ahead(&mut self, seat: Seat, battle: &Battle) {
        if seat == Seat::Expert {
            self.start_search(&SearchInput::of(battle));
        }
    }

    fn order_for(&self, input: &SearchInput) -> Option<Order> {
        let (searched, order) = self.finished.as_ref()?;
        (searched == input).then_some(*order)
    }

    /// Starts a search, unless one is running or the order is known already. Returns whether it started one.
    fn start_search(&mut self, input: &SearchInput) -> bool {
        self.collect(Duration::ZERO);
        if self.running.is_some() || self.order_for(input).is_some() {
            return false;
        }
        let (sender, receiver) = sync_channel(1);
        let expert = self.expert.clone();
        let SearchInput { view, seed } = input.clone();
        (self.spawner)(Box::new(move || {
            let mut expert = expert.lock().unwrap_or_else(PoisonError::into_inner);
            // Sending fails only if the battle has been closed meanwhile.
            let _ = sender.send(expert.decide(Seat::Expert, &view, seed));
        }));
        self.running = Some((input.clone(), Mutex::new(receiver)));
        true
    }

    /// Takes the result of the running search, if that ends within `wait`.
    fn collect(&mut self, wait: Duration) {
        let Some((input, mut receiver)) = self.running.take() else {
            return;
        };
        let channel = receiver.get_mut().unwrap_or_else(PoisonError::into_inner);
        match channel.recv_timeout(wait) {
            Ok(order) => self.finished = Some((input, order)),
            Err(RecvTimeoutError::Timeout) => self.running = Some((input, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a background calculation panicked"),
        }
    }
}
