//! Every kind of background job gives the same answer when it travels as text, as it does in a browser.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, Wake, Waker};

use bevy::tasks::block_on;

use crate::battle::tests::Match;
use crate::battle::{Battle, Defence, Effort, Order, PlayerSetup, Seat, View, checks, preview};
use crate::game::job_list::{job_kinds, run_job};
use crate::game::play::defending::FindDefenceOdds;
use crate::game::play::markers::threats::FindThreats;
use crate::game::play::preview_jobs::{FindChain, FindOdds, PreviewedOrder};
use crate::game::screens::skirmish::ship_generator::{CheckShip, DrawFirstDraft};
use crate::game::screens::voyage::ship_preview::PreviewShip;
use crate::game::workbench::curves::{Chart, Trial};
use crate::game::workbench::dice_plot::PlotDice;
use crate::game::workbench::lab::replay::ReplayBattle;
use crate::game::workbench::level_version::LevelVersion;
use crate::game::workbench::range::{PlotCurves, first_trial};
use crate::game::workbench::solving::Solve;
use crate::game::workbench::testers::results::ReportOnVersion;
use crate::generate::{Draft, Mission, Options, SideOptions, Size};
use crate::host::search::{KeptPlayer, OrderSearch, SearchInput};
use crate::jobs::Job;
use crate::jobs::message::{decode, encode, name_of};
use crate::lab::parts::{InParts, StudyPart};
use crate::lab::tune::TuningTarget;
use crate::lab::{Batch, Experiment, ExperimentKind, Players, Progress, Variant};
use crate::level::tests::{changes, load, reference};
use crate::level::{Body, Level, Source, Squad};
use crate::voyage::{self, Difficulty, Script, Voyage};

const SHARES: NonZeroUsize = NonZeroUsize::new(3).unwrap();

fn run_as_text<J: Job>(job: &J) -> J::Output {
    decode(&run_job(name_of::<J>(), &encode(job)))
}

/// Returns the output of the job as text, and then its output when it is run directly.
#[track_caller]
fn assert_same_as_text<J: Job>(job: J) -> [J::Output; 2] {
    let outputs = [run_as_text(&job), job.run()];
    assert_eq!(encode(&outputs[0]), encode(&outputs[1]));
    outputs
}

fn built_in(name: &str, sets: &[&str]) -> Arc<Level> {
    let source = Source::built_in().find(|level| level.label == name);
    load(&source.unwrap().text, sets)
}

fn small_effort() -> Effort {
    20.try_into().unwrap()
}

fn count_job_kinds(path: &Path) -> usize {
    match std::fs::read_dir(path) {
        Ok(entries) => (entries.map(|entry| count_job_kinds(&entry.unwrap().path()))).sum(),
        Err(_) => (std::fs::read_to_string(path).unwrap().lines())
            .filter(|line| line.starts_with("impl") && line.contains("Job for "))
            .count(),
    }
}

#[test]
fn every_kind_of_job_is_listed() {
    let names: BTreeSet<_> = job_kinds().iter().map(|kind| kind.name).collect();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(names.len(), count_job_kinds(&source));
}

#[test]
fn every_built_in_level_and_each_view_of_a_random_battle_arrive_unchanged() {
    let built_in = Source::built_in().map(|source| Match::on(load(&source.text, &[]), 0));
    for mut game in built_in.chain((0..12).map(Match::random)) {
        for _ in 0..15 {
            let view = game.battle.view();
            let arrived: View = decode(&encode(view));
            assert_eq!(arrived, *view);
            assert!(arrived.level().weapons == view.level().weapons);
            assert!(arrived.map().rows().eq(view.map().rows()));
            game.step();
        }
    }
}

#[test]
fn previews_are_the_same_with_fog_and_without() {
    let (mut attacks, mut questions, mut views_with_unseen) = (0, 0, 0);
    for level in [
        built_in("reference", &[]),
        built_in("blackout", &[]),
        built_in("corridors", &["fog=true"]),
        built_in("billiards", &[]),
    ] {
        let seats = vec![Seat::Tactical; level.sides.len()];
        let mut game = Match::new(Battle::seeded(level.clone(), 1), seats);
        let mut previews_left = 3;
        for step in 0..200 {
            let Some(order) = game.choice() else { break };
            let view = game.battle.view();
            let seen = || (level.combatant_ids()).filter(|&who| view.combatant(who).is_some());
            if step == 0 {
                views_with_unseen += usize::from(seen().count() < level.combatants.len());
                assert_same_as_text(FindThreats {
                    view: view.clone(),
                    side: view.side.unwrap(),
                    area: view.map().area(),
                });
            }
            let plan = checks::check(view, order).unwrap();
            if previews_left > 0 && preview::forecast(view, &plan).is_some() {
                let previewed = || PreviewedOrder {
                    view: view.clone(),
                    order,
                    victims: seen().map(Body::from).collect(),
                };
                assert_same_as_text(FindChain(previewed()));
                assert_same_as_text(FindOdds(previewed()));
                previews_left -= 1;
                attacks += 1;
            }
            if let Some(question) = view.defence_question().filter(|_| questions < 3) {
                assert_same_as_text(FindDefenceOdds {
                    view: view.clone(),
                    attack: question.attack,
                    defences: vec![Some(Defence::Decline), None],
                });
                questions += 1;
            }
            game.step();
        }
    }
    assert!(attacks > 0 && questions > 0 && views_with_unseen > 0);
}

#[test]
fn the_expert_gives_the_same_orders_as_a_worker_goes_from_one_level_to_another() {
    for sets in [&[][..], &["fog=true"]] {
        let mut battle = Battle::seeded(built_in("reference", sets), u64::MAX);
        let player = KeptPlayer::default();
        for _ in 0..12 {
            if battle.outcome().is_none() {
                let [order, _]: [Order; 2] = assert_same_as_text(OrderSearch {
                    input: SearchInput::new(&battle, Seat::Expert, small_effort()),
                    player: player.clone(),
                });
                battle.order(order).unwrap();
            }
        }
    }
}

#[test]
fn the_workbench_s_curves_solutions_and_replays_are_the_same() {
    let level = built_in("reference", &[]);
    for chart in Chart::all() {
        let trial = Trial {
            chart,
            ..first_trial(&level)
        };
        let reference = (chart == Chart::Knockback).then(|| built_in("reference", &["gravity=0"]));
        assert_same_as_text(PlotCurves::new(trial, level.clone(), reference));
    }
    assert_same_as_text(PlotDice {
        text: "4d6kh3\n2d".into(),
        level: LevelVersion(level.clone()),
    });
    let puzzle = include_str!("../../../levels/trick_shots/01_out_you_go.ron");
    assert_same_as_text(Solve(load(puzzle, &[])));
    let [orders, _] = assert_same_as_text(ReplayBattle {
        level,
        seed: u64::MAX - 1,
        table: PlayerSetup {
            seats: vec![Seat::Tactical, Seat::Rush],
            ..PlayerSetup::default()
        },
        experiment: None,
    });
    assert!(!orders.is_empty());
}

#[test]
fn a_ship_arrives_with_its_handicap() {
    // A siege has its reactor adjusted, and three teams have their hit points adjusted.
    for (mission, teams) in [(Mission::Siege, 2), (Mission::Brawl, 3)] {
        let options = Options {
            size: Size::Small,
            mission: Some(mission),
            sides: (1..=teams).map(SideOptions::of_team).collect(),
            ..Options::usual(1)
        };
        let text = |draft: &Draft| draft.boarded(&options.sides, false).document.to_ron();
        let [arrived, direct] = assert_same_as_text(DrawFirstDraft(options.specification()));
        assert_eq!(text(&arrived), text(&direct));
        let direct = CheckShip(options.specification()).run();
        let arrived: <CheckShip as Job>::Output = decode(&encode(&direct));
        let [arrived, direct] = [arrived, direct].map(Result::unwrap);
        assert_eq!(text(&arrived.draft), text(&direct.draft));
        assert_eq!(arrived.verdict(), direct.verdict());
    }
}

#[test]
fn a_ship_s_check_and_a_voyage_s_next_ship_are_the_same() {
    let options = Options {
        size: Size::Small,
        mission: Some(Mission::Brawl),
        ..Options::usual(u64::MAX)
    };
    let [approved, _] = assert_same_as_text(CheckShip(options.specification()));
    assert!(approved.is_ok());

    let script = Script::built_in().next().unwrap();
    let squad = Squad::ready_made()[0].clone();
    let [preview, _] = assert_same_as_text(PreviewShip {
        voyage: Voyage::begin(script.into(), &squad, Difficulty::Normal, false, 1),
        lane: voyage::Chart::MIDDLE_LANE,
    });
    assert!(preview.is_ok());
}

fn experiment(question: impl FnOnce(&Variant) -> ExperimentKind, games: u64) -> Experiment {
    let subject = Variant::from_text("Reference", &reference().text).unwrap();
    Experiment {
        question: question(&subject),
        subject,
        batch: Batch {
            measure: None,
            players: Players {
                effort: 1.try_into().unwrap(),
                ..Players::default()
            },
            first_seed: u64::MAX - 2,
            games,
            threads: None,
        },
    }
}

#[test]
fn each_kind_of_experiment_has_the_same_results_in_parts() {
    let fields = || vec!["combatants.Ada.hp=10..90".parse().unwrap()];
    let compare = |subject: &Variant| ExperimentKind::Compare {
        base: subject.with(&changes(&["fog=true"])).unwrap(),
    };
    let sweep = |_: &Variant| ExperimentKind::Sweep {
        fields: vec!["combatants.Ada.hp=10,40,90".parse().unwrap()],
    };
    let tune = |subject: &Variant| {
        ExperimentKind::Tune(TuningTarget {
            expert_games: 1,
            fields: fields(),
            side: subject.level.sides[0].name.clone(),
            target: 0.5,
        })
    };
    for experiment in [
        experiment(|_| ExperimentKind::Simulate, 200),
        experiment(compare, 20),
        experiment(sweep, 2),
        experiment(|_| ExperimentKind::Explain { expert_games: 1 }, 4),
        experiment(tune, 10),
    ] {
        let in_parts = InParts::new(SHARES, async |part: StudyPart| run_as_text(&part));
        let results = block_on(experiment.run_on(&in_parts, &Progress::default())).unwrap();
        assert!(results.is_complete && results.answer.has_battles());
        assert_eq!(results, experiment.run(&Progress::default()).unwrap());
    }
}

#[derive(Default)]
struct WasWoken(AtomicBool);

impl Wake for WasWoken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn an_experiment_in_parts_shows_results_so_far_and_stops_without_waiting_for_its_parts() {
    let experiment = experiment(|_| ExperimentKind::Simulate, 1_000_000);
    let parts = Cell::new(0);
    let only_the_first_ends = async |part: StudyPart| match parts.replace(parts.get() + 1) {
        0 => run_as_text(&part),
        _ => std::future::pending().await,
    };
    let in_parts = InParts::new(SHARES, only_the_first_ends);
    let progress = Progress::default();
    let was_woken = Arc::new(WasWoken::default());
    let waker = Waker::from(was_woken.clone());
    let mut context = Context::from_waker(&waker);
    let mut run = pin!(experiment.run_on(&in_parts, &progress));

    assert!(run.as_mut().poll(&mut context).is_pending());
    assert_eq!(parts.get(), SHARES.get() + 1);
    let games = progress.take_news().unwrap().answer.games();
    assert!(games > 0 && games == progress.stage().played);

    progress.stop();
    assert!(was_woken.0.load(Relaxed));
    let Poll::Ready(Ok(results)) = run.poll(&mut context) else {
        panic!("the experiment did not stop");
    };
    assert_eq!(
        (results.is_complete, results.answer.games()),
        (false, games)
    );
}

#[test]
fn a_playtest_s_report_is_the_same() {
    let level = crate::level::as_text::text_of(&load(include_str!("../../../tests/duel.ron"), &[]));
    let job = serde_json::json!({"version": 1, "level": &*level, "battles": []});
    let [report, _] = assert_same_as_text::<ReportOnVersion>(serde_json::from_value(job).unwrap());
    assert_eq!(report.computer.battles, 1000);
}
