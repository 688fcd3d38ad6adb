//! `Dice` rules and the dice notation: what is rolled, and that the odds count it.

use serde_json::Value;

use crate::scene::*;

const SHOT: &str = "--weapon gun";

#[track_caller]
fn assert_close(found: &Value, expected: f64, margin: f64) {
    let found = found.as_f64().unwrap();
    assert!(
        (found - expected).abs() <= margin,
        "{found} is not {expected}"
    );
}

#[test]
fn the_odds_of_other_attack_dice_are_exact() {
    let hit = |rules: &[&str]| {
        let odds = Scene::duel().ruled(rules).odds(SHOT);
        assert_eq!(odds["exact"], true);
        odds["hit"].clone()
    };
    let lowest = r#"Dice(of: Attack, roll: "2d100kl1")"#;
    let highest = r#"Dice(of: Attack, roll: "2d100kh1")"#;
    assert_close(&hit(&[lowest]), 0.75, 1e-12);
    assert_close(&hit(&[lowest, highest]), 0.25, 1e-12);
    // The needed number is 50, so only the highest total misses.
    assert_close(
        &hit(&[r#"Dice(of: Attack, roll: "3d6")"#]),
        215.0 / 216.0,
        1e-12,
    );
}

#[test]
fn the_odds_of_exploding_damage_are_exact() {
    let scene = Scene::duel()
        .with("gun", r#"damage: "1d4""#)
        .with("Ada", "luck: 0");
    let odds = scene.ruled(&["Dice(of: Damage, explode: true)"]).odds(SHOT);
    assert_eq!(odds["exact"], true);
    assert_close(&odds["damage"][4], 0.0, 1e-12);
    assert_close(&odds["damage"][6], 0.5 / 16.0, 1e-12);
    assert_close(&odds["damage"][24], 0.5 / 4096.0, 1e-12);
}

#[test]
fn a_throw_and_its_fragments_use_the_rules_dice() {
    // Bo is one size class below 5, and so catches two of three fragments.
    let scene = Scene::duel()
        .with("rules", "stun_die: 1")
        .with("grenade", "fragments: 3");
    let rules = [
        r#"Dice(of: Attack, roll: "2d100kl1")"#,
        r#"Dice(of: Damage, roll: "1d8")"#,
    ];
    let log = scene.ruled(&rules).play(&[THROW], &[90, 40, 7, 2]);
    assert_eq!(
        (log.numbers("throw", "roll"), log.hits_on("Bo")),
        (vec![40], vec![7, 2])
    );
}

#[test]
fn initiative_and_dodges_can_have_other_dice() {
    let scene = Scene::duel().with("Bo", "reaction: Dodge").ruled(&[
        r#"Dice(of: Initiative, when: "actor.name == 'Ada'", roll: "3d20kh2")"#,
        r#"Dice(of: Dodge, roll: "2d100kh1")"#,
    ]);
    let log = scene
        .run_from_the_first_die(&[FIRE], &[20, 1, 15, 9, 9, 1, 3, 77, 100])
        .log();
    assert_eq!(log.last("initiative")["rolls"][0]["score"], 35);
    assert_eq!(log.numbers("dodge", "roll"), [77]);
    assert_eq!(log.names("dice", "rule"), ["rule_1", "rule_2"]);
}

#[test]
fn an_amount_mixes_dice_and_names() {
    let rule = r#"On(event: Miss, then: [Hurt(who: Target, damage: "1d6! + actor.strength")])"#;
    let scene = Scene::duel()
        .with("rules", "stun_die: 1")
        .with("Ada", "strength: 4")
        .ruled(&[rule]);
    assert_eq!(scene.play(&[FIRE], &[100, 6, 3]).hits_on("Bo"), [13]);
}

#[test]
fn odds_include_on_rules_and_stay_exact_where_those_change_nothing() {
    let odds = |rule| Scene::duel().ruled(&[rule]).odds(SHOT);
    let rerolled = odds("On(event: Miss, ask: Actor, then: [Reroll])");
    assert_eq!(rerolled["exact"], false);
    assert_close(&rerolled["hit"], 0.75, 0.01);
    assert_close(
        &odds("On(event: Hit, chance: 50, then: [Hurt(who: Target, damage: 100)])")["kill"],
        0.25,
        0.01,
    );
    for harmless in [
        r#"On(event: Attack, then: [Count(who: Actor, counter: "heat", add: 1)])"#,
        r#"On(event: Hit, when: "mode == 'strike'", then: [Hurt(who: Target, damage: 100)])"#,
        "On(event: Hit, secret: true, then: [Hurt(who: Target, damage: 100)])",
    ] {
        let odds = odds(harmless);
        assert_eq!(
            (&odds["exact"], &odds["kill"]),
            (&true.into(), &0.0.into()),
            "{harmless}"
        );
    }
}

#[test]
fn mistakes_with_dice_are_named() {
    for (rule, cause) in [
        (r#"Dice(of: Attack)"#, "either `roll` or `explode: true`"),
        (r#"Dice(of: Atack, roll: "3d6")"#, "did you mean `Attack`"),
        (
            r#"Dice(of: Attack, roll: "2d6kh3")"#,
            "no more than are rolled",
        ),
        (r#"Dice(of: Attack, roll: "20d100!")"#, "limited to 10 dice"),
        (r#"Change(number: Needed, add: "1d6")"#, "rolls no dice"),
        (
            r#"On(event: Hit, when: "1d6 > 3", then: [Halt])"#,
            "rolls no dice",
        ),
        (
            r#"On(event: Hit, then: [Hurt(who: Target, damage: "21d6 + 1")])"#,
            "1 to 20 dice",
        ),
    ] {
        Scene::duel().ruled(&[rule]).check().fails_with(&[cause]);
    }
}
