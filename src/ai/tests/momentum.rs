//! The computer uses momentum and objects, and fears them.

use super::count;
use crate::battle::events::{Collided, Fell};
use crate::battle::tests::{ADA, Match, events};
use crate::battle::{Battle, BattleEvent, DamageSource, Order, Seat};
use crate::grid::Square;
use crate::level::tests::staged;
use crate::level::{Body, Level};

const MOMENTUM: [&str; 4] = [
    "rules.impact_push=true",
    "rules.collisions=true",
    "rules.jets=true",
    "round_limit=3",
];
const GUNNER: &str = r#"(name: "Ada", at: (0, 1), weapons: ["mule"], skills: {"smg": 8})"#;

/// Ed cannot move and wears a powersuit, so bullets are wasted on him.
fn armoured_at(at: &str) -> String {
    format!(r#"(name: "Ed", at: {at}, speed: 0, reaction: Never, cool: -100, armour: "powersuit")"#)
}

fn level(map: &[&str], ada: &str, ed: &str, sets: &[&str]) -> std::sync::Arc<Level> {
    staged(map, ada, ed, &[&MOMENTUM[..], sets].concat())
}

/// As `tactical` and as `expert`, Red must bring such an event about in nearly every battle.
#[track_caller]
fn assert_brings_about(level: &std::sync::Arc<Level>, is_wanted: impl Fn(&BattleEvent) -> bool) {
    for seat in [Seat::Tactical, Seat::Expert] {
        let has_one = |battle: &Battle| events(battle, None).iter().any(&is_wanted);
        let times = count(level, [seat, Seat::Tactical], 10, has_one);
        assert!(times >= 9, "{seat:?}: {times} of 10");
    }
}

#[test]
fn it_opens_a_door_to_get_at_an_enemy_and_shoots_its_way_through_a_locked_one() {
    let map = ["...#....", "........", "...#...."];
    let ed = r#"(name: "Ed", at: (7, 0), speed: 0, hp: 8, reaction: Never, cool: -100)"#;
    for objects in [
        "objects=[Door(at: (3, 1))]",
        "objects=[Door(at: (3, 1), locked: true, hp: 8)]",
    ] {
        assert_brings_about(&level(&map, GUNNER, ed, &[objects]), |event| {
            matches!(event, BattleEvent::Out(_))
        });
    }
}

#[test]
fn it_shoots_the_pane_behind_an_enemy() {
    let map = ["##########", "..........", "##########"];
    let level = level(
        &map,
        GUNNER,
        &armoured_at("(7, 1)"),
        &["objects=[Pane(at: (9, 1))]"],
    );
    assert_brings_about(
        &level,
        |event| matches!(event, BattleEvent::Out(Fell { who, cause: DamageSource::Void, .. }) if *who != ADA),
    );
}

#[test]
fn it_shoots_the_canister_beside_an_enemy() {
    let ada = r#"(name: "Ada", at: (0, 1), weapons: ["pistol"], skills: {"pistol": 8})"#;
    let blue = ["(7, 0)", "(7, 2)", "(8, 1)"]
        .map(|at| format!(r#"(name: "At {at}", at: {at}, speed: 0, hp: 12, cool: -100)"#));
    let objects = r#"objects=[Canister(at: (7, 1), grenade: "frag")]"#;
    let level = level(&["........."; 3], ada, &blue.join(","), &[objects]);
    assert_brings_about(&level, |event| matches!(event, BattleEvent::Blast(_)));
}

#[test]
fn it_rams_an_enemy_that_it_cannot_hurt_with_bullets() {
    let sets = [
        "gravity=0",
        "combatants.Ed.mass=2000",
        "weapons.mule.ad=0",
        "combatants.Ada.mass=55",
    ];
    let level = level(&["........"; 3], GUNNER, &armoured_at("(2, 1)"), &sets);
    assert_brings_about(&level, |event| {
        matches!(
            event,
            BattleEvent::Collision(Collided {
                who: Body::Combatant(ADA),
                target: Some(_),
                ..
            })
        )
    });
}

#[test]
fn it_jets_when_that_is_the_only_way_to_be_in_time() {
    let sets = [
        "gravity=0",
        "round_limit=1",
        "combatants.Ada.speed=1",
        "combatants.Ada.mass=50",
        "sides.Red.goals=[Reach(from: (14, 1), to: (19, 1))]",
    ];
    let map = [
        "####################",
        "....................",
        "###################.",
        ".###################",
    ];
    let level = level(&map, GUNNER, &armoured_at("(0, 3)"), &sets);
    assert_brings_about(&level, |event| matches!(event, BattleEvent::Jet(_)));
}

#[test]
fn it_moves_away_from_a_pane_or_canister_that_an_enemy_could_set_off() {
    let ed = r#"(name: "Ed", at: (11, 2), speed: 0, hp: 500, cool: 14, weapons: ["pistol"], skills: {"pistol": 5})"#;
    let ada = r#"(name: "Ada", at: (3, 1), weapons: ["laser"], skills: {"energy": 5})"#;
    let danger = Square::new(3, 0);
    // Two squares from a pane is as fatal as one, but fragments thin out with each.
    for (object, least) in [
        ("Pane(at: (3, 0))", 3),
        (r#"Canister(at: (3, 0), grenade: "frag")"#, 2),
    ] {
        let level = level(
            &["............"; 6],
            ada,
            ed,
            &[&format!("objects=[{object}]")],
        );
        for seed in 0..5 {
            let order =
                Match::new(Battle::seeded(level.clone(), seed), vec![Seat::Tactical; 2]).step();
            assert!(
                matches!(order, Some(Order::Move { to, .. }) if to.distance(danger) >= least),
                "{object}: {order:?}"
            );
        }
    }
}
