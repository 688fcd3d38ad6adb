//! Shotguns.

use crate::scene::*;

const SHELL: &str = r#"Fire(target: "Bo", weapon: "shotgun")"#;
const SHELLS: &str = r#"Fire(target: "Bo", weapon: "shotgun", burst: true)"#;

fn range() -> Scene {
    Scene::duel().with("Bo", "hp: 500")
}

#[track_caller]
fn hits(scene: &Scene, order: &str, dice: &[i64]) -> usize {
    scene.play(&[order], dice).hits_on("Bo").len()
}

#[test]
fn a_shell_hits_with_one_flechette_on_20_and_one_more_a_point() {
    let scene = range().with("Ada", r#"skills: {"shotgun": 7}"#);
    for (dice, flechettes) in [([4, 5], 0), ([5, 5], 1), ([6, 8], 5), ([10, 10], 10)] {
        assert_eq!(hits(&scene, SHELL, &dice), flechettes, "{dice:?}");
    }
    assert_eq!(
        hits(&scene.with("shotgun", "flechettes: 4"), SHELL, &[10, 10]),
        4
    );
}

#[test]
fn flechettes_have_no_degrees_or_criticals_and_wear_armour() {
    let scene = range()
        .with("shotgun", "bonus: 3")
        .with("Ada", "luck: 100")
        .armoured("Bo", "pv: 5, integrity: 2");
    assert_eq!(scene.play(&[SHELL], &[10, 10]).hits_on("Bo"), [3, 3, 5, 5]);
    assert_eq!(
        scene.play(&[SHELLS], &[1, 9, 9]).hits_on("Bo"),
        [3, 3, 5, 5]
    );
}

#[test]
fn points_are_the_modifiers_and_accuracy_over_five_toward_zero() {
    // 20 on the dice and a spread of 3 are four flechettes.
    for (accuracy, flechettes) in [(54, 4), (55, 5), (46, 4), (45, 3), (41, 3)] {
        let scene = range().with("shotgun", &format!("accuracy: {accuracy}"));
        assert_eq!(
            hits(&scene, SHELL, &[10, 10]),
            flechettes,
            "accuracy {accuracy}"
        );
    }
    assert_eq!(
        hits(&range().apart(3), SHELL, &[10, 10]),
        8,
        "short range is four points"
    );
    let summed = range()
        .with("shotgun", "accuracy: 47")
        .armoured("Bo", "ac: 3");
    assert_eq!(
        hits(&summed, SHELL, &[10, 10]),
        3,
        "−3 and −3 make a point together"
    );
}

#[test]
fn a_short_or_sawn_off_gun_spreads_five() {
    // Three squares are medium range for a 5 m gun.
    assert_eq!(
        hits(
            &range().apart(3).with("shotgun", "range: 5"),
            SHELL,
            &[10, 10]
        ),
        6
    );
    let sawn = range()
        .apart(3)
        .with("shotgun", "range: 25")
        .with("custom", r#"base: "shotgun", sawn_off: true"#);
    assert_eq!(
        hits(&sawn, r#"Fire(target: "Bo", weapon: "custom")"#, &[10, 10]),
        6
    );
}

#[test]
fn a_burst_rolls_to_hit_then_counts_flechettes() {
    let scene = range().with("Ada", r#"skills: {"shotgun": 1, "autofire": 4}"#);
    assert_eq!(scene.needed(&[SHELLS]), 50 + 4 + 15);
    assert_eq!(hits(&scene, SHELLS, &[70, 10, 10]), 0);
    assert_eq!(hits(&scene, SHELLS, &[69, 9, 8]), 17 + 4 + 3 + 3 - 20);
    assert_eq!(hits(&scene, SHELLS, &[69, 1, 1]), 1, "at least one");
    assert_eq!(
        hits(
            &scene.with("shotgun", "flechettes: 2"),
            SHELLS,
            &[69, 10, 10]
        ),
        6,
        "at most all"
    );
}

#[test]
fn a_bystander_draws_a_flechette_for_each_point_above_ten() {
    let scene = range()
        .join("Red", "Cy", (16, 5))
        .join("Blue", "Di", (17, 7))
        .join("Blue", "Ed", (18, 6));
    let log = scene
        .with("Cy", "size: 8")
        .play(&[SHELL], &[9, 8, 7, 6, 5, 5, 10, 10]);
    assert_eq!(
        ["Bo", "Cy", "Di", "Ed"].map(|name| log.hits_on(name).len()),
        [1, 3, 0, 0]
    );
}

#[test]
fn a_bystanders_cover_and_movement_count() {
    let covered = range().join("Blue", "Cy", (16, 5)).terrain('+', &[(15, 5)]);
    assert_eq!(
        covered.play(&[SHELL], &[9, 8, 9, 9]).hits_on("Cy").len(),
        8 - 5
    );
    let runner = range()
        .join("Blue", "Cy", (21, 5))
        .rolling("Cy", 20)
        .rolling("Ada", 15);
    assert_eq!(
        runner
            .play(&["Move(to: (16, 5))", END, SHELL], &[9, 8, 9, 9])
            .hits_on("Cy")
            .len(),
        8 - 4
    );
}

#[test]
fn nothing_strays_after_a_miss_at_short_range_or_out_of_sight() {
    let scene = range().join("Blue", "Cy", (16, 5));
    assert!(!scene.play(&[SHELL], &[1, 1, 10, 10]).has("damage"));
    assert_eq!(
        scene
            .terrain('#', &[(15, 5)])
            .play(&[SHELL], &[9, 8, 10, 10])
            .of("Cy")["hp"],
        30
    );
    assert_eq!(
        scene
            .apart(3)
            .place("Cy", (14, 6))
            .play(&[SHELL], &[9, 8, 10, 10])
            .of("Cy")["hp"],
        30
    );
}

#[test]
fn a_bursts_strays_reach_two_squares_and_too_few_are_dealt_nearest_first() {
    let scene = range()
        .join("Blue", "Cy", (18, 6))
        .join("Blue", "Di", (17, 6))
        .join("Blue", "Ed", (19, 6));
    let dealt = |scene: &Scene| {
        let log = scene.play(&[SHELLS], &[10, 1, 1, 6, 6, 5, 6]);
        ["Bo", "Cy", "Di", "Ed"].map(|name| log.hits_on(name).len())
    };
    assert_eq!(dealt(&scene), [1, 12 + 3 - 10, 11 + 3 - 10, 0]);
    assert_eq!(dealt(&scene.with("shotgun", "flechettes: 2")), [1, 2, 3, 0]);
}

#[test]
fn at_point_blank_a_shell_is_one_projectile() {
    let scene = range()
        .apart(1)
        .with("shotgun", "bonus: 2")
        .armoured("Bo", "pv: 10");
    let log = scene.play(&[SHELL], &[70]);
    assert_eq!(log.last("attack")["needed"], 90);
    assert_eq!(log.hits_on("Bo"), [15 + 2 - (10 - 8)]);
    assert_eq!(log.of("Bo")["integrity"], 95);
    assert_eq!(range().apart(1).play(&[SHELL], &[1]).hits_on("Bo"), [30]);
}

#[test]
fn a_point_blank_burst_is_an_ordinary_burst_of_slugs() {
    let log = range().apart(1).play(&[SHELLS], &[30, 1]);
    assert_eq!(
        (log.numbers("attack", "needed"), log.hits_on("Bo")),
        (vec![70], vec![15, 15])
    );
}

#[test]
fn suppression_gains_the_spread_and_hits_with_one_flechette() {
    let log = range()
        .with("shotgun", "bonus: 3")
        .play(&[r#"Suppress(weapon: "shotgun", at: (16, 6))"#], &[1]);
    assert_eq!(log.last("attack")["needed"], 50 - 20 + 15);
    assert_eq!(log.hits_on("Bo"), [5]);
}

#[test]
fn a_point_blank_shell_stays_one_projectile_unless_the_target_dives_clear() {
    let scene = range().apart(1).with("Bo", "reaction: Ask");
    assert_eq!(
        scene
            .play(&[SHELL, "Dive(to: (11, 6))"], &[50])
            .hits_on("Bo"),
        [15]
    );
    // Short range and a prone target cancel out, leaving the spread.
    assert_eq!(
        scene
            .play(&[SHELL, "Dive(to: (12, 6))"], &[9, 9])
            .hits_on("Bo"),
        [5, 5]
    );
}

#[test]
fn a_dodge_counts_in_a_shells_points() {
    assert_eq!(
        hits(&range().with("Bo", "reaction: Dodge"), SHELL, &[65, 10, 10]),
        4 - 2
    );
}
