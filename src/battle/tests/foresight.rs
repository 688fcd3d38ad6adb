//! What is shown of things to come: drifts, defences and threats.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Match, RED, events, give, orders};
use crate::battle::DefenceQuestion;
use crate::battle::events::Pushed;
use crate::battle::{Battle, BattleEvent, Defence, Order, Plan, PushCause, Seat, Threat};
use crate::battle::{checks, preview};
use crate::grid::Square;
use crate::level::tests::{for_seeds, load, random, staged};

#[test]
fn the_drift_paths_shown_at_a_round_s_end_are_those_that_are_travelled() {
    let drifts = AtomicUsize::new(0);
    for_seeds(150, |seed| {
        // The paths shown suppose that no collision is fatal.
        let sets = [
            "fog=false",
            "gravity=0",
            "round_limit=12",
            r#"rules.collision_damage="0""#,
        ];
        let mut game = Match::on(load(&random::tame(seed), &sets), seed);
        game.seats.fill(Seat::Random);
        for _ in 0..150 {
            let round = game.battle.view().round();
            let paths = preview::drift_paths(game.battle.view());
            let known = game.battle.history().log(None).len();
            // Left to chance, most drifts would be stopped before the round's end.
            let waited = (!paths.is_empty())
                .then(|| game.battle.order(Order::End).ok().map(|()| Order::End));
            let Some(order) = waited.unwrap_or_else(|| game.step()) else {
                break;
            };
            let changes_nothing = matches!(order, Order::End | Order::Aim | Order::TotalDefence);
            let news = events(&game.battle, None).split_off(known);
            let has_attack = news.iter().any(|event| {
                matches!(
                    event,
                    BattleEvent::Attack(_)
                        | BattleEvent::Push(Pushed {
                            cause: PushCause::Overbear | PushCause::Recoil,
                            ..
                        })
                )
            });
            if !changes_nothing || has_attack || game.battle.view().round() != round + 1 {
                continue;
            }
            let travelled: Vec<_> = (news.iter())
                .filter_map(|event| match event {
                    BattleEvent::Push(push) => Some(*push),
                    _ => None,
                })
                .collect();
            let shown = paths.iter().map(|path| path.pushed);
            assert_eq!(shown.collect::<Vec<_>>(), travelled);
            drifts.fetch_add(travelled.len(), Relaxed);
        }
    });
    assert!(drifts.into_inner() > 20, "too few drifts were tried");
}

const ADA: &str = r#"(name: "Ada", at: (0, 0), weapons: ["g3a3"], skills: {"rifle": 4}, luck: 0)"#;
const BO: &str = r#"(name: "Bo", at: (4, 0), hp: 10)"#;
const SHOT: &str = r#"Fire(target: "Bo", weapon: "g3a3")"#;

#[test]
fn the_odds_against_a_dodge_equal_those_of_every_pair_of_rolls() {
    let sets = [r#"weapons.g3a3.damage="9""#, "weapons.g3a3.bonus=1"];
    let mut battle = Battle::seeded(staged(&["......"], ADA, BO, &sets), 0);
    give(&mut battle, SHOT);
    let DefenceQuestion {
        attack, defender, ..
    } = *battle.view().defence_question().unwrap();
    let odds = preview::odds_against(battle.view(), &attack, Defence::Dodge).unwrap();
    let mut hits = 0;
    let mut kills = 0;
    let mut trial = battle.fork(0);
    for (dodge, shot) in (1..=100).flat_map(|dodge| (1..=100).map(move |shot| (dodge, shot))) {
        trial.become_fork_of(&battle, 0);
        trial.enter_dice(&[dodge, shot]);
        trial.order(Order::Dodge).unwrap();
        let health = trial.whole()[defender].health;
        hits += u32::from(health.hp < 10);
        kills += u32::from(health.out);
    }
    assert!((odds.hit() - f64::from(hits) / 1e4).abs() < 1e-9);
    assert!((odds.kill - f64::from(kills) / 1e4).abs() < 1e-9 && kills > 0);
}

#[test]
fn the_best_defence_is_a_dive_out_of_sight_if_there_is_one() {
    let level = staged(&["......", "####.#"], ADA, BO, &[]);
    let battle = Battle::seeded(level.clone(), 0);
    let Ok(Plan::Attack(attack)) = checks::check(battle.view(), orders(&level, SHOT)[0]) else {
        panic!("Ada can see Bo");
    };
    let best = preview::best_defence(battle.view(), &attack).unwrap();
    assert!(
        matches!(best.defence, Defence::Dive(_)) && best.chance == 0.0,
        "{best:?}"
    );
}

#[test]
fn a_square_is_threatened_now_after_a_move_or_not_at_all() {
    // With bare hands and speed 4, Bo can strike after running 2 squares, or Overbear after sprinting 4.
    let level = staged(&["............"], ADA, BO, &["combatants.Bo.speed=4"]);
    let battle = Battle::seeded(level, 0);
    let map = battle.view().map();
    let threats = preview::threats_to(battle.view(), RED, map.area());
    let at = |x| threats[map.index(Square::new(x, 0))];
    use Threat::*;
    assert_eq!([5, 6, 9, 10].map(at), [Now, AfterMoving, AfterMoving, None]);
}
