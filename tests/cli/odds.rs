//! `driftfire odds`.

use serde_json::Value;

use crate::scene::*;

#[track_caller]
fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() <= tolerance,
        "{value} is not {expected}"
    );
}

#[track_caller]
fn assert_exact(value: &Value, expected: f64) {
    assert_near(value, expected, 1e-12);
}

fn automatic() -> Scene {
    let scene = Scene::duel().with("gun", r#"accuracy: 55, burst: 4, damage: "2d6", bonus: 2"#);
    scene.with("Ada", r#"skills: {"rifle": 5}"#)
}

#[test]
fn worked_example_a_burst_of_four() {
    let odds = automatic().odds("--weapon gun --burst");
    assert_eq!(odds["needed"], 75);
    assert_exact(&odds["hit"], 0.75);
    // Rolls to 35 hit twice and add a d3; the other 40 hit once and add a d4.
    let many = 0.35 / 3.0 + 0.1;
    assert_eq!(odds["hits"].as_array().unwrap().len(), 5);
    for (hits, chance) in [0.25, 0.1, many, many, many].into_iter().enumerate() {
        assert_exact(&odds["hits"][hits], chance);
    }
    assert_near(&odds["mean_damage"], 14.6622, 5e-5);
    assert_near(&odds["kill"], 0.1259, 5e-5);
}

#[test]
fn a_rule_switch_changes_the_odds() {
    let odds = automatic().odds("--weapon gun --burst --set rules.leftover_die=false");
    for (hits, chance) in [0.25, 0.4, 0.35].into_iter().enumerate() {
        assert_exact(&odds["hits"][hits], chance);
    }
}

#[test]
fn mean_damage_is_capped_at_the_targets_hit_points_and_assumes_no_defence() {
    let odds = Scene::duel()
        .with("Bo", "hp: 7, reaction: Dodge")
        .odds("--weapon gun");
    assert_exact(&odds["mean_damage"], 0.47 * 5.0 + 0.03 * 7.0);
    assert_exact(&odds["kill"], 0.03);
}

#[test]
fn armour_wears_out_within_the_odds_of_a_burst() {
    // Both rounds hit or neither does. The armour stops the first, and the second does 5.
    let scene = Scene::duel()
        .with("gun", "burst: 2, recoil: 0, ad: 1")
        .armoured("Bo", "pv: 9, integrity: 1");
    assert_exact(&scene.odds("--weapon gun --burst")["mean_damage"], 2.5);
}

#[test]
fn a_shell_has_no_needed_number() {
    // 17 to 20 on the dice: 4, 3, 2 and 1 ways to 1, 2, 3 and 4 flechettes.
    let odds = Scene::duel().odds("--weapon shotgun");
    assert_eq!(odds.get("needed"), None);
    assert_exact(&odds["hit"], 0.1);
    assert_exact(&odds["mean_damage"], 5.0 * 0.2);
}

#[test]
fn a_grenades_odds_count_its_scatter() {
    // Seven fragments on the spot, and 5, 3 or 1 at distance 1, 2 or 3. Misses of 1 to 19 scatter one
    // square, 20 to 39 two, and the rest three; diagonally, two are distance 3 and three are out of reach.
    let mean = 0.5 * 7.0 + 0.19 * 5.0 + 0.2 * (3.0 + 1.0) / 2.0 + 0.11 / 2.0;
    assert_exact(&Scene::duel().odds("--weapon grenade")["mean_damage"], mean);
}

#[test]
fn strikes_splits_overbears_and_suppression_have_odds() {
    let scene = Scene::duel()
        .apart(1)
        .with("Ada", r#"skills: {"martial_arts": 4}"#);
    assert_exact(&scene.odds("--weapon unarmed")["hit"], 0.71);
    assert_exact(
        &scene.odds("--weapon unarmed --split 1")["hits"][2],
        0.47 * 0.39,
    );
    assert_exact(&scene.odds("--overbear")["knockdown"], 0.66);
    assert_exact(&automatic().odds("--weapon gun --suppress")["hit"], 0.55);
}

#[test]
fn an_attack_that_cannot_be_made_has_a_reason_and_no_odds() {
    let call = |scene: Scene, rest: &str| {
        scene
            .folder()
            .call(&format!("odds level.ron --attacker Ada {rest}"))
    };
    call(Scene::duel().apart(41), "--target Bo --weapon gun").fails_with(&["out of range"]);
    call(Scene::duel(), "--target Boo --weapon gun").fails_with(&["Boo", "`Bo`"]);
    call(Scene::duel(), "--target Bo --weapon shotgn").fails_with(&["`shotgun`"]);
    call(Scene::duel(), "--target Bo --weapon gun --burst").fails_with(&["bursts"]);
}

#[test]
fn the_odds_of_a_burst_equal_every_roll_played_out() {
    // With flat damage and no leftover die, the attack roll decides everything.
    let scene = Scene::duel()
        .with("gun", "burst: 4, recoil: 12, bonus: 2, ad: 1")
        .with("Bo", "hp: 17");
    let scene = scene.armoured("Bo", "pv: 3, resistance: 30, integrity: 2, ac: 10");
    let scene = scene.with(
        "rules",
        "leftover_die: false, crippling: Steep, rounding: Down",
    );
    let lost: Vec<_> = (1..=40)
        .map(|roll| scene.play(&[BURST], &[roll]).numbers("damage", "lost")[0])
        .collect();
    let odds = scene.odds("--weapon gun --burst");
    assert_exact(&odds["hit"], 0.4);
    assert_exact(
        &odds["mean_damage"],
        lost.iter().sum::<i64>() as f64 / 100.0,
    );
    assert_exact(
        &odds["kill"],
        lost.iter().filter(|&&lost| lost == 17).count() as f64 / 100.0,
    );
}
