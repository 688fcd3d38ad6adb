//! Throws, scatter, fragments and blasts.

use crate::program::pair;
use crate::scene::*;

fn throw_at(at: Square) -> String {
    format!("Throw(grenade: \"grenade\", at: {at:?})")
}

/// How many fragments hit Bo when the grenade lands on (16, 6).
fn fragments(scene: &Scene) -> usize {
    scene.play(&[THROW], &[10]).hits_on("Bo").len()
}

#[test]
fn a_throw_uses_range_and_skill_but_nothing_about_the_target() {
    let scene = Scene::duel()
        .with("Ada", r#"skills: {"throwing": 2}"#)
        .with("Bo", "size: 8");
    for (x, needed) in [(11, 98), (13, 78), (14, 58), (16, 58), (17, 38), (23, 38)] {
        let log = scene
            .terrain('+', &[(15, 6)])
            .play(&[&throw_at((x, 6))], &[]);
        assert_eq!(log.last("throw")["needed"], needed, "x = {x}");
    }
    scene.refuses(&[&throw_at((24, 6))], &[], "out of range");
    scene
        .terrain('#', &[(13, 6)])
        .refuses(&[THROW], &[], "not in sight");
}

#[test]
fn a_thrown_grenade_is_gone() {
    Scene::duel().refuses(&[THROW, THROW], &[10], "grenade");
    let two = Scene::duel().with("Ada", r#"grenades: ["grenade", "grenade"]"#);
    assert_eq!(two.play(&[THROW], &[10]).loaded("Ada", "grenade"), 1);
}

fn lands(scene: &Scene, dice: &[i64]) -> Square {
    pair(&scene.play(&[THROW], dice).last("throw")["lands"])
}

#[test]
fn a_miss_scatters_clockwise_from_north() {
    let ring = [
        (16, 5),
        (17, 5),
        (17, 6),
        (17, 7),
        (16, 7),
        (15, 7),
        (15, 6),
        (15, 5),
    ];
    for (face, square) in (1..).zip(ring) {
        assert_eq!(lands(&Scene::duel(), &[51, face]), square);
    }
}

#[test]
fn scatter_grows_with_the_miss_up_to_three_squares_and_stops_at_a_wall() {
    for (roll, x) in [(69, 17), (70, 18), (89, 18), (90, 19)] {
        assert_eq!(lands(&Scene::duel(), &[roll, 3]), (x, 6), "roll {roll}");
    }
    assert_eq!(
        lands(&Scene::duel().with("rules", "throw_accuracy: 10"), &[99, 3]),
        (19, 6)
    );
    assert_eq!(
        lands(
            &Scene::duel().with("rules", "throw_accuracy: 150"),
            &[100, 3]
        ),
        (17, 6)
    );
    assert_eq!(
        lands(&Scene::duel().terrain('#', &[(18, 6)]), &[99, 3]),
        (17, 6)
    );
}

#[test]
fn worked_example_fragments_by_size() {
    for (size, hits) in [(5, 8), (7, 10), (2, 5)] {
        assert_eq!(
            fragments(&Scene::duel().with("Bo", &format!("size: {size}"))),
            hits
        );
    }
}

#[test]
fn fragments_fall_off_and_end_at_the_radius() {
    let scene = Scene::duel().with("Bo", "size: 8");
    assert_eq!(
        [7, 8, 9, 10].map(|squares| fragments(&scene.apart(squares))),
        [9, 7, 5, 0]
    );
    assert_eq!(fragments(&Scene::duel().with("Bo", "size: 1").apart(9)), 0);
    assert_eq!(fragments(&scene.with("grenade", "fragments: 0")), 0);
}

#[test]
fn cover_or_lying_prone_halves_fragments_once() {
    let open = Scene::duel().with("Bo", "size: 8").apart(8);
    let covered = open.terrain('+', &[(17, 6)]);
    assert_eq!(fragments(&covered), 3);
    for scene in [open, covered] {
        assert_eq!(
            scene
                .bo_first()
                .play(&["DropProne", THROW], &[10])
                .hits_on("Bo")
                .len(),
            3
        );
    }
}

#[test]
fn fragments_wear_armour_and_are_never_critical() {
    let scene = Scene::duel().with("grenade", r#"fragments: 4, damage: "4", pen: 1, ad: 1"#);
    assert_eq!(
        scene
            .armoured("Bo", "pv: 3, integrity: 2")
            .play(&[THROW], &[1])
            .hits_on("Bo"),
        [2, 2, 4]
    );
}

#[test]
fn victims_friend_or_foe_roll_fragments_wound_stun_then_blast_stun_as_listed() {
    let scene = Scene::duel().join("Red", "Cy", (17, 6));
    let scene = scene.with(
        "grenade",
        r#"fragments: 2, falloff: 0, damage: "1d6", stun: 1"#,
    );
    let log = scene.play(&[THROW], &[10, 1, 2, 3, 4, 5, 6]);
    assert_eq!((log.hits_on("Cy"), log.hits_on("Bo")), (vec![1], vec![4]));
    assert_eq!(log.of("Cy")["initiative"], 5 - 2 - 3);
    assert_eq!(log.of("Bo")["initiative"], 5 - 5 - 6);
}

#[test]
fn a_concussion_stuns_the_unharmed_and_knocks_down_those_standing() {
    let scene = Scene::duel().with("grenade", "fragments: 0, stun: 2, knockdown: true");
    let log = scene.play(&[THROW], &[10, 1, 2, 4]);
    assert_eq!(log.numbers("stun", "lost"), [3, 4]);
    assert_eq!(log.of("Bo")["prone"], true);
    assert_eq!(
        scene
            .bo_first()
            .play(&["DropProne", THROW], &[10, 1, 2, 4])
            .numbers("stun", "lost"),
        [3]
    );
}

#[test]
fn no_blast_behind_a_wall_in_any_rotation() {
    for (dx, dy) in [(1_i64, 0_i64), (0, 1), (-1, 0), (0, -1)] {
        let along = |n: i64| (10 + n * dx, 6 + n * dy);
        let scene = Scene::duel()
            .place("Bo", along(6))
            .with("level", "gravity: 0");
        let scene = scene.with("grenade", "stun: 1, push: 5, knockdown: true");
        let untouched = |scene: &Scene| {
            scene.play(&[&throw_at(along(4))], &[10]).of("Bo") == scene.play(&[], &[]).of("Bo")
        };
        assert!(!untouched(&scene));
        assert!(
            untouched(&scene.terrain('#', &[along(5)])),
            "towards ({dx}, {dy})"
        );
    }
}

fn weightless() -> Scene {
    Scene::duel()
        .with("level", "gravity: 0.1")
        .with("grenade", "fragments: 0, push: 4")
}

#[test]
fn a_blast_pushes_the_farthest_first_and_spares_its_own_square() {
    let scene = weightless()
        .join("Blue", "Cy", (17, 6))
        .join("Blue", "Di", (18, 6))
        .join("Red", "Ed", (15, 5));
    let log = scene.play(&[THROW], &[10]);
    assert_eq!(
        ["Bo", "Cy", "Di", "Ed"].map(|name| log.at(name)),
        [(16, 6), (19, 6), (20, 6), (12, 2)]
    );
    assert_eq!(
        ["Bo", "Cy", "Di", "Ed"].map(|name| log.drift(name)),
        [(0, 0), (0, 0), (2, 0), (-3, -3)]
    );
}

#[test]
fn a_blast_pushes_nobody_above_microgravity() {
    assert_eq!(
        weightless()
            .apart(7)
            .with("level", "gravity: 0.11")
            .play(&[THROW], &[10])
            .at("Bo"),
        (17, 6)
    );
}

#[test]
fn those_a_blast_kills_stay_where_they_fell_and_stop_nobody() {
    let scene = weightless()
        .with("grenade", "fragments: 8")
        .apart(8)
        .with("Bo", "hp: 1");
    let log = scene.join("Blue", "Cy", (17, 6)).play(&[THROW], &[10]);
    assert_eq!((log.at("Bo"), log.drift("Bo")), ((18, 6), (0, 0)));
    assert_eq!(log.at("Cy"), (20, 6));
}

#[test]
fn a_grenade_cannot_be_put_inside_a_wall_to_blast_its_far_side() {
    let wall: Vec<_> = (0..13).map(|y| (15, y)).collect();
    Scene::duel()
        .terrain('#', &wall)
        .run(&[&throw_at((15, 6))], &[10])
        .fails_with(&["order 1"]);
}

#[test]
fn a_grenade_does_not_scatter_through_a_closed_corner() {
    assert_eq!(
        lands(&Scene::duel().terrain('#', &[(17, 6), (16, 7)]), &[99, 4]),
        (16, 6)
    );
}

#[test]
fn the_thrower_is_caught_in_its_own_blast() {
    assert_eq!(
        Scene::duel()
            .play(&[&throw_at((11, 6))], &[10])
            .hits_on("Ada")
            .len(),
        8 - 1 - 2
    );
}

#[test]
fn a_blast_can_push_into_void() {
    let log = weightless()
        .apart(7)
        .terrain('~', &[(19, 6)])
        .play(&[THROW], &[10]);
    assert_eq!(log.last("out")["by"], "Ada");
    assert_eq!(log.state["winner"], "Red");
}
