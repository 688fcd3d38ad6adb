//! Plays a study's battles on several threads.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::findings::Findings;
use super::progress::{Progress, lock};
use super::recorder::BattleRecorder;
use super::tally::Tally;
use crate::ai::{Abstention, Computer};
use crate::battle::{Battle, Effort, Refusal, Seat};
use crate::level::Level;

pub const REPORT_EVERY: Duration = Duration::from_millis(100);
/// The first report comes sooner, so that a designer who is dragging a field gets quick feedback.
pub const FIRST_REPORT_AFTER: Duration = Duration::from_millis(15);

/// Pairs a level with the computer players who play it.
#[derive(Clone, Serialize, Deserialize)]
pub struct LevelSetup {
    #[serde(with = "crate::level::as_text")]
    pub level: Arc<Level>,
    /// Holds the player of each side. `tactical` plays any side beyond the end of the list.
    pub seats: Vec<Seat>,
    pub abstention: Option<Abstention>,
}

/// Levels are compared by identity, which is quick.
impl PartialEq for LevelSetup {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level)
            && self.seats == other.seats
            && self.abstention == other.abstention
    }
}

/// A study plays the same seeds on one or more versions of a level.
#[derive(Clone, Serialize, Deserialize)]
pub struct Study {
    /// The first version is the one that the others are compared with.
    pub versions: Vec<LevelSetup>,
    pub effort: Effort,
    /// Battle number `i` uses this seed plus `i`.
    pub first_seed: u64,
    pub games: u64,
    pub threads: Option<NonZeroUsize>,
    pub keeps_heat: bool,
    /// These name the figures whose spread is kept, so that they can be given intervals.
    pub measures: Vec<String>,
}

/// Has the computer play until the battle is over or `go_on` returns false. `go_on` is called before each order.
pub fn play_out(
    battle: &mut Battle,
    computer: &mut Computer,
    seats: &[Seat],
    mut go_on: impl FnMut(&Battle) -> bool,
) -> Result<(), Refusal> {
    let seed = battle.history().seed;
    while let view = battle.view()
        && let Some(side) = view.side.filter(|_| go_on(battle))
    {
        let seat = seats.get(side.index()).copied().unwrap_or(Seat::Tactical);
        battle.order(computer.decide(seat, view, seed))?;
    }
    Ok(())
}

/// Holds the battle and the computer player that one thread reuses for one version.
struct BattleRunner {
    seats: Vec<Seat>,
    battle: Battle,
    computer: Computer,
}

impl BattleRunner {
    fn new(version: &LevelSetup, effort: Effort) -> Self {
        let battle = Battle::without_history(version.level.clone());
        Self {
            seats: version.seats.clone(),
            computer: Computer::new(battle.view(), effort).abstaining(version.abstention),
            battle,
        }
    }

    /// Plays one seed into `tally`. Returns false if the study was stopped before the battle ended.
    fn play(&mut self, seed: u64, tally: &mut Tally, progress: &Progress) -> bool {
        let battle = &mut self.battle;
        battle.reseed(seed);
        let mut recorder = BattleRecorder::new(tally, battle);
        let played = play_out(battle, &mut self.computer, &self.seats, |battle| {
            recorder.note(battle);
            !progress.is_stopped()
        });
        played.expect("the computer gives only legal orders");
        let outcome = battle.outcome();
        outcome
            .map(|outcome| recorder.finish(battle, outcome))
            .is_some()
    }
}

/// Plays one seed at a time on every version of a study.
pub(super) struct SeedRunner {
    runners: Vec<BattleRunner>,
    /// Holds the tally of the current seed on each version.
    game: Vec<Tally>,
}

impl SeedRunner {
    pub fn new(study: &Study) -> Self {
        let versions = || study.versions.iter();
        Self {
            runners: versions()
                .map(|version| BattleRunner::new(version, study.effort))
                .collect(),
            game: versions()
                .map(|version| Tally::new(&version.level))
                .collect(),
        }
    }

    /// Adds a seed to `findings`. Returns false if the study was stopped first, and must not be used after that.
    pub fn play(&mut self, seed: u64, findings: &mut Findings, progress: &Progress) -> bool {
        let mut plays = self.runners.iter_mut().zip(&mut self.game);
        let is_finished = plays.all(|(runner, tally)| runner.play(seed, tally, progress));
        if is_finished {
            findings.add_game(&mut self.game);
        }
        is_finished
    }
}

impl Study {
    pub const MAX_GAMES: u64 = 1_000_000_000;
    /// Each thread keeps a world and a computer player's tables for every version, so larger
    /// studies are played in batches of this size.
    pub const MAX_VERSIONS: usize = 101;

    pub fn run(&self, progress: &Progress) -> Findings {
        self.run_watched(progress, |_| {})
    }

    /// Plays a range of seeds on one level, with `tactical` on every side.
    pub fn quick(level: Arc<Level>, seeds: Range<u64>, threads: Option<NonZeroUsize>) -> Tally {
        let version = LevelSetup {
            level,
            seats: Vec::new(),
            abstention: None,
        };
        let study = Self {
            versions: vec![version],
            effort: Effort::default(),
            first_seed: seeds.start,
            games: seeds.end - seeds.start,
            threads,
            keeps_heat: false,
            measures: Vec::new(),
        };
        study.run(&Progress::default()).tallies.swap_remove(0)
    }

    /// Plays the study, and calls `watch` with the findings so far a few times a second. Every
    /// total is a sum or a minimum, so the result does not depend on which thread played which
    /// battle.
    pub fn run_watched(&self, progress: &Progress, watch: impl Fn(&Findings) + Sync) -> Findings {
        let total = Mutex::new(self.empty_findings());
        let next_game = AtomicU64::new(0);
        let report =
            |latest: &mut Findings| self.report(latest, &mut lock(&total), progress, &watch);
        let work = || self.work(&next_game, progress, &report);
        // Asking for 0 threads gives the pool one thread for each core.
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let pool =
            (threads != 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        match pool {
            Some(Ok(pool)) => drop(pool.broadcast(|_| work())),
            _ => work(),
        }
        total.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the latest findings into the total, and tells `progress` and `watch`.
    pub(super) fn report(
        &self,
        latest: &mut Findings,
        total: &mut Findings,
        progress: &Progress,
        watch: impl Fn(&Findings),
    ) {
        let battles = latest.games() * self.versions.len() as u64;
        for (version, tally) in self.versions.iter().zip(&latest.tallies) {
            progress.note_rules(&version.level, tally);
        }
        total.merge_from(latest);
        watch(total);
        progress.count(battles);
    }

    pub(super) fn seed(&self, index: u64) -> u64 {
        self.first_seed.wrapping_add(index)
    }

    pub(super) fn empty_findings(&self) -> Findings {
        let levels: Vec<_> = self
            .versions
            .iter()
            .map(|version| &*version.level)
            .collect();
        Findings::new(&levels, self.keeps_heat, &self.measures)
    }

    fn work(&self, next_game: &AtomicU64, progress: &Progress, report: &impl Fn(&mut Findings)) {
        let mut report_interval = FIRST_REPORT_AFTER;
        let mut runner = SeedRunner::new(self);
        let mut findings = self.empty_findings();
        let mut reported = Instant::now();
        loop {
            let index = next_game.fetch_add(1, Relaxed);
            if index >= self.games || !runner.play(self.seed(index), &mut findings, progress) {
                break;
            }
            if reported.elapsed() > report_interval {
                report(&mut findings);
                report_interval = REPORT_EVERY;
                reported = Instant::now();
            }
        }
        report(&mut findings);
    }
}
