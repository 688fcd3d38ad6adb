//! Studies, their statistics and sweeps.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::report::{Shift, Summary};
use super::statistics::Estimate;
use super::{Findings, Heat, Progress, Study, Sweep};
use crate::battle::tests::{Match, RED};
use crate::battle::{Battle, Seat, words};
use crate::level::Level;
use crate::level::tests::{Chance, load, reference};
use crate::rules::Decimal;

fn version(sets: &[&str]) -> Arc<Level> {
    load(&reference().text, sets)
}

fn study(levels: &[Arc<Level>], games: u64, threads: usize) -> Study {
    let seats = vec![Seat::Tactical, Seat::Rush];
    Study {
        levels: levels.to_vec(),
        seats,
        effort: Default::default(),
        first_seed: 100,
        games,
        threads: NonZeroUsize::new(threads),
    }
}

fn run(study: &Study) -> Findings {
    let progress = Progress::new(study);
    study.run(&progress);
    progress.findings().clone()
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let levels = [version(&[]), version(&["fog=true"])];
    assert!(run(&study(&levels, 24, 1)) == run(&study(&levels, 24, 3)));
}

#[test]
fn a_study_is_the_sum_of_its_seeds_played_one_by_one() {
    let study = study(
        &[
            version(&[]),
            version(&[
                "combatants.Ada.hp=1",
                "combatants.Bo.hp=1",
                "combatants.Cy.hp=1",
            ]),
        ],
        20,
        2,
    );
    let played = |level: &Arc<Level>, seed| {
        let mut game = Match::new(Battle::seeded(level.clone(), seed), study.seats.clone());
        game.play(usize::MAX);
        game.battle
    };
    let [base, changed] = [0, 1].map(|n| {
        (100..120)
            .map(|seed| played(&study.levels[n], seed))
            .collect::<Vec<_>>()
    });
    let findings = run(&study);
    let won = |battle: &Battle| battle.outcome().unwrap().winner() == Some(RED);
    let turned = |from: &[Battle], to: &[Battle]| {
        from.iter()
            .zip(to)
            .filter(|(a, b)| !won(a) && won(b))
            .count() as u64
    };
    assert_eq!(
        [findings.gained[1][0], findings.lost[1][0]],
        [turned(&base, &changed), turned(&changed, &base)]
    );
    assert!(findings.gained[1][0] + findings.lost[1][0] > 0);

    let tally = &findings.tallies[0];
    assert_eq!(
        tally.wins[0],
        base.iter().filter(|battle| won(battle)).count() as u64
    );
    assert_eq!(tally.actions, base.iter().map(Battle::actions).sum::<u64>());
    assert_eq!(tally.heat(Heat::Stood).iter().sum::<u64>(), tally.actions);
    assert_eq!(
        tally.by_combatant[0].damage,
        base.iter()
            .map(|battle| words::records(battle)[0].damage)
            .sum::<u64>()
    );
    let fallen = base
        .iter()
        .map(|battle| battle.view().fighters().filter(|f| f.health.out).count() as u64);
    assert_eq!(tally.falls.iter().sum::<u64>(), fallen.sum::<u64>());
    let shortest = base.iter().min_by_key(|battle| battle.actions()).unwrap();
    assert_eq!(tally.shortest.unwrap().seed, shortest.history().seed);
}

#[test]
fn a_change_that_no_battle_feels_cannot_be_told_from_chance() {
    let levels = [version(&[]), version(&["weapons.g3a3.cost=1"])];
    let shift = &Shift::between(&levels[0], &run(&study(&levels, 10, 2)))[0];
    assert_eq!((shift.difference, shift.significant), (0.0, false));
    assert!(shift.verdict().contains("cannot be told from chance"));
}

#[test]
fn a_study_stopped_at_once_reports_nothing_and_no_nonsense() {
    let study = study(&[version(&[])], 1000, 2);
    let progress = Progress::new(&study);
    progress.stop();
    study.run(&progress);
    let summary = Summary::new(&study.levels[0], &progress.findings().tallies[0]);
    assert_eq!(
        (
            summary.games,
            summary.mean_rounds,
            summary.sides[0].rate.interval
        ),
        (0, 0.0, [0.0, 1.0])
    );
}

#[test]
fn intervals_hold_the_truth_about_95_times_in_100() {
    let mut chance = Chance::new(0);
    let mut held = [0, 0];
    for _ in 0..2000 {
        let draws: Vec<_> = (0..300).map(|_| chance.below(100)).collect();
        let count = |range: std::ops::Range<usize>| {
            draws.iter().filter(|draw| range.contains(draw)).count() as u64
        };
        let estimates = [
            (Estimate::rate(count(0..30), 300), 0.3),
            (
                Estimate::paired_difference(count(0..15), count(15..25), 300),
                0.05,
            ),
        ];
        for (
            held,
            (
                Estimate {
                    interval: [low, high],
                    ..
                },
                truth,
            ),
        ) in held.iter_mut().zip(estimates)
        {
            *held += i32::from((low..=high).contains(&truth));
        }
    }
    assert!(
        held.iter().all(|held| (1860..=1940).contains(held)),
        "{held:?}"
    );
}

#[test]
fn a_sweep_includes_both_ends_and_steps_exactly() {
    let values = |range: &str, step: &str| {
        let changes = format!("gravity={range}")
            .parse::<Sweep>()
            .unwrap()
            .changes(Decimal::parse(step));
        changes
            .map(|changes| {
                changes
                    .into_iter()
                    .map(|change| change.value)
                    .collect::<Vec<_>>()
                    .join(" ")
            })
            .ok()
    };
    assert_eq!(values("-1..2", "").unwrap(), "-1 0 1 2");
    assert_eq!(values("60..20", "20").unwrap(), "60 40 20");
    assert_eq!(values("0..0.3", "0.1").unwrap(), "0 0.1 0.2 0.3");
    assert_eq!(
        values("0..0.5", "").unwrap(),
        "0 0.05 0.1 0.15 0.2 0.25 0.3 0.35 0.4 0.45 0.5"
    );
    assert_eq!(values("20..60", "15").unwrap(), "20 35 50 60");
    assert_eq!(values("60..20", "100").unwrap(), "60 20");
    for ambiguous in ["gravity=1...3", "gravity=1....3", "gravity=1...=3"] {
        assert!(
            ambiguous
                .parse::<Sweep>()
                .unwrap_err()
                .contains("three dots"),
            "{ambiguous}"
        );
    }
    assert_eq!(values("4..4", "").unwrap(), "4");
    assert_eq!(
        [
            values("0..101", ""),
            values("0..1", "0"),
            values("0..1", "-1")
        ],
        [None, None, None]
    );
}
