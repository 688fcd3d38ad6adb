//! Damage, armour and powersuits.

use crate::scene::*;

#[test]
fn worked_example_a_critical_through_resistance() {
    let scene = Scene::duel()
        .apart(7)
        .with("rules", "range_model: Linear")
        .with("Ada", "luck: 6");
    let scene = scene.with("gun", r#"accuracy: 30, range: 25, damage: "2d8", bonus: 4"#);
    let log = scene
        .armoured("Bo", "ac: 9, resistance: 10")
        .play(&[FIRE], &[6, 2, 4]);
    assert_eq!(log.last("attack")["needed"], 36);
    assert_eq!(log.last("damage")["hits"][0]["degrees"], 4);
    assert_eq!(log.of("Bo")["hp"], 30 - 18);
}

#[test]
fn degrees_scale_the_bonus_mildly_or_steeply() {
    let mild = Scene::duel().with("gun", "bonus: 3");
    let steep = mild.with("rules", "crippling: Steep");
    for (roll, if_mild, if_steep) in [
        (41, 2, 2),
        (40, 5, 5),
        (30, 8, 8),
        (20, 8, 11),
        (10, 11, 14),
    ] {
        assert_eq!(
            mild.play(&[FIRE], &[roll]).hits_on("Bo"),
            [if_mild],
            "roll {roll}"
        );
        assert_eq!(
            steep.play(&[FIRE], &[roll]).hits_on("Bo"),
            [if_steep],
            "roll {roll}"
        );
    }
}

#[test]
fn a_winging_hit_never_heals() {
    assert_eq!(
        Scene::duel()
            .with("gun", "bonus: 9")
            .play(&[FIRE], &[50])
            .of("Bo")["hp"],
        30
    );
}

#[test]
fn armour_takes_off_what_pen_leaves_of_its_pv() {
    for (pv, damage) in [(1, 5), (3, 5), (6, 2), (12, 0)] {
        let log = Scene::duel()
            .with("gun", "pen: 3")
            .armoured("Bo", &format!("pv: {pv}"))
            .play(&[FIRE], &[50]);
        assert_eq!(log.of("Bo")["hp"], 30 - damage, "pv {pv}");
    }
}

#[test]
fn resistance_comes_after_pv_and_rounds_before_a_critical_doubles() {
    let scene = Scene::duel().armoured("Bo", "pv: 2, resistance: 50");
    assert_eq!(scene.play(&[FIRE], &[1]).hits_on("Bo"), [4]);
    assert_eq!(
        scene
            .with("rules", "rounding: Down")
            .play(&[FIRE], &[1])
            .hits_on("Bo"),
        [2]
    );
}

#[test]
fn armour_wrecked_within_a_burst_counts_as_none() {
    let scene = Scene::duel().with("gun", "burst: 4, recoil: 1, ad: 2");
    let scene = scene.armoured("Bo", "pv: 3, resistance: 50, ac: 10, integrity: 4");
    let log = scene.play(&[BURST, FIRE], &[20, 1, 1, 100]);
    assert_eq!(log.hits_on("Bo"), [1, 1, 5, 5]);
    assert_eq!(log.numbers("attack", "needed"), [40, 50]);
}

#[test]
fn the_hits_after_the_fatal_one_are_still_rolled() {
    let scene = Scene::duel()
        .with("gun", r#"burst: 3, recoil: 1, damage: "1d6""#)
        .with("Bo", "hp: 6");
    let log = scene.play(&[BURST], &[20, 6, 2, 3]);
    assert_eq!(log.hits_on("Bo"), [6, 2, 3]);
    assert_eq!(log.of("Bo")["out"], true);
}

#[test]
fn the_fallen_neither_block_nor_can_be_shot() {
    let scene = Scene::duel()
        .with("Bo", "hp: 5")
        .join("Blue", "Cy", (30, 2));
    assert_eq!(
        scene.play(&[FIRE, "Move(to: (16, 6))"], &[50]).at("Ada"),
        (16, 6)
    );
    scene.refuses(&[FIRE, FIRE], &[50], "already out");
}

#[test]
fn worked_example_a_powersuit_caps_skills() {
    let needed = |pv: i64, rifle: i64| {
        let scene = Scene::duel().with(
            "Ada",
            &format!(r#"skills: {{"rifle": {rifle}, "powersuit": 7}}"#),
        );
        scene.armoured("Ada", &format!("pv: {pv}")).needed(&[FIRE])
    };
    assert_eq!(needed(18, 9), 50 + 4 * 7);
    assert_eq!(needed(18, 6), 50 + 4 * 6);
    assert_eq!(needed(17, 9), 50 + 4 * 9, "pv 17 is no powersuit");
}

#[test]
fn a_powersuit_caps_every_skill_but_perception() {
    let scene = Scene::duel()
        .armoured("Ada", "pv: 18")
        .terrain(':', &[(16, 6)]);
    let scene = scene.with(
        "Ada",
        r#"skills: {"perception": 5, "throwing": 5, "powersuit": 1}"#,
    );
    let log = scene.play(&["Spot", THROW], &[]);
    assert_eq!(log.last("spot")["needed"], 70);
    assert_eq!(log.last("throw")["needed"], 54);
}

#[test]
fn a_wrecked_powersuit_caps_nothing() {
    let scene = Scene::duel()
        .bo_first()
        .armoured("Ada", "pv: 18, integrity: 1")
        .with("gun", "ad: 1");
    let log = scene
        .with("Ada", r#"skills: {"rifle": 5}"#)
        .play(&[FIRE_BACK, FIRE], &[50, 100]);
    assert_eq!(log.last("attack")["needed"], 70);
}

#[test]
fn worked_example_hardening() {
    let scene = Scene::duel()
        .with("gun", r#"damage: "26", pen: 4, ad: 3"#)
        .armoured("Bo", "pv: 18");
    let hardened = scene.play(&[FIRE], &[50]);
    assert_eq!(hardened.of("Bo")["hp"], 30);
    assert_eq!(hardened.of("Bo")["integrity"], 97);
    assert_eq!(
        scene
            .with("rules", "hardened_powersuits: false")
            .play(&[FIRE], &[50])
            .hits_on("Bo"),
        [12]
    );
    assert_eq!(
        scene
            .with("gun", "pen: 18")
            .play(&[FIRE], &[50])
            .hits_on("Bo"),
        [26]
    );
}
