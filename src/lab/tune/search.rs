//! Searches a grid of values for a target win rate, and spends battles where they could change the answer.
//!
//! The search starts with a few battles at points spread over the grid. A point that may be on
//! target has its battles doubled until it is ruled out or reaches the maximum. When no point may
//! be on target, the search bisects the gap between two neighbours whose rates lie on either side
//! of the target. The win rate therefore need not rise or fall steadily with a field.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::lab::statistics::Estimate;
use crate::lab::vary::combinations;

/// The search ends when a point that has had all its battles is this close to the target.
const NEAR_ENOUGH: f64 = 0.005;
/// A new point gets the maximum number of battles divided by this, but at least `MIN_BATTLES`.
const FIRST_GAMES_DIVISOR: u64 = 20;
/// Every point plays the same seeds, so one run of luck misleads about all of them. A point is
/// therefore ruled out only when the target lies outside its interval by this fraction of the
/// interval's width.
const EXCLUSION_MARGIN: f64 = 0.15;
const MIN_BATTLES: u64 = 20;
/// After the initial spread of points, the search may play this many times the maximum for one point.
const BUDGET: u64 = 3;
/// At the end, this many of the best points get all their battles, if they could be close enough to the target.
const FINALISTS: usize = 2;
/// When no two points straddle the target, the search tries new points around the best one at most this many times.
const MAX_LOCAL_SEARCHES: usize = 6;

/// A point holds one index into the values of each field.
pub type Point = Vec<u64>;

pub struct Axis {
    pub value_count: u64,
    /// This is false for a list of values, since neighbours in a list need not behave alike.
    pub is_ordered: bool,
}

#[derive(Clone, Copy, Default)]
pub struct WinCount {
    pub wins: u64,
    pub games: u64,
}

impl WinCount {
    pub fn rate(self) -> Estimate {
        Estimate::rate(self.wins, self.games)
    }
}

impl std::ops::Add for WinCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            games: self.games + other.games,
        }
    }
}

pub struct Search {
    axes: Vec<Axis>,
    target: f64,
    /// An answer must be within this distance of the target.
    tolerance: f64,
    /// One point gets at most this many battles. A search can be run again with a higher limit.
    pub max_games: u64,
    pub trials: BTreeMap<Point, WinCount>,
    /// Holds the results on fresh seeds of each point that has been proposed as the answer.
    pub confirmations: BTreeMap<Point, WinCount>,
}

impl Search {
    pub fn new(axes: Vec<Axis>, target: f64, tolerance: f64, max_games: u64) -> Self {
        Self {
            axes,
            target,
            tolerance,
            max_games,
            trials: BTreeMap::new(),
            confirmations: BTreeMap::new(),
        }
    }

    /// Returns the value indices that are tried first on each axis.
    pub fn spread(&self) -> Vec<Vec<u64>> {
        let across = match self.axes.len() {
            1 => 9,
            2 => 4,
            3 => 3,
            _ => 2,
        };
        let indices = |axis: &Axis| {
            if !axis.is_ordered || axis.value_count <= across {
                return (0..axis.value_count).collect();
            }
            let last = u128::from(axis.value_count - 1);
            (0..across)
                .map(|place| (last * u128::from(place) / u128::from(across - 1)) as u64)
                .collect()
        };
        self.axes.iter().map(indices).collect()
    }

    fn first_games(&self) -> u64 {
        (self.max_games / FIRST_GAMES_DIVISOR)
            .max(MIN_BATTLES)
            .min(self.max_games)
    }

    /// Estimates the largest number of battles that the search will play.
    pub fn most_battles(&self) -> u64 {
        let spread: usize = self.spread().iter().map(Vec::len).product();
        spread as u64 * self.first_games() + (BUDGET + FINALISTS as u64) * self.max_games
    }

    /// Runs the search. `play` returns a point's wins in a range of its battles, which are numbered
    /// from 0. An error from `play` ends the search.
    pub async fn run<E>(
        &mut self,
        mut play: impl AsyncFnMut(&Point, Range<u64>) -> Result<u64, E>,
    ) -> Result<(), E> {
        let first = self.first_games();
        for point in combinations(&self.spread()) {
            self.play_up_to(first, point, &mut play).await?;
        }
        let budget = self.battles() + BUDGET * self.max_games;
        let mut local_searches = 0;
        while !self.is_settled() && self.battles() < budget {
            if let Some((point, trial)) = self.candidates(0.0).next() {
                let games = (2 * trial.games).min(self.max_games);
                self.play_up_to(games, point, &mut play).await?;
            } else if let Some(point) = self.between_the_closest_pair() {
                self.play_up_to(first, point, &mut play).await?;
            } else if local_searches < MAX_LOCAL_SEARCHES {
                local_searches += 1;
                for point in self.around_the_closest() {
                    self.play_up_to(first, point, &mut play).await?;
                }
            } else {
                break;
            }
        }
        if !self.is_settled() {
            for (point, _) in self.candidates(self.tolerance).take(FINALISTS) {
                self.play_up_to(self.max_games, point, &mut play).await?;
            }
        }
        Ok(())
    }

    async fn play_up_to<E>(
        &mut self,
        games: u64,
        point: Point,
        play: &mut impl AsyncFnMut(&Point, Range<u64>) -> Result<u64, E>,
    ) -> Result<(), E> {
        let so_far = self.trials.get(&point).copied().unwrap_or_default();
        if so_far.games < games {
            let wins = so_far.wins + play(&point, so_far.games..games).await?;
            self.trials.insert(point, WinCount { wins, games });
        }
        Ok(())
    }

    pub fn battles(&self) -> u64 {
        self.trials.values().map(|trial| trial.games).sum()
    }

    fn miss(&self, trial: WinCount) -> f64 {
        (trial.rate().value - self.target).abs()
    }

    /// Yields each point with all its results, from both the search and the fresh seeds.
    fn evidence(&self) -> impl Iterator<Item = (&Point, WinCount)> {
        self.trials.iter().map(|(point, &trial)| {
            (
                point,
                trial + self.confirmations.get(point).copied().unwrap_or_default(),
            )
        })
    }

    /// Returns the point that is most certain to be near the target.
    pub fn best(&self) -> Option<&Point> {
        let worst_miss = |trial: WinCount| self.miss(trial) + trial.rate().width() / 2.0;
        let best = self
            .evidence()
            .min_by(|a, b| worst_miss(a.1).total_cmp(&worst_miss(b.1)));
        best.map(|(point, _)| point)
    }

    /// Returns whether every point is known to be too far from the target, with no untried point
    /// left where the rate crosses it.
    pub fn has_ruled_out_all(&self) -> bool {
        let could_do = |(_, trial): (_, WinCount)| trial.rate().allows(self.target, self.tolerance);
        !self.evidence().any(could_do) && self.between_the_closest_pair().is_none()
    }

    fn is_settled(&self) -> bool {
        let mut trials = self.trials.values();
        trials.any(|&trial| trial.games == self.max_games && self.miss(trial) <= NEAR_ENOUGH)
    }

    /// Yields the points that have battles left and may be within `margin` of the target, closest first.
    fn candidates(&self, margin: f64) -> impl Iterator<Item = (Point, WinCount)> + use<> {
        let mut candidates: Vec<_> = self.trials.clone().into_iter().collect();
        candidates.retain(|(_, trial)| {
            let rate = trial.rate();
            trial.games < self.max_games
                && rate.allows(self.target, margin + EXCLUSION_MARGIN * rate.width())
        });
        candidates.sort_by(|a, b| self.miss(a.1).total_cmp(&self.miss(b.1)));
        candidates.into_iter()
    }

    /// Yields the value indices that have been tried on one axis while every other field was as it is at `point`.
    fn line<'a>(&'a self, point: &'a Point, axis: usize) -> impl Iterator<Item = u64> + 'a {
        let is_on_it = move |other: &&Point| {
            (0..point.len()).all(|place| place == axis || other[place] == point[place])
        };
        self.trials
            .keys()
            .filter(is_on_it)
            .map(move |other| other[axis])
    }

    fn between_the_closest_pair(&self) -> Option<Point> {
        let is_above = |trial: WinCount| trial.rate().value > self.target;
        let mut middles = Vec::new();
        for (point, &trial) in &self.trials {
            for axis in 0..point.len() {
                let Some(next) = self.line(point, axis).find(|&index| index > point[axis]) else {
                    continue;
                };
                let neighbour = self.trials[&moved(point, axis, next)];
                if next - point[axis] > 1 && is_above(trial) != is_above(neighbour) {
                    let middle = moved(point, axis, point[axis].midpoint(next));
                    middles.push((self.miss(trial) + self.miss(neighbour), middle));
                }
            }
        }
        let closest = middles.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        closest.map(|(_, middle)| middle)
    }

    /// Proposes points on both sides of the best point along each axis. Each is halfway to the next
    /// tried point, or at the end of the axis if there is none.
    fn around_the_closest(&self) -> Vec<Point> {
        let mut around = Vec::new();
        let Some(point) = self.best() else {
            return around;
        };
        for (axis, &index) in point.iter().enumerate() {
            let below = self.line(point, axis).filter(|&other| other < index).max();
            let above = self.line(point, axis).find(|&other| other > index);
            for (neighbour, end) in [(below, 0), (above, self.axes[axis].value_count - 1)] {
                around.push(moved(
                    point,
                    axis,
                    neighbour.map_or(end, |other| other.midpoint(index)),
                ));
            }
        }
        around
    }
}

fn moved(point: &Point, axis: usize, index: u64) -> Point {
    let mut moved = point.clone();
    moved[axis] = index;
    moved
}
