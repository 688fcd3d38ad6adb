//! The needed number, range, degrees, bursts and suppression.

use crate::scene::*;

#[test]
fn skill_size_and_armour_class_add_up() {
    let scene = Scene::duel()
        .with("Ada", r#"skills: {"rifle": 3, "blade": 9}"#)
        .with("Bo", "size: 2");
    assert_eq!(
        scene.armoured("Bo", "ac: 7").needed(&[FIRE]),
        50 + 12 - 10 - 7
    );
}

#[test]
fn five_always_hits_and_a_hundred_always_misses() {
    for (accuracy, roll, hits) in [(-30, 5, 1), (-30, 6, 0), (150, 99, 1), (150, 100, 0)] {
        let log = Scene::duel()
            .with("gun", &format!("accuracy: {accuracy}"))
            .play(&[FIRE], &[roll]);
        assert_eq!(
            log.last("attack")["hits"],
            hits,
            "accuracy {accuracy}, roll {roll}"
        );
    }
}

#[test]
fn wounds_spoil_attacks_at_half_and_at_a_quarter() {
    for (damage, needed) in [(19, 50), (20, 40), (29, 40), (30, 30)] {
        let scene = Scene::duel()
            .bo_first()
            .with("Ada", "hp: 40, pain_editor: 8");
        let log = scene
            .with("gun", &format!("damage: \"{damage}\""))
            .play(&[FIRE_BACK, FIRE], &[50]);
        assert_eq!(log.last("attack")["needed"], needed, "{damage} damage");
    }
}

#[test]
fn each_bracket_ends_exactly_at_its_limit() {
    let brackets = [
        (1, 90),
        (2, 70),
        (5, 70),
        (6, 50),
        (10, 50),
        (11, 30),
        (20, 30),
        (21, 10),
        (40, 10),
    ];
    for (squares, needed) in brackets {
        assert_eq!(
            Scene::duel().apart(squares).needed(&[FIRE]),
            needed,
            "{squares} squares"
        );
    }
    Scene::duel()
        .apart(41)
        .refuses(&[FIRE], &[], "out of range");
}

#[test]
fn impossible_shots_reach_eight_times_the_range() {
    let scene = Scene::duel()
        .with("rules", "impossible_shots: true")
        .with("gun", "accuracy: 100");
    assert_eq!(scene.apart(41).needed(&[FIRE]), 20);
    assert_eq!(scene.apart(80).needed(&[FIRE]), 20);
    scene.apart(81).refuses(&[FIRE], &[], "out of range");
}

#[test]
fn hipshot_range_replaces_half_range() {
    let scene = Scene::duel().with("rules", "hipshot_range: 4.5");
    assert_eq!(scene.apart(3).needed(&[FIRE]), 70);
    assert_eq!(scene.apart(4).needed(&[FIRE]), 50);
}

#[test]
fn linear_range_is_range_less_whole_metres() {
    let scene = Scene::duel()
        .with("rules", "range_model: Linear")
        .with("gun", "accuracy: 60");
    for (squares, metres) in [(1, 1), (3, 4), (10, 15), (40, 60)] {
        assert_eq!(scene.apart(squares).needed(&[FIRE]), 60 + 15 - metres);
    }
    scene.apart(41).refuses(&[FIRE], &[], "out of range");
}

#[test]
fn a_modification_moves_the_range_along_the_bands() {
    let fire = [r#"Fire(target: "Bo", weapon: "custom")"#];
    // At 12 m: short for 25 m, long for 10 m, extreme for 5 m.
    for (bands, needed) in [(1, 70), (0, 50), (-1, 30), (-2, 10)] {
        assert_eq!(
            Scene::duel()
                .apart(8)
                .with("custom", &format!("bands: {bands}"))
                .needed(&fire),
            needed
        );
    }
}

#[test]
fn worked_example_needed_30_roll_10() {
    let log = Scene::duel()
        .with("gun", "accuracy: 30")
        .play(&[FIRE], &[10]);
    assert_eq!(log.last("damage")["hits"][0]["degrees"], 3);
}

#[test]
fn a_roll_at_or_under_luck_is_a_critical_only_if_it_hits() {
    assert_eq!(Scene::duel().play(&[FIRE], &[3]).hits_on("Bo"), [10]);
    assert_eq!(Scene::duel().play(&[FIRE], &[4]).hits_on("Bo"), [5]);
    assert_eq!(
        Scene::duel()
            .with("Ada", "luck: 60")
            .play(&[FIRE], &[55])
            .of("Bo")["hp"],
        30
    );
}

fn automatic() -> Scene {
    let scene = Scene::duel().with("gun", "accuracy: 55, burst: 4, recoil: 40, bonus: 1");
    scene.with("Ada", r#"skills: {"rifle": 5}"#)
}

#[test]
fn worked_example_a_burst_of_four() {
    // 21 has six degrees, 61 two, and a leftover hit one.
    for (face, hits) in [(1, &[8, 5][..]), (2, &[8, 5, 4]), (3, &[8, 5, 4, 4])] {
        let log = automatic().play(&[BURST], &[21, face]);
        assert_eq!(log.last("attack")["needed"], 75);
        assert_eq!(log.hits_on("Bo"), hits);
        assert_eq!(log.loaded("Ada", "gun"), 16);
    }
    automatic().refuses(&[BURST], &[21, 4], "--dice");
}

#[test]
fn the_leftover_die_is_not_rolled_when_off_or_with_nothing_left() {
    let off = automatic()
        .with("rules", "leftover_die: false")
        .play(&[BURST], &[21, 9, 8]);
    assert_eq!(
        (off.hits_on("Bo"), off.numbers("stun", "lost")),
        (vec![8, 5], vec![17])
    );
    let laser = automatic()
        .with("gun", "recoil: 5")
        .play(&[BURST], &[60, 9, 8, 7]);
    assert_eq!(
        (laser.hits_on("Bo"), laser.numbers("stun", "lost")),
        (vec![5, 5, 4, 4], vec![24])
    );
}

#[test]
fn a_burst_that_misses_hits_with_nothing() {
    let log = automatic().play(&[BURST], &[76, 4]);
    assert!(!log.has("damage"));
    assert_eq!(log.loaded("Ada", "gun"), 16);
}

#[test]
fn only_the_first_hit_of_a_burst_is_critical() {
    let log = Scene::duel()
        .with("gun", "burst: 3, recoil: 1")
        .play(&[BURST], &[1]);
    assert_eq!(log.hits_on("Bo"), [10, 5, 5]);
}

#[test]
fn a_burst_uses_what_is_left_but_needs_two_rounds() {
    let log = automatic()
        .with("gun", "magazine: 6")
        .play(&[BURST, BURST], &[100, 100]);
    assert_eq!(log.numbers("attack", "rounds"), [4, 2]);
    automatic()
        .with("gun", "magazine: 5")
        .refuses(&[BURST, BURST], &[100], "too few");
    Scene::duel().refuses(&[BURST], &[], "cannot fire bursts");
    Scene::duel().refuses(&[SUPPRESS], &[], "cannot fire bursts");
}

#[test]
fn a_burst_at_point_blank_counts_as_short() {
    assert_eq!(automatic().apart(1).needed(&[BURST]), 75 + 20);
}

#[test]
fn suppression_attacks_everyone_by_the_square_and_allows_no_defence() {
    let scene = automatic()
        .join("Red", "Cy", (16, 5))
        .join("Blue", "Di", (17, 7))
        .join("Blue", "Ed", (18, 6));
    let scene = scene.terrain(':', &[(17, 7)]).with("Bo", "reaction: Ask");
    let log = scene.play(&[SUPPRESS], &[100, 1, 100, 1, 100, 1]);
    assert_eq!(log.names("attack", "target"), ["Cy", "Bo", "Di"]);
    assert_eq!(log.numbers("attack", "needed"), [55, 55, 35]);
    assert_eq!(log.loaded("Ada", "gun"), 16);
}

#[test]
fn suppression_does_not_reach_out_of_sight() {
    let scene = automatic().place("Bo", (16, 7)).terrain('#', &[(15, 7)]);
    let log = scene.play(&[SUPPRESS], &[]);
    assert!(!log.has("attack") && !log.has("nerve"));
    scene.refuses(
        &[r#"Suppress(weapon: "gun", at: (16, 7))"#],
        &[],
        "not in sight",
    );
}

#[test]
fn failed_nerve_costs_two_dice_hit_or_not() {
    // Bo starts at 8, and needs 30 + 5 × 3.
    let scene = automatic().with("Bo", "cool: 2, experience: 1");
    assert_eq!(
        scene.play(&[SUPPRESS], &[100, 45, 2, 3]).of("Bo")["initiative"],
        8
    );
    assert_eq!(
        scene.play(&[SUPPRESS], &[100, 46, 2, 3]).of("Bo")["initiative"],
        3
    );
    let hit = scene.play(&[SUPPRESS], &[45, 1, 46, 2, 3]);
    assert_eq!(hit.hits_on("Bo"), [5]);
    assert_eq!(hit.of("Bo")["initiative"], 2);
}

#[test]
fn suppressing_the_next_square_spares_the_shooter() {
    let log = automatic()
        .apart(2)
        .play(&[r#"Suppress(weapon: "gun", at: (11, 6))"#], &[100, 1]);
    assert_eq!(log.names("nerve", "who"), ["Bo"]);
}
