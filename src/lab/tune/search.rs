//! Searches a grid of values for a target win rate, and spends battles where they could change the answer.
//!
//! The search starts with a few battles at points spread over the grid. A point that may be on
//! target has its battles doubled until it is ruled out or reaches the maximum. When no point may
//! be on target, the search bisects the gap between two neighbours whose rates lie on either side
//! of the target. The win rate therefore need not rise or fall steadily with a field. Last, the search looks
//! for a smaller change that would also do.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use super::target::Target;
use crate::lab::statistics::Sample;
use crate::lab::vary::combinations;

/// The search ends when a point that has had all its battles is within this share of the tolerance.
const NEAR_ENOUGH: f64 = 0.25;
/// A smaller change is preferred if it is within this share of the tolerance, which leaves room for luck.
const GOOD_ENOUGH: f64 = 0.35;
/// Looking for a smaller change may play this many times the maximum for one point.
const SHRINKING_BUDGET: u64 = 6;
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
    /// This is the index of the value that is nearest to the level's own, if that is known.
    pub origin: Option<u64>,
}

pub struct Search {
    axes: Vec<Axis>,
    target: Target,
    /// One point gets at most this many battles. A search can be run again with a higher limit.
    pub max_games: u64,
    pub trials: BTreeMap<Point, Sample>,
    /// Holds the results on fresh seeds of each point that has been proposed as the answer.
    pub confirmations: BTreeMap<Point, Sample>,
}

impl Search {
    pub fn new(axes: Vec<Axis>, target: Target, max_games: u64) -> Self {
        Self {
            axes,
            target,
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
        spread as u64 * self.first_games()
            + (BUDGET + SHRINKING_BUDGET + FINALISTS as u64) * self.max_games
    }

    /// Runs the search. `play` returns a point's results in a range of its battles, which are numbered
    /// from 0. An error from `play` ends the search.
    pub async fn run<E>(
        &mut self,
        mut play: impl AsyncFnMut(&Point, Range<u64>) -> Result<Sample, E>,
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
            for (point, _) in self.candidates(self.target.tolerance()).take(FINALISTS) {
                self.play_up_to(self.max_games, point, &mut play).await?;
            }
        }
        let budget = self.battles() + SHRINKING_BUDGET * self.max_games;
        while self.battles() < budget
            && let Some((point, games)) = self.smaller_change_to_try()
        {
            self.play_up_to(games, point, &mut play).await?;
        }
        Ok(())
    }

    async fn play_up_to<E>(
        &mut self,
        games: u64,
        point: Point,
        play: &mut impl AsyncFnMut(&Point, Range<u64>) -> Result<Sample, E>,
    ) -> Result<(), E> {
        let so_far = self.trials.get(&point).copied().unwrap_or_default();
        if so_far.games < games {
            let more = play(&point, so_far.games..games).await?;
            self.trials.insert(point, so_far + more);
        }
        Ok(())
    }

    pub fn battles(&self) -> u64 {
        self.trials.values().map(|trial| trial.games).sum()
    }

    /// Yields each point with all its results, from both the search and the fresh seeds.
    fn evidence(&self) -> impl Iterator<Item = (&Point, Sample)> {
        self.trials.iter().map(|(point, &trial)| {
            (
                point,
                trial + self.confirmations.get(point).copied().unwrap_or_default(),
            )
        })
    }

    /// Returns how far a point is from the level as it is. Each field counts by the share of its range that it moves.
    fn change_at(&self, point: &Point) -> f64 {
        let moved = |(axis, &index): (&Axis, &u64)| match (axis.origin, axis.is_ordered) {
            (None, _) => 0.0,
            (Some(origin), true) => origin.abs_diff(index) as f64 / axis.value_count as f64,
            (Some(origin), false) => f64::from(origin != index),
        };
        self.axes.iter().zip(point).map(moved).sum()
    }

    /// Returns the smallest change that is on target or, if none is, the point that is most certain to be near it.
    pub fn best(&self) -> Option<&Point> {
        let is_on_target = |(_, trial): &(_, Sample)| {
            trial.games >= self.max_games
                && self.target.miss(*trial) <= GOOD_ENOUGH * self.target.tolerance()
        };
        let key =
            |&(point, trial): &(&Point, Sample)| (self.change_at(point), self.target.miss(trial));
        let smallest = self
            .evidence()
            .filter(is_on_target)
            .min_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal));
        smallest.map(|(point, _)| point).or_else(|| self.closest())
    }

    /// Proposes a point that is a smaller change than the best one and may also be on target, with the battles to give it.
    fn smaller_change_to_try(&self) -> Option<(Point, u64)> {
        let best = self
            .best()
            .filter(|&best| self.target.miss(self.trials[best]) <= self.target.tolerance())?;
        let is_smaller = |point: &Point| self.change_at(point) < self.change_at(best);
        let open = self
            .candidates(GOOD_ENOUGH * self.target.tolerance())
            .filter(|(point, _)| is_smaller(point));
        if let Some((point, trial)) =
            open.min_by(|a, b| self.change_at(&a.0).total_cmp(&self.change_at(&b.0)))
        {
            return Some((point, (2 * trial.games).min(self.max_games)));
        }
        let towards_origin = self.axes.iter().enumerate().flat_map(|(place, axis)| {
            let origin = axis.origin.unwrap_or(best[place]);
            let nearer = self.line(best, place).filter(|&index| {
                (origin.min(best[place])..=origin.max(best[place])).contains(&index)
                    && index != best[place]
            });
            let neighbour = nearer
                .min_by_key(|index| index.abs_diff(best[place]))
                .filter(|_| axis.is_ordered);
            [
                origin,
                neighbour.map_or(origin, |index| index.midpoint(best[place])),
            ]
            .map(|index| moved(best, place, index))
        });
        let mut untried = self
            .crossings()
            .into_iter()
            .map(|(_, point)| point)
            .chain(towards_origin);
        untried
            .find(|point| is_smaller(point) && !self.trials.contains_key(point))
            .map(|point| (point, self.first_games()))
    }

    fn closest(&self) -> Option<&Point> {
        let worst_miss =
            |trial: Sample| self.target.miss(trial) + self.target.estimate(trial).width() / 2.0;
        let best = self
            .evidence()
            .min_by(|a, b| worst_miss(a.1).total_cmp(&worst_miss(b.1)));
        best.map(|(point, _)| point)
    }

    /// Returns whether every point is known to be too far from the target, with no untried point
    /// left where the rate crosses it.
    pub fn has_ruled_out_all(&self) -> bool {
        let could_do = |(_, trial): (_, Sample)| {
            self.target
                .estimate(trial)
                .allows(self.target.value, self.target.tolerance())
        };
        !self.evidence().any(could_do) && self.between_the_closest_pair().is_none()
    }

    fn is_settled(&self) -> bool {
        let mut trials = self.trials.values();
        trials.any(|&trial| {
            trial.games == self.max_games
                && self.target.miss(trial) <= NEAR_ENOUGH * self.target.tolerance()
        })
    }

    /// Yields the points that have battles left and may be within `margin` of the target, closest first.
    fn candidates(&self, margin: f64) -> impl Iterator<Item = (Point, Sample)> + use<> {
        let mut candidates: Vec<_> = self.trials.clone().into_iter().collect();
        candidates.retain(|(_, trial)| {
            let rate = self.target.estimate(*trial);
            trial.games < self.max_games
                && rate.allows(self.target.value, margin + EXCLUSION_MARGIN * rate.width())
        });
        candidates.sort_by(|a, b| self.target.miss(a.1).total_cmp(&self.target.miss(b.1)));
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

    /// Lists the untried point halfway between each two neighbours that lie on either side of the target, with the sum of
    /// their misses.
    fn crossings(&self) -> Vec<(f64, Point)> {
        let is_above = |trial: Sample| trial.mean() > self.target.value;
        let mut middles = Vec::new();
        for (point, &trial) in &self.trials {
            for axis in 0..point.len() {
                let Some(next) = self.line(point, axis).find(|&index| index > point[axis]) else {
                    continue;
                };
                let neighbour = self.trials[&moved(point, axis, next)];
                if next - point[axis] > 1 && is_above(trial) != is_above(neighbour) {
                    let middle = moved(point, axis, point[axis].midpoint(next));
                    middles.push((
                        self.target.miss(trial) + self.target.miss(neighbour),
                        middle,
                    ));
                }
            }
        }
        middles
    }

    fn between_the_closest_pair(&self) -> Option<Point> {
        let closest = self
            .crossings()
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0));
        closest.map(|(_, middle)| middle)
    }

    /// Proposes points on both sides of the best point along each axis. Each is halfway to the next
    /// tried point, or at the end of the axis if there is none.
    fn around_the_closest(&self) -> Vec<Point> {
        let mut around = Vec::new();
        let Some(point) = self.closest() else {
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
