//! The matches that are awake. Any other match is only in the database, and costs no memory.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::action::MatchId;
use super::limits;
use super::room::Room;
use super::store::Store;
use crate::ai::Computer;
use crate::online::Refused;

/// A battle gives up its world after this long without a request.
const PARK_AFTER: Duration = Duration::from_millis(200);
/// A match that nobody follows goes to sleep after this long without a request.
const IDLE_AFTER: Duration = Duration::from_secs(30);
/// With more matches awake than this, those that nobody follows go to sleep at once, the longest idle first.
const MOST_AWAKE: usize = 1200;

pub struct Slot {
    room: Mutex<Room>,
    waiting_requests: AtomicUsize,
    /// Whether the match is in a queue for the server's own work, or is being worked on.
    pub is_queued: AtomicBool,
    /// Whether that work has been slow, and so belongs in the slow queue.
    pub is_slow: AtomicBool,
    /// Whether the computer has failed in this match, or has taken far too long.
    pub has_lost_computer: AtomicBool,
    pub computer: Mutex<Option<Computer>>,
}

pub struct Queue {
    sender: Sender<Arc<Slot>>,
    receiver: Mutex<Receiver<Arc<Slot>>>,
}

pub struct Rooms {
    pub store: Arc<Store>,
    awake: Mutex<HashMap<MatchId, Arc<Slot>>>,
    pub quick_queue: Queue,
    pub slow_queue: Queue,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that a stranger's input could make panic, and turns a panic into a refusal.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Refused> {
    let reason = "the server has met a fault in Driftfire, and could not do that";
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Refused::new(Refused::FAULT, reason))
}

impl Queue {
    fn new() -> Self {
        let (sender, receiver) = channel();
        let receiver = receiver.into();
        Self { sender, receiver }
    }

    pub fn wait_for_next(&self) -> Arc<Slot> {
        lock(&self.receiver)
            .recv()
            .expect("the queue holds its own sender")
    }
}

impl Slot {
    /// Runs work on the room alone. If it panics, the match is loaded afresh when it is next needed.
    pub fn with_room<T>(
        &self,
        work: impl FnOnce(&mut Room) -> Result<T, Refused>,
    ) -> Result<T, Refused> {
        let mut room = lock(&self.room);
        guarded(|| work(&mut room)).inspect_err(|_| room.forget_game())?
    }
}

impl Rooms {
    pub fn new(store: Store) -> Arc<Self> {
        Arc::new(Self {
            store: Arc::new(store),
            awake: Mutex::default(),
            quick_queue: Queue::new(),
            slow_queue: Queue::new(),
        })
    }

    fn slot(&self, id: MatchId) -> Arc<Slot> {
        let new_slot = || Slot {
            room: Room::new(id, self.store.clone()).into(),
            waiting_requests: AtomicUsize::new(0),
            is_queued: false.into(),
            is_slow: false.into(),
            has_lost_computer: false.into(),
            computer: None.into(),
        };
        let mut awake = lock(&self.awake);
        if awake.len() >= MOST_AWAKE && !awake.contains_key(&id) {
            let idle = awake
                .iter()
                .filter_map(|(&id, slot)| Some((idle_since(slot)?, id)));
            idle.min().and_then(|(_, id)| awake.remove(&id));
        }
        awake.entry(id).or_insert_with(|| new_slot().into()).clone()
    }

    /// Wakes a match, and answers a request in its room.
    pub fn visit<T>(
        &self,
        id: MatchId,
        work: impl FnOnce(&mut Room) -> Result<T, Refused>,
    ) -> Result<T, Refused> {
        let slot = self.slot(id);
        let has_room = slot.waiting_requests.fetch_add(1, SeqCst) < limits::MAX_WAITING_REQUESTS;
        let answer = Refused::unless(
            has_room,
            Refused::TOO_MANY,
            "this match is busy; try again in a moment",
        )
        .and_then(|()| {
            slot.with_room(|room| {
                room.last_contact = Instant::now();
                let answer = work(room);
                if room.has_work() {
                    self.enqueue(&slot);
                }
                answer
            })
        });
        slot.waiting_requests.fetch_sub(1, SeqCst);
        answer
    }

    pub fn enqueue(&self, slot: &Arc<Slot>) {
        if !slot.is_queued.swap(true, SeqCst) {
            let queue = if slot.is_slow.load(SeqCst) {
                &self.slow_queue
            } else {
                &self.quick_queue
            };
            (queue.sender.send(slot.clone())).expect("the queue holds its own receiver");
        }
    }

    /// Queues the work that time has brought, and puts idle matches to sleep. It never waits for a busy match.
    pub fn sweep(&self) {
        let slots: Vec<_> = lock(&self.awake).values().cloned().collect();
        for slot in slots {
            if let Ok(mut room) = slot.room.try_lock() {
                let is_idle = room.last_contact.elapsed() > IDLE_AFTER;
                room.note_absences(is_idle);
                if room.has_work() || room.needs_retry() {
                    self.enqueue(&slot);
                } else if room.last_contact.elapsed() > PARK_AFTER {
                    room.park();
                }
            }
        }
        lock(&self.awake)
            .retain(|_, slot| idle_since(slot).is_none_or(|since| since.elapsed() <= IDLE_AFTER));
    }
}

/// Returns when a match was last asked for anything, or `None` if it is in use or has followers.
fn idle_since(slot: &Arc<Slot>) -> Option<Instant> {
    let room = slot
        .room
        .try_lock()
        .ok()
        .filter(|_| Arc::strong_count(slot) == 1)?;
    room.followers.is_empty().then_some(room.last_contact)
}
