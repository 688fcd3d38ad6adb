//! Plays every squad against every other.

use std::ops::Add;

use rayon::prelude::*;

use super::{Arena, Score};
use crate::level::Squad;

/// The scores are indexed by squad, then by its rival.
pub struct RoundRobin(pub Vec<Vec<Score>>);

impl RoundRobin {
    /// Plays at least `games` battles between each pair of squads.
    pub fn play(arena: &Arena, squads: &[Squad], games: u64) -> Self {
        let count = squads.len();
        let pairs: Vec<_> = (0..count)
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .collect();
        let bouts = games.div_ceil(Arena::GAMES_IN_A_BOUT);
        let play = |(place, &(a, b)): (usize, &(usize, usize))| {
            let first = place as u64 * bouts;
            let bout = |number| arena.bouts(&squads[a], &squads[b], number..number + 1);
            (first..first + bouts)
                .into_par_iter()
                .map(bout)
                .reduce(Score::default, Add::add)
        };
        let played: Vec<_> = pairs.par_iter().enumerate().map(play).collect();
        let mut scores = vec![vec![Score::default(); count]; count];
        for (&(a, b), score) in pairs.iter().zip(played) {
            scores[a][b] = score;
            scores[b][a] = score.reversed();
        }
        Self(scores)
    }

    pub fn total(&self, squad: usize) -> Score {
        self.0[squad]
            .iter()
            .copied()
            .fold(Score::default(), Add::add)
    }
}
