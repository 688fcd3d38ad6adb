//! Tests of the computer players, and the tools that they share.

mod expert;
mod house_rules;
mod ladder;
mod momentum;
mod pitfalls;
mod tactical;
mod ties;
mod winning_lines;

use std::sync::Arc;

use crate::battle::tests::Match;
use crate::battle::{Battle, Seat};
use crate::level::{Level, SideId};

/// Counts how many of the first `battles` seeds give a finished battle that passes a test. `tactical` plays any
/// further sides.
fn count(
    level: &Arc<Level>,
    seats: [Seat; 2],
    battles: u64,
    test: impl Fn(&Battle) -> bool,
) -> u64 {
    let mut seats = seats.to_vec();
    seats.resize(level.sides.len(), Seat::Tactical);
    let mut game = Match::new(Battle::seeded(level.clone(), 0), seats);
    let passes = |&seed: &u64| {
        game.battle.reseed(seed);
        game.play(usize::MAX);
        test(&game.battle)
    };
    (0..battles).filter(passes).count() as u64
}

fn is_won_by(side: SideId) -> impl Fn(&Battle) -> bool {
    move |battle| battle.outcome().unwrap().winner() == Some(side)
}
