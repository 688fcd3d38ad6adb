//! The threads that give the computer's orders and keep the clocks.
//!
//! A match gets one order and then goes to the back of its queue. One whose orders take long has a queue of its own kind,
//! so it never delays the quick ones.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::{Duration, Instant};

use super::action::{Action, Giver};
use super::limits;
use super::room::Room;
use super::rooms::{Queue, Rooms, Slot, guarded, lock};
use crate::ai::Computer;
use crate::battle::{Effort, Order, Seat, View};
use crate::online::Refused;

const SWEEP_EVERY: Duration = Duration::from_millis(200);
const SLOW_WORK: Duration = Duration::from_millis(100);
/// A match is not known to be slow until it has been once, so a few threads are kept for the quick ones.
const QUICK_THREADS: usize = 4;

/// All that the computer needs for one order, so that the match is free while it thinks.
struct Turn {
    seat: Seat,
    view: View,
    seed: u64,
    order_count: usize,
}

pub fn start(rooms: &Arc<Rooms>) {
    let spawn = |threads: usize, queue: fn(&Rooms) -> &Queue| {
        for rooms in vec![rooms.clone(); threads] {
            thread::spawn(move || {
                loop {
                    work_on(&rooms, &queue(&rooms).wait_for_next());
                }
            });
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    spawn(QUICK_THREADS, |rooms| &rooms.quick_queue);
    spawn(cores.max(2), |rooms| &rooms.slow_queue);
    let rooms = rooms.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(SWEEP_EVERY);
            rooms.sweep();
        }
    });
}

fn work_on(rooms: &Rooms, slot: &Arc<Slot>) {
    let began = Instant::now();
    let done = slot.with_room(next_turn).and_then(|turn| match turn {
        Some(turn) => play(slot, &turn),
        None => Ok(()),
    });
    slot.is_slow.fetch_or(began.elapsed() > SLOW_WORK, SeqCst);
    slot.is_queued.store(false, SeqCst);
    // Anything else that has failed is tried again at the next sweep.
    let _ = slot.with_room(|room| {
        match done {
            Ok(()) if room.has_work() => rooms.enqueue(slot),
            Err(why) if why.status == Refused::FAULT && room.game().is_err() => {
                room.dismiss_followers(&why, |_| true)
            }
            _ => {}
        }
        Ok(())
    });
}

/// Does whatever needs no thought, and returns the computer's turn if it has one.
fn next_turn(room: &mut Room) -> Result<Option<Turn>, Refused> {
    room.publish()?;
    room.begin_if_ready()?;
    if room.is_out_of_time() {
        // This ends an action, and also declines any question.
        room.commit(&Action::Order(Order::End, Giver::Server))?;
    }
    let seat = room.deciding_computer();
    let game = room.game()?;
    Ok(seat.zip(game.battle.as_ref()).map(|(seat, battle)| Turn {
        seat,
        view: battle.view().clone(),
        seed: game.terms.seed.number,
        order_count: game.order_count(),
    }))
}

fn play(slot: &Slot, turn: &Turn) -> Result<(), Refused> {
    // The match goes back to its queue, which is now the slow one.
    if Computer::may_take_long(turn.seat, turn.view.level()) && !slot.is_slow.swap(true, SeqCst) {
        return Ok(());
    }
    let order = decide(slot, turn).named(turn.view.level());
    let given = slot.with_room(|room| {
        let is_still_its_turn =
            room.game()?.order_count() == turn.order_count && room.deciding_computer().is_some();
        match is_still_its_turn {
            true => room.commit(&Action::Order(order, Giver::Server)),
            false => Ok(()),
        }
    });
    let has_failed = given
        .as_ref()
        .is_err_and(|why| why.status != Refused::UNAVAILABLE);
    slot.has_lost_computer.fetch_or(has_failed, SeqCst);
    given
}

fn decide(
    slot: &Slot,
    Turn {
        seat, view, seed, ..
    }: &Turn,
) -> Order {
    if slot.has_lost_computer.load(SeqCst) {
        return Order::End;
    }
    let began = Instant::now();
    let mut kept = lock(&slot.computer);
    let order = guarded(|| {
        let computer = kept.get_or_insert_with(|| Computer::new(view, Effort::default()));
        computer.decide(*seat, view, *seed)
    });
    let is_lost = order.is_err() || began.elapsed() > limits::LONGEST_DECISION;
    slot.has_lost_computer.store(is_lost, SeqCst);
    order.unwrap_or(Order::End)
}
