//! These tests cover studies and their statistics.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::ai::{Abstention, Tactic};
use crate::battle::tests::{Match, RED};
use crate::battle::{Battle, DeedKind, Effort, Seat, words};
use crate::lab::findings::Findings;
use crate::lab::statistics::{Confidence, Estimate};
use crate::lab::summary::Summary;
use crate::lab::{Heat, LevelSetup, Progress, Study};
use crate::level::tests::{Chance, load, reference};
use crate::level::{Level, SideId, Source};

const SEATS: [Seat; 2] = [Seat::Tactical, Seat::Rush];

fn version(sets: &[&str]) -> Arc<Level> {
    load(&reference().text, sets)
}

fn study(levels: &[Arc<Level>], games: u64, threads: usize) -> Study {
    let version = |level: &Arc<Level>| LevelSetup {
        level: level.clone(),
        seats: SEATS.into(),
        abstention: None,
    };
    Study {
        measures: vec!["rounds".into()],
        versions: levels.iter().map(version).collect(),
        effort: Effort::default(),
        first_seed: 100,
        games,
        threads: NonZeroUsize::new(threads),
        keeps_heat: true,
    }
}

fn run(study: &Study) -> Findings {
    study.run(&Progress::default())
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
        let mut game = Match::new(Battle::seeded(level.clone(), seed), SEATS.into());
        game.play(usize::MAX);
        game.battle
    };
    let [base, changed] = [0, 1].map(|n| {
        (100..120)
            .map(|seed| played(&study.versions[n].level, seed))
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
    let changes = findings.changed_results[1][0].as_ref().unwrap();
    assert_eq!(
        [changes.gained, changes.lost],
        [turned(&base, &changed), turned(&changed, &base)]
    );
    assert!(changes.gained + changes.lost > 0);

    let tally = &findings.tallies[0];
    assert_eq!(
        tally.wins[0],
        base.iter().filter(|battle| won(battle)).count() as u64
    );
    assert_eq!(tally.actions, base.iter().map(Battle::actions).sum::<u64>());
    // A rate is per 100 battles, so pretending that there were 100 gives the raw count.
    let heat = |kind, side| {
        findings.heat[0]
            .maps(100)
            .rates(kind, side)
            .values()
            .sum::<f64>() as u64
    };
    assert_eq!(heat(Heat::Stood, None), tally.actions);
    let fallen_reds = |battle: &Battle| {
        battle
            .view()
            .combatants()
            .filter(|it| it.side() == RED && it.health.out)
            .count() as u64
    };
    assert_eq!(
        heat(Heat::Fell, Some(RED)),
        base.iter().map(fallen_reds).sum::<u64>()
    );
    assert_eq!(
        tally.by_combatant[0].damage,
        base.iter()
            .map(|battle| words::records(battle)[0].damage)
            .sum::<u64>()
    );
    let fallen = base
        .iter()
        .map(|battle| battle.view().combatants().filter(|f| f.health.out).count() as u64);
    assert_eq!(tally.falls.iter().sum::<u64>(), fallen.sum::<u64>());
    let shortest = base.iter().min_by_key(|battle| battle.actions()).unwrap();
    assert_eq!(tally.shortest.unwrap().seed, shortest.history().seed);
}

#[test]
fn a_change_that_no_battle_feels_cannot_be_told_from_chance() {
    let levels = [version(&[]), version(&["weapons.g3a3.cost=1"])];
    let shift = run(&study(&levels, 10, 2))
        .shift(1, RED, Confidence::SINGLE)
        .unwrap();
    assert_eq!((shift.value, shift.excludes_zero()), (0.0, false));
}

#[test]
fn a_study_stopped_at_once_reports_nothing_and_no_nonsense() {
    let study = study(&[version(&[])], 1000, 2);
    let progress = Progress::default();
    progress.stop();
    let summary = Summary::new(
        &study.versions[0].level,
        &study.run(&progress).tallies[0],
        |_| String::new(),
    );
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
                Confidence::SINGLE.paired_difference(count(0..15), count(15..25), 300),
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
fn no_player_does_a_deed_that_its_side_abstains_from() {
    let boarding = Source::built_in()
        .find(|source| source.label == "boarding")
        .unwrap();
    let mut were_done = Vec::new();
    for level in [version(&[]), load(&boarding.text, &[])] {
        for seat in Seat::COMPUTERS {
            let games = if seat == Seat::Expert { 1 } else { 6 };
            let mut study = study(&vec![level.clone(); 1 + DeedKind::ALL.len()], games, 2);
            study.effort = 16.try_into().unwrap();
            let abstentions = DeedKind::ALL.iter().map(|&kind| {
                Some(Abstention {
                    side: RED,
                    from: Tactic::Deed(kind),
                })
            });
            for (version, abstention) in study
                .versions
                .iter_mut()
                .zip([None].into_iter().chain(abstentions))
            {
                version.seats = vec![seat, Seat::Tactical];
                version.abstention = abstention;
            }
            let tallies = run(&study).tallies;
            for (&kind, tally) in DeedKind::ALL.iter().zip(&tallies[1..]) {
                assert_eq!(
                    tally.deeds[RED.index()][kind as usize],
                    0,
                    "{seat:?} {kind:?}"
                );
                were_done
                    .extend((tallies[0].deeds[RED.index()][kind as usize] > 0).then_some(kind));
            }
            let others = SideId(1).index();
            assert!(
                tallies[1..]
                    .iter()
                    .any(|tally| tally.deeds[others][DeedKind::Burst as usize] > 0)
            );
        }
    }
    for kind in DeedKind::ALL {
        assert!(
            were_done.contains(kind),
            "{kind:?} was never done, so abstaining proves nothing"
        );
    }
}

#[test]
fn on_the_billiard_deck_it_pays_to_move_and_to_use_jets_and_loose_objects() {
    const GAMES: u64 = 150;
    let billiards = Source::built_in()
        .find(|source| source.label == "billiards")
        .unwrap();
    let mut study = study(&vec![load(&billiards.text, &[]); 2], GAMES, 2);
    let tactics = [Tactic::Moving, Tactic::JetsAndLooseObjects];
    for (version, from) in study.versions.iter_mut().zip(tactics) {
        version.seats = vec![Seat::Tactical; 2];
        version.abstention = Some(Abstention { side: RED, from });
    }
    let [still, plain] = &run(&study).tallies[..] else {
        panic!("there are two versions");
    };
    assert!(3 * still.wins[RED.index()] <= GAMES);
    assert!(10 * plain.wins[RED.index()] <= 4 * GAMES);
    for tally in [still, plain] {
        assert_eq!(tally.deeds[RED.index()][DeedKind::Jet as usize], 0);
    }
}
