//! Plays a study's battles on several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::tally::{Findings, Tally};
use crate::ai::Computer;
use crate::battle::{Battle, Effort, Seat};
use crate::level::Level;

/// The same seeds played on one or more versions of a level.
#[derive(Clone)]
pub struct Study {
    /// The first is the one that the others are compared with.
    pub levels: Vec<Arc<Level>>,
    /// By side; `tactical` where there is none.
    pub seats: Vec<Seat>,
    pub effort: Effort,
    /// Game `i` uses this plus `i`.
    pub first_seed: u64,
    pub games: u64,
    pub threads: Option<NonZeroUsize>,
}

/// What a running study has found so far, and the way to stop it.
pub struct Progress {
    findings: Mutex<Findings>,
    next_game: AtomicU64,
    stopped: AtomicBool,
}

impl Progress {
    pub fn new(study: &Study) -> Self {
        Self {
            findings: Mutex::new(Findings::new(&study.levels)),
            next_game: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Battles under way are abandoned, and those that are done are kept.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }
}

/// Has the computer play on until the battle is over, or until `go_on` says no. That is asked before each order.
pub fn play_out(
    battle: &mut Battle,
    computer: &mut Computer,
    seats: &[Seat],
    mut go_on: impl FnMut(&Battle) -> bool,
) -> Result<(), crate::battle::Refusal> {
    let seed = battle.history().seed;
    while let Some(side) = battle.view().side.filter(|_| go_on(battle)) {
        let seat = seats.get(side.index()).copied().unwrap_or(Seat::Tactical);
        battle.order(computer.decide(seat, battle.view(), seed))?;
    }
    Ok(())
}

impl Study {
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// Every tally is a sum or a least value, so the result does not depend on who played which game.
    pub fn run(&self, progress: &Progress) {
        // With 0, the pool has a thread for each core.
        match rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, NonZeroUsize::get))
            .build()
        {
            Ok(pool) => {
                pool.broadcast(|_| self.work(progress));
            }
            Err(_) => self.work(progress),
        }
    }

    /// As [`Study::run`], calling `tick` a few times a second so that progress can be shown.
    pub fn run_watched(&self, progress: &Progress, tick: impl Fn() + Send) {
        std::thread::scope(|scope| {
            let (_working, finished) = channel::<()>();
            scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(200))
                    == Err(RecvTimeoutError::Timeout)
                {
                    tick();
                }
            });
            self.run(progress);
        });
    }

    fn work(&self, progress: &Progress) {
        const REPORT_EVERY: Duration = Duration::from_millis(100);
        let table = |level: &Arc<Level>| {
            let battle = Battle::forgetful(level.clone());
            (Computer::new(battle.view(), self.effort), battle)
        };
        let mut tables: Vec<_> = self.levels.iter().map(table).collect();
        let mut findings = Findings::new(&self.levels);
        let mut reported = Instant::now();
        let mut game: Vec<_> = self.levels.iter().map(|level| Tally::new(level)).collect();
        loop {
            let index = progress.next_game.fetch_add(1, Relaxed);
            let seed = self.first_seed.wrapping_add(index);
            let mut plays = tables.iter_mut().zip(&mut game);
            if index >= self.games
                || !plays.all(|((computer, battle), tally)| {
                    self.play(battle, computer, seed, tally, progress)
                })
            {
                break;
            }
            findings.add_game(&mut game);
            if reported.elapsed() > REPORT_EVERY {
                progress.findings().absorb(&mut findings);
                reported = Instant::now();
            }
        }
        progress.findings().absorb(&mut findings);
    }

    /// False if the study was stopped first.
    fn play(
        &self,
        battle: &mut Battle,
        computer: &mut Computer,
        seed: u64,
        tally: &mut Tally,
        progress: &Progress,
    ) -> bool {
        battle.reseed(seed);
        let mut watcher = tally.watch(battle);
        let played = play_out(battle, computer, &self.seats, |battle| {
            watcher.note(battle);
            !progress.stopped.load(Relaxed)
        });
        played.expect("the computer gives only legal orders");
        battle
            .outcome()
            .map(|outcome| watcher.finish(battle, outcome))
            .is_some()
    }
}
