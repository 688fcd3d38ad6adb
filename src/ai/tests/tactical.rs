//! Small scenes in which the right choice is plain.

use crate::battle::events::{DeedDone, Fell};
use crate::battle::tests::{ADA, Match, RED, events, give};
use crate::battle::{Battle, BattleEvent, DamageSource, Deed, Order, Outcome, Seat, Victory};
use crate::level::Level;
use crate::level::tests::staged;

const RIFLE: &str = r#"(name: "Ada", at: (2, 0), weapons: ["g3a3"], skills: {"rifle": 6})"#;
const DUMMY: &str = r#"(name: "Ed", at: (7, 0), hp: 500, reaction: Never)"#;

/// `tactical` plays Red for up to this many orders, and Blue does nothing.
fn against_dummies(battle: Battle, orders: usize) -> Battle {
    let mut game = Match::new(battle, vec![Seat::Tactical; 2]);
    for _ in 0..orders {
        match game.battle.view().side {
            Some(RED) => {
                game.step();
            }
            Some(_) => game.battle.order(Order::End).unwrap(),
            None => break,
        }
    }
    game.battle
}

/// Returns Red's first orders on several seeds.
fn openings(level: std::sync::Arc<Level>, orders: usize) -> Vec<Order> {
    let played = (0..8).map(|seed| against_dummies(Battle::seeded(level.clone(), seed), orders));
    played
        .flat_map(|battle| battle.history().steps.clone())
        .map(|step| step.order)
        .collect()
}

fn is_burst(order: &Order) -> bool {
    matches!(order, Order::Fire { burst: true, .. })
}

/// Ada can neither walk nor step.
const ROOTED: [&str; 2] = ["combatants.Ada.speed=0", "rules.step_squares=0"];

#[test]
fn it_does_not_fire_itself_into_void() {
    let scene = |gravity| {
        staged(
            &["~......."],
            RIFLE,
            DUMMY,
            &[ROOTED[0], ROOTED[1], gravity],
        )
    };
    assert!(openings(scene("gravity=1"), 2).iter().any(is_burst));
    let weightless = openings(scene("gravity=0"), 2);
    assert!(
        !weightless.iter().any(is_burst)
            && weightless
                .iter()
                .any(|order| matches!(order, Order::Fire { .. }))
    );
    for seed in 0..8 {
        let battle = against_dummies(
            Battle::seeded(staged(&["~......."], RIFLE, DUMMY, &["gravity=0"]), seed),
            60,
        );
        assert!(!events(&battle, None).iter().any(|event| matches!(
            event,
            BattleEvent::Out(Fell {
                cause: DamageSource::Void,
                ..
            })
        )));
    }
}

#[test]
fn it_braces_with_a_wall_or_with_boots() {
    let walled = staged(
        &["~#......"],
        RIFLE,
        DUMMY,
        &[ROOTED[0], ROOTED[1], "gravity=0", "combatants.Ada.boots=1"],
    );
    assert!(openings(walled, 1).iter().all(|order| matches!(
        order,
        Order::Fire {
            burst: true,
            boots: false,
            ..
        }
    )));
    let open = staged(
        &["~......."],
        RIFLE,
        DUMMY,
        &[ROOTED[0], ROOTED[1], "gravity=0", "combatants.Ada.boots=1"],
    );
    assert!(openings(open, 1).iter().all(|order| matches!(
        order,
        Order::Fire {
            burst: true,
            boots: true,
            ..
        }
    )));
}

#[test]
fn it_digs_in_before_a_drift_takes_it_off_the_deck() {
    let sets = ["gravity=0", "combatants.Ada.at=(5, 0)"];
    let mut battle = Battle::seeded(staged(&["~......."], RIFLE, DUMMY, &sets), 0);
    give(
        &mut battle,
        r#"Fire(target: "Ed", weapon: "g3a3", burst: true)"#,
    );
    assert!(
        events(&against_dummies(battle, 1), None).contains(&BattleEvent::Deed(DeedDone {
            who: ADA,
            deed: Deed::DigIn
        }))
    );
}

#[test]
fn it_reloads_an_empty_gun() {
    let mut battle = Battle::seeded(
        staged(&["........"], RIFLE, DUMMY, &["weapons.g3a3.magazine=10"]),
        0,
    );
    give(
        &mut battle,
        r#"Fire(target: "Ed", weapon: "g3a3", burst: true)"#,
    );
    assert!(
        events(&against_dummies(battle, 2), None)
            .iter()
            .any(|event| matches!(event, BattleEvent::Reload(_)))
    );
}

#[test]
fn it_throws_a_grenade_unless_friends_would_suffer() {
    let throws = |friends: &str| {
        let red = format!(
            r#"(name: "Ada", at: (0, 0), grenades: ["frag"], skills: {{"throwing": 8}}), {friends}"#
        );
        let level = staged(
            &["........", "........"],
            &red,
            r#"(name: "Ed", at: (6, 0))"#,
            &ROOTED,
        );
        openings(level, 1)
            .iter()
            .filter(|order| matches!(order, Order::Throw { .. }))
            .count()
    };
    assert_eq!(
        [
            throws(""),
            throws(r#"(name: "Bo", at: (6, 1)), (name: "Cy", at: (7, 0))"#)
        ],
        [8, 0]
    );
}

#[test]
fn it_goes_for_each_goal() {
    let map = ["........#.", "........#.", "####.####.", "........#."];
    let blue = r#"(name: "Ed", at: (9, 0)), (name: "Fay", at: (0, 3), hp: 5), (name: "Gus", at: (7, 0), hp: 9999)"#;
    let goals = [
        ("Reach(from: (7, 3), to: (7, 3))", Victory::Reach),
        ("Hold(from: (6, 3), to: (7, 3), rounds: 2)", Victory::Hold),
        (r#"Kill("Fay")"#, Victory::Kill),
    ];
    for (goal, how) in goals {
        let level = staged(&map, RIFLE, blue, &[&format!("sides.Red.goals=[{goal}]")]);
        let battle = against_dummies(Battle::seeded(level, 0), 1000);
        assert_eq!(
            battle.outcome(),
            Some(Outcome::Won { side: RED, how }),
            "{goal}"
        );
    }
}

#[test]
fn it_keeps_out_of_a_fight_only_when_surviving_wins() {
    let ed = r#"(name: "Ed", at: (9, 0), weapons: ["pistol"])"#;
    let advances = |goals| {
        let level = staged(
            &["..#.......", ".........."],
            r#"(name: "Ada", at: (1, 0))"#,
            ed,
            &[goals],
        );
        against_dummies(Battle::seeded(level, 0), 60)
            .view_for(None)
            .combatant(ADA)
            .unwrap()
            .at()
            .x
            > 2
    };
    assert_eq!(
        [
            advances("sides.Red.goals=[]"),
            advances("sides.Red.goals=[Survive(rounds: 9)]")
        ],
        [true, false]
    );
}

#[test]
fn it_picks_whichever_gun_the_numbers_favour() {
    let ada = r#"(name: "Ada", at: (2, 0), weapons: ["pistol", "hand_cannon"])"#;
    for gun in ["pistol", "hand_cannon"] {
        let better = format!(r#"weapons.{gun}.damage="6d6""#);
        let level = staged(&["........"], ada, DUMMY, &[ROOTED[0], ROOTED[1], &better]);
        let wanted = level.find_weapon(gun, false).unwrap();
        assert!(
            openings(level, 1)
                .iter()
                .all(|order| matches!(order, Order::Fire { weapon, .. } if *weapon == wanted))
        );
    }
}

#[test]
fn sealed_off_sides_draw() {
    for seat in [Seat::Tactical, Seat::Rush, Seat::Random] {
        let mut game = Match::new(
            Battle::seeded(staged(&["....#..."], RIFLE, DUMMY, &[]), 0),
            vec![seat; 2],
        );
        game.play(10_000);
        assert_eq!(game.battle.outcome(), Some(Outcome::OutOfTime));
    }
}
