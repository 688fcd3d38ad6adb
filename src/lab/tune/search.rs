//! Looks among a lattice of values for one with a given win rate, and spends battles where they could change the answer.
//!
//! It begins with a few battles at points spread over the lattice. A point that may be on the target gets twice
//! as many, until it is ruled out or has had them all. When none may be, the gap between two neighbours that lie on
//! either side of the target is halved. So the rate need not rise or fall steadily with a field.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::lab::statistics::Estimate;
use crate::lab::vary::combinations;

/// A rate this near the target, after all its battles, ends the search.
const NEAR_ENOUGH: f64 = 0.005;
/// A new point gets this share of the most battles, and at least `LEAST_BATTLES`.
const FIRST_SHARE: u64 = 20;
/// Every point plays the same seeds, so one run of luck misleads about them all. A point is therefore ruled out
/// only when the target is beyond its interval by this share of the interval's width.
const DOUBT: f64 = 0.15;
const LEAST_BATTLES: u64 = 20;
/// After the first spread, the search may play this many times the most for one point.
const BUDGET: u64 = 3;
/// How many of the best points then get all their battles, if they could be near enough.
const FINALISTS: usize = 2;
/// How often it looks about the best point, when the target lies between no two.
const MOST_LOOKS: usize = 6;

/// A rung of each field's ladder.
pub type Point = Vec<u64>;

pub struct Axis {
    pub rungs: u64,
    /// False for a list, whose neighbours need not be alike.
    pub is_ordered: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Trial {
    pub wins: u64,
    pub games: u64,
}

impl Trial {
    pub fn rate(self) -> Estimate {
        Estimate::rate(self.wins, self.games)
    }
}

impl std::ops::Add for Trial {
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
    /// How near the target an answer must be.
    tolerance: f64,
    /// Battles for one point. A search can be run again with more.
    pub most: u64,
    pub trials: BTreeMap<Point, Trial>,
    /// The battles on fresh seeds, of each point that has been put forward as the answer.
    pub confirmations: BTreeMap<Point, Trial>,
}

impl Search {
    pub fn new(axes: Vec<Axis>, target: f64, tolerance: f64, most: u64) -> Self {
        Self {
            axes,
            target,
            tolerance,
            most,
            trials: BTreeMap::new(),
            confirmations: BTreeMap::new(),
        }
    }

    /// For each axis, the rungs that are tried first.
    pub fn spread(&self) -> Vec<Vec<u64>> {
        let across = match self.axes.len() {
            1 => 9,
            2 => 4,
            3 => 3,
            _ => 2,
        };
        let rungs = |axis: &Axis| {
            if !axis.is_ordered || axis.rungs <= across {
                return (0..axis.rungs).collect();
            }
            let last = u128::from(axis.rungs - 1);
            (0..across)
                .map(|place| (last * u128::from(place) / u128::from(across - 1)) as u64)
                .collect()
        };
        self.axes.iter().map(rungs).collect()
    }

    fn first_games(&self) -> u64 {
        (self.most / FIRST_SHARE).max(LEAST_BATTLES).min(self.most)
    }

    /// About the most that it will play.
    pub fn most_battles(&self) -> u64 {
        let spread: usize = self.spread().iter().map(Vec::len).product();
        spread as u64 * self.first_games() + (BUDGET + FINALISTS as u64) * self.most
    }

    /// `play` gives the wins in some of a point's games, counted from 0. Its error ends the search.
    pub fn run<E>(
        &mut self,
        mut play: impl FnMut(&Point, Range<u64>) -> Result<u64, E>,
    ) -> Result<(), E> {
        let first = self.first_games();
        for point in combinations(&self.spread()) {
            self.play_up_to(first, point, &mut play)?;
        }
        let budget = self.battles() + BUDGET * self.most;
        let mut looks = 0;
        while !self.is_settled() && self.battles() < budget {
            if let Some((point, trial)) = self.hopeful(0.0).next() {
                let games = (2 * trial.games).min(self.most);
                self.play_up_to(games, point, &mut play)?;
            } else if let Some(point) = self.between_the_closest_pair() {
                self.play_up_to(first, point, &mut play)?;
            } else if looks < MOST_LOOKS {
                looks += 1;
                for point in self.around_the_closest() {
                    self.play_up_to(first, point, &mut play)?;
                }
            } else {
                break;
            }
        }
        if !self.is_settled() {
            for (point, _) in self.hopeful(self.tolerance).take(FINALISTS) {
                self.play_up_to(self.most, point, &mut play)?;
            }
        }
        Ok(())
    }

    fn play_up_to<E>(
        &mut self,
        games: u64,
        point: Point,
        play: &mut impl FnMut(&Point, Range<u64>) -> Result<u64, E>,
    ) -> Result<(), E> {
        let so_far = self.trials.get(&point).copied().unwrap_or_default();
        if so_far.games < games {
            let wins = so_far.wins + play(&point, so_far.games..games)?;
            self.trials.insert(point, Trial { wins, games });
        }
        Ok(())
    }

    pub fn battles(&self) -> u64 {
        self.trials.values().map(|trial| trial.games).sum()
    }

    fn miss(&self, trial: Trial) -> f64 {
        (trial.rate().value - self.target).abs()
    }

    /// Each point, with all the battles that it has had: those of the search, and those on fresh seeds.
    fn evidence(&self) -> impl Iterator<Item = (&Point, Trial)> {
        self.trials.iter().map(|(point, &trial)| {
            (
                point,
                trial + self.confirmations.get(point).copied().unwrap_or_default(),
            )
        })
    }

    /// The point that is surest to be near the target.
    pub fn best(&self) -> Option<&Point> {
        let worst_miss = |trial: Trial| self.miss(trial) + trial.rate().width() / 2.0;
        let best = self
            .evidence()
            .min_by(|a, b| worst_miss(a.1).total_cmp(&worst_miss(b.1)));
        best.map(|(point, _)| point)
    }

    /// Whether every point is known to be too far from the target, and none is left to try where the rate crosses it.
    pub fn has_ruled_out_all(&self) -> bool {
        let could_do = |(_, trial): (_, Trial)| trial.rate().allows(self.target, self.tolerance);
        !self.evidence().any(could_do) && self.between_the_closest_pair().is_none()
    }

    fn is_settled(&self) -> bool {
        let mut trials = self.trials.values();
        trials.any(|&trial| trial.games == self.most && self.miss(trial) <= NEAR_ENOUGH)
    }

    /// The points that have battles left and may be within `margin` of the target, the closest first.
    fn hopeful(&self, margin: f64) -> impl Iterator<Item = (Point, Trial)> + use<> {
        let mut hopeful: Vec<_> = self.trials.clone().into_iter().collect();
        hopeful.retain(|(_, trial)| {
            let rate = trial.rate();
            trial.games < self.most && rate.allows(self.target, margin + DOUBT * rate.width())
        });
        hopeful.sort_by(|a, b| self.miss(a.1).total_cmp(&self.miss(b.1)));
        hopeful.into_iter()
    }

    /// The rungs of an axis that have been tried with every other field as at `point`.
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
        let is_above = |trial: Trial| trial.rate().value > self.target;
        let mut middles = Vec::new();
        for (point, &trial) in &self.trials {
            for axis in 0..point.len() {
                let Some(next) = self.line(point, axis).find(|&rung| rung > point[axis]) else {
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

    /// On each axis and to each side: half way to the next point that has been tried, or else the end.
    fn around_the_closest(&self) -> Vec<Point> {
        let mut around = Vec::new();
        let Some(point) = self.best() else {
            return around;
        };
        for (axis, &rung) in point.iter().enumerate() {
            let below = self.line(point, axis).filter(|&other| other < rung).max();
            let above = self.line(point, axis).find(|&other| other > rung);
            for (neighbour, end) in [(below, 0), (above, self.axes[axis].rungs - 1)] {
                around.push(moved(
                    point,
                    axis,
                    neighbour.map_or(end, |other| other.midpoint(rung)),
                ));
            }
        }
        around
    }
}

fn moved(point: &Point, axis: usize, rung: u64) -> Point {
    let mut moved = point.clone();
    moved[axis] = rung;
    moved
}
