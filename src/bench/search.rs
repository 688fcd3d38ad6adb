//! Benchmarks of copying a battle, and of the decisions of `expert`.

use std::sync::Arc;

use super::workloads::{largest, load, memory, reference, spread, tiled, timed};
use crate::ai::Computer;
use crate::battle::{Battle, Effort, Seat};
use crate::lab::play_out;
use crate::level::{Level, Source};

/// Times the copying of a battle. The copies alternate between two moments, so that each has something to change.
pub fn forks() {
    const COPIES: u64 = 20_000;
    let level = load(&reference(), &[]);
    let moments = [10, 30].map(|actions| {
        let mut battle = Battle::seeded(level.clone(), 0);
        let mut computer = Computer::new(battle.view(), Effort::default());
        play_out(&mut battle, &mut computer, &[], |battle| {
            battle.actions() < actions
        })
        .expect("it is legal");
        battle
    });
    let measure = |name: &str, copy: fn(&mut Battle, &Battle, u64)| {
        let mut fork = moments[0].fork(0);
        let actions = |seed| {
            copy(&mut fork, &moments[seed as usize % 2], seed);
            fork.actions()
        };
        let (checksum, ms) = timed(|| (0..COPIES).map(actions).sum::<u64>());
        println!(
            "{name}: {:.1} µs, checksum {checksum}",
            ms * 1e3 / COPIES as f64
        );
    };
    measure("a fork in a new world", |fork, battle, seed| {
        *fork = battle.fork(seed)
    });
    measure("a fork in a used world", Battle::become_fork_of);
    measure("a guess in a used world", |fork, battle, seed| {
        fork.become_guess_at(battle.view(), &[], seed)
            .expect("nobody is unseen");
    });
}

pub fn expert() {
    for source in Source::built_in() {
        decisions(&source.label, load(&source, &[]), 60);
    }
    println!("peak memory {}", memory("VmHWM"));
    decisions(
        "ten times the reference level",
        load(&tiled(120, 32, 10), &[]),
        60,
    );
    decisions("the largest level", load(&largest(), &[]), 60);
}

/// Times up to `most` decisions from the start of a battle, at the default effort.
fn decisions(name: &str, level: Arc<Level>, most: usize) {
    let mut battle = Battle::seeded(level, 0);
    let mut computer = Computer::new(battle.view(), Effort::default());
    let mut times = Vec::new();
    while battle.outcome().is_none() && times.len() < most {
        let (order, ms) = timed(|| computer.decide(Seat::Expert, battle.view(), 0));
        battle.order(order).expect("it is legal");
        times.push(ms);
    }
    println!("{name}: {}", spread(times));
}
