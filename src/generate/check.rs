//! Plays each ship that a seed generates, with equal squads, until one is fair and good to play.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SideOptions;
use super::draft::{Draft, MAX_DRAFTS, Specification};
use super::handicap::Handicapper;
use crate::lab::{Study, Tally};
use crate::level::Level;

/// Selects the rules that a ship is tested under.
#[derive(Clone, Copy, PartialEq)]
pub enum FairnessStandard {
    /// Tests every combination of rules that a skirmish offers, so that the players can change the
    /// rules and keep the ship.
    Skirmish,
    /// Tests without fog or squad turns. This takes only a few battles, which run on the caller's thread.
    Voyage,
}

/// These rules can differ between two battles on the same ship.
#[derive(Clone, Copy)]
struct RuleVariation {
    fog: bool,
    squad_turns: bool,
}

const fn variation(fog: bool, squad_turns: bool) -> RuleVariation {
    RuleVariation { fog, squad_turns }
}

const VARIATIONS: [RuleVariation; 3] = [
    variation(false, false),
    variation(true, false),
    variation(true, true),
];

/// Holds a ship that has passed the fairness test, with the test's results.
#[derive(Serialize, Deserialize)]
pub struct Approved {
    pub draft: Draft,
    pub games: u64,
    /// Counts the wins of each team.
    pub wins: Vec<u64>,
    /// Counts the ships that were rejected before this one.
    pub rejected: usize,
}

#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
#[error(
    "none of {MAX_DRAFTS} ships with these options was fair; try another seed, size or mission"
)]
pub struct NoFairShip;

/// At most this many handicaps are tried on one ship.
const MAX_TRIES: usize = 5;
/// A team's wins may differ from an even share by at most this many standard errors.
const MAX_ERRORS: f64 = 2.8;
/// The limit on standard errors is looser within one variation of the rules, because each variation
/// is one more chance for a fair ship to fail by luck.
const MAX_ERRORS_IN_A_VARIATION: f64 = 3.2;
const MAX_DRAWS_PERCENT: u64 = 10;
const MAX_EARLY_FALLS_PERCENT: u64 = 10;
const MIN_PUSHES: u64 = 12;
/// The test's seeds start here, far from the seeds that a designer is likely to measure the ship with.
const FIRST_GAME: u64 = 1 << 40;

enum Rejection {
    /// The teams did not win evenly. The list holds the percentage points by which each team won more than its share.
    Uneven(Vec<f64>),
    /// The ship has a fault that no handicap would fix.
    Other,
}

/// Tests a ship by playing battles on it with the same squad on every side.
struct FairnessTest {
    sides: Vec<SideOptions>,
    teams: usize,
    standard: FairnessStandard,
}

impl Specification {
    pub fn approve(&self, standard: FairnessStandard) -> Result<Approved, NoFairShip> {
        // Teams of different sizes are not equals, so the test gives every team as many sides as the smallest has.
        let size = self.teams.iter().copied().min().unwrap_or(1);
        let teams = self.teams.len();
        let sides = (0..teams * size).map(|side| SideOptions::of_team((side % teams) as u8));
        let test = FairnessTest {
            sides: sides.collect(),
            teams,
            standard,
        };
        let mut drafts = self.drafts().take(MAX_DRAFTS).enumerate();
        let approved = drafts.find_map(|(rejected, mut draft)| {
            let tally = test.run_with_handicaps(&mut draft)?;
            Some(Approved {
                draft,
                games: tally.games,
                wins: tally.wins[..teams].into(),
                rejected,
            })
        });
        approved.ok_or(NoFairShip)
    }
}

impl FairnessTest {
    /// Tests a ship, adjusting its handicap after each uneven result. Returns `None` if no handicap makes it pass.
    fn run_with_handicaps(&self, draft: &mut Draft) -> Option<Tally> {
        let mut handicapper = Handicapper::new();
        for _ in 0..MAX_TRIES {
            match self.run(draft) {
                Ok(tally) => return Some(tally),
                Err(Rejection::Uneven(leads)) if handicapper.even_out(&mut draft.ship, &leads) => {}
                Err(_) => break,
            }
        }
        None
    }

    /// Returns the variations of the rules to test, and the number of battles to play in each.
    fn schedule(&self, draft: &Draft) -> (&'static [RuleVariation], u64) {
        // An asymmetric ship gets more battles, because the test is the only evidence that it is fair.
        match (self.standard, draft.ship.is_symmetric()) {
            (FairnessStandard::Skirmish, true) => (&VARIATIONS, 40),
            (FairnessStandard::Skirmish, false) => (&VARIATIONS, 80),
            (FairnessStandard::Voyage, true) => (&VARIATIONS[..1], 10),
            (FairnessStandard::Voyage, false) => (&VARIATIONS[..1], 30),
        }
    }

    /// Tests a ship once, and returns the totals of its battles if it passes.
    fn run(&self, draft: &Draft) -> Result<Tally, Rejection> {
        let (variations, games) = self.schedule(draft);
        let threads = NonZeroUsize::new(1).filter(|_| self.standard == FairnessStandard::Voyage);
        let generated = draft.boarded(&self.sides, false);
        if !generated.level.warnings(&generated.document).is_empty() {
            return Err(Rejection::Other);
        }
        let mut total = Tally::new(&generated.level);
        let mut is_even_in_each = true;
        for variation in variations {
            let mut level = Level::clone(&generated.level);
            level.header.fog = variation.fog;
            level.rules.squad_turns = variation.squad_turns;
            let first = FIRST_GAME + total.games;
            let mut tally = Study::quick(Arc::new(level), first..first + games, threads);
            is_even_in_each &= self.is_even(&tally, MAX_ERRORS_IN_A_VARIATION);
            total.merge_from(&mut tally);
        }
        if !(is_even_in_each && self.is_even(&total, MAX_ERRORS)) {
            return Err(Rejection::Uneven(self.leads(&total).collect()));
        }
        let is_seldom = |battles: u64, percent| 100 * battles <= percent * total.games;
        let is_good_to_play = is_seldom(total.draws, MAX_DRAWS_PERCENT)
            && is_seldom(
                total.participation.out_before_acting,
                MAX_EARLY_FALLS_PERCENT,
            )
            && total.participation.side_out_before_acting == 0
            && total.pushes >= MIN_PUSHES * total.games;
        is_good_to_play.then_some(total).ok_or(Rejection::Other)
    }

    /// Returns the percentage points by which each team won more than its share of the battles that were not drawn.
    fn leads(&self, tally: &Tally) -> impl Iterator<Item = f64> {
        let decided = (tally.games - tally.draws).max(1) as f64;
        let wins = tally.wins[..self.teams].iter();
        wins.map(move |&wins| 100.0 * (wins as f64 / decided - self.share()))
    }

    fn share(&self) -> f64 {
        1.0 / self.teams as f64
    }

    /// Returns whether every team's wins are as close to an even share as chance can explain.
    fn is_even(&self, tally: &Tally, most_errors: f64) -> bool {
        let decided = (tally.games - tally.draws).max(1) as f64;
        let error = 100.0 * (self.share() * (1.0 - self.share()) / decided).sqrt();
        self.leads(tally)
            .all(|lead| lead.abs() <= most_errors * error)
    }
}

impl Approved {
    /// Describes the result of the fairness test in one sentence.
    pub fn verdict(&self) -> String {
        let shares = self
            .wins
            .iter()
            .map(|wins| format!("{}%", 100 * wins / self.games));
        format!(
            "With equal squads, the teams won {} of {} computer battles.",
            shares.collect::<Vec<_>>().join(" to "),
            self.games
        )
    }
}
