//! Runs a genetic search against the ready-made squads, to find any squad that is too strong for its price.

use std::ops::Add;

use rayon::prelude::*;

use super::random_squads::{mutated, random_squad};
use super::{Arena, Score};
use crate::level::Squad;
use crate::level::squad::Prices;
use crate::rules::DiceRoller;

const PARENTS: usize = 8;
const CHILDREN: usize = 24;
/// A finalist is scored on this many fresh bouts against each rival, since the bouts that selected it overrate it.
const FINAL_BOUTS: u64 = 25;
const FINALISTS: usize = 3;

pub struct Candidate {
    pub squad: Squad,
    pub score: Score,
}

impl Candidate {
    /// Returns the candidate's win rate, reduced more the fewer battles it has played.
    fn cautious_win_rate(&self) -> f64 {
        let rate = self.score.rate();
        rate.value.midpoint(rate.interval[0])
    }
}

struct Evaluator<'a> {
    arena: &'a Arena,
    rivals: &'a [Squad],
    next_bout: u64,
}

impl Evaluator<'_> {
    /// Plays every candidate on the same ships and dice, and sorts the candidates best first.
    fn play(&mut self, candidates: &mut [Candidate], bouts: u64) {
        let first = self.next_bout;
        self.next_bout += bouts * self.rivals.len() as u64;
        candidates.par_iter_mut().for_each(|candidate| {
            let against = |(place, rival): (usize, &Squad)| {
                let first = first + place as u64 * bouts;
                self.arena
                    .bouts(&candidate.squad, rival, first..first + bouts)
            };
            let scores = self.rivals.par_iter().enumerate().map(against);
            candidate.score = candidate.score + scores.reduce(Score::default, Add::add);
        });
        candidates.sort_by(|a, b| b.cautious_win_rate().total_cmp(&a.cautious_win_rate()));
    }
}

/// Returns the strongest squads that the search finds for the usual budget, best first.
pub fn search(
    arena: &Arena,
    seed: u64,
    generations: u32,
    rivals: &[Squad],
    prices: &Prices,
) -> Vec<Candidate> {
    let mut dice = DiceRoller::new(seed);
    let mut evaluator = Evaluator {
        arena,
        rivals,
        next_bout: 0,
    };
    let untried = |mut squad: Squad| {
        squad.trim_to(Squad::USUAL_POINTS, prices);
        Candidate {
            squad,
            score: Score::default(),
        }
    };
    let first_generation =
        (0..2 * CHILDREN).map(|_| random_squad(&mut dice, Squad::USUAL_POINTS, prices));
    let mut population: Vec<_> = first_generation.map(untried).collect();
    for _ in 0..generations {
        evaluator.play(&mut population, 1);
        population.truncate(PARENTS);
        evaluator.play(&mut population, 2);
        for _ in 0..CHILDREN {
            let parent = &population[dice.below(PARENTS)].squad;
            let child = untried(mutated(&mut dice, parent));
            if population.iter().all(|other| other.squad != child.squad) {
                population.push(child);
            }
        }
    }
    let mut finalists: Vec<_> = population
        .into_iter()
        .take(FINALISTS)
        .map(|candidate| untried(candidate.squad))
        .collect();
    evaluator.play(&mut finalists, FINAL_BOUTS);
    finalists
}
