//! Strikes, katas and Overbear.

use crate::scene::*;

const OVERBEAR: &str = r#"Overbear(target: "Bo")"#;
const CHARGE: [&str; 2] = ["Move(to: (15, 6))", OVERBEAR];

fn strike(weapon: &str, options: &str) -> String {
    format!(r#"Strike(target: "Bo", weapon: "{weapon}", {options})"#)
}

fn fighter(strength: i64, martial_arts: i64) -> Scene {
    let fields =
        format!(r#"strength: {strength}, skills: {{"martial_arts": {martial_arts}, "blade": 5}}"#);
    Scene::duel().apart(1).with("Ada", &fields)
}

fn with_kata(scene: &Scene) -> Scene {
    scene.with("Ada", r#"katas: ["sword"]"#)
}

#[test]
fn a_strike_adds_strength_and_ignores_range_and_gravity() {
    let scene = fighter(7, 2).with("level", "gravity: 0");
    assert_eq!(scene.needed(&[PUNCH]), 50 + 8 + 7);
    assert_eq!(scene.needed(&[&strike("sword", "")]), 50 + 20 + 7);
    assert_eq!(scene.needed(&["Aim", PUNCH]), 65, "aim serves shots only");
    scene.apart(2).refuses(&[PUNCH], &[], "not adjacent");
}

#[test]
fn bare_hands_take_their_damage_bonus_from_training_if_there_is_any() {
    for (martial_arts, bonus) in [(0, 3), (1, 0), (6, 2)] {
        let two_degrees = 59 + 4 * martial_arts - 10;
        assert_eq!(
            fighter(9, martial_arts)
                .play(&[PUNCH], &[two_degrees, 6])
                .hits_on("Bo"),
            [6 + bonus]
        );
    }
}

#[test]
fn the_bonus_for_degrees_is_half_of_strength() {
    assert_eq!(
        fighter(7, 0).play(&[PUNCH], &[57, 6]).hits_on("Bo"),
        [6 + 2 - 3]
    );
    assert_eq!(
        fighter(7, 0).play(&[PUNCH], &[37, 6]).hits_on("Bo"),
        [6 + 2 + 3]
    );
}

#[test]
fn a_weapon_takes_strength_and_a_kata_the_better_of_the_two() {
    let damage = |scene: &Scene, roll| scene.play(&[&strike("sword", "")], &[roll]).hits_on("Bo");
    assert_eq!(damage(&fighter(3, 9), 63), [4 + 1]);
    assert_eq!(damage(&with_kata(&fighter(3, 9)), 63), [4 + 3]);
    assert_eq!(damage(&with_kata(&fighter(12, 3)), 72), [4 + 4]);
}

#[test]
fn a_split_shares_ten_ranks_as_seven_and_three() {
    let log = fighter(5, 10).play(&[&strike("unarmed", "split: 3")], &[100, 100]);
    assert_eq!(
        log.numbers("attack", "needed"),
        [55 + 28 - 20, 55 + 12 - 20]
    );
    assert_eq!(log.of("Ada")["initiative"], 10);
}

#[test]
fn a_split_kata_takes_martial_arts_even_when_strength_is_better() {
    // The halves need 54 and 50.
    let log = with_kata(&fighter(12, 3)).play(&[&strike("sword", "split: 2")], &[44, 1, 40, 1]);
    assert_eq!(log.hits_on("Bo"), [4 + 1, 4 + 1]);
}

#[test]
fn one_dodge_covers_both_halves_of_a_split() {
    let scene = fighter(5, 10)
        .with("Bo", "reaction: Dodge")
        .rolling("Bo", 19);
    let log = scene.play(&[&strike("unarmed", "split: 3")], &[65, 100, 100]);
    assert_eq!(log.numbers("attack", "needed"), [53, 37]);
    assert_eq!(log.of("Bo")["initiative"], 9);
}

#[test]
fn splits_and_guards_need_a_kata_and_ranks_and_exclude_each_other() {
    let scene = fighter(5, 4);
    scene.refuses(&[&strike("sword", "split: 1")], &[], "kata");
    scene.refuses(&[&strike("sword", "guard: 1")], &[], "kata");
    scene.refuses(&[&strike("unarmed", "split: 4")], &[], "ranks");
    scene.refuses(&[&strike("unarmed", "guard: 5")], &[], "ranks");
    scene.refuses(&[&strike("unarmed", "split: 1, guard: 1")], &[], "not both");
}

#[test]
fn guard_hinders_strikes_but_not_shots_until_the_next_action() {
    let guard = strike("unarmed", "guard: 3");
    let punch_back = r#"Strike(target: "Ada", weapon: "unarmed")"#;
    let scene = fighter(5, 4).rolling("Bo", 15).with("Bo", "action_cost: 3");
    let log = scene.play(&[&guard, punch_back, FIRE_BACK, END, punch_back], &[100; 4]);
    assert_eq!(log.numbers("attack", "needed"), [55 + 4, 55 - 12, 90, 55]);
}

#[test]
fn a_kata_needs_the_weapons_skill_at_five() {
    with_kata(&Scene::duel())
        .with("Ada", r#"skills: {"blade": 4}"#)
        .check()
        .fails_with(&["kata", "5"]);
}

fn charger() -> Scene {
    let scene = Scene::duel().with(
        "Ada",
        r#"size: 6, strength: 10, skills: {"martial_arts": 3}"#,
    );
    scene.with("Bo", "agility: 8, reaction: Dodge")
}

#[test]
fn worked_example_overbear() {
    let held = charger().play(&CHARGE, &[57, 35]);
    assert_eq!(held.last("attack")["needed"], 82);
    assert_eq!(held.last("resist")["needed"], 35);
    assert_eq!(held.of("Bo")["prone"], false);
    assert_eq!(held.of("Bo")["initiative"], 5 - 10);
    let floored = charger().play(&CHARGE, &[57, 36, 4]);
    assert_eq!(floored.of("Bo")["prone"], true);
    assert_eq!(floored.of("Bo")["initiative"], 5 - 10 - 4);
    assert_eq!(floored.at("Bo"), (16, 6));
}

#[test]
fn worked_example_size_2_overbears_size_6() {
    let log = charger()
        .with("Ada", "size: 2")
        .with("Bo", "size: 6")
        .play(&CHARGE, &[92, 1]);
    assert_eq!(log.last("attack")["needed"], 82 + 10);
    assert_eq!(log.last("resist")["needed"], 80 + 40);
}

#[test]
fn overbear_needs_a_run_of_half_speed_rounded_up() {
    let orders = ["Move(to: (13, 6))", OVERBEAR];
    assert_eq!(charger().apart(4).needed(&orders), 82);
    charger()
        .apart(4)
        .with("Ada", "speed: 7")
        .refuses(&orders, &[], "run of 4");
    charger().refuses(&[CHARGE[0], END, OVERBEAR], &[], "run of 3");
}

#[test]
fn the_standing_order_decides_whether_to_resist() {
    let reacting = |reaction: &str| charger().with("Bo", &format!("reaction: {reaction}"));
    assert!(reacting("Dive").play(&CHARGE, &[57, 1]).has("resist"));
    assert_eq!(
        reacting("Never").play(&CHARGE, &[57, 1]).of("Bo")["initiative"],
        5 - 1
    );
    assert_eq!(
        reacting("Ask").play(&CHARGE, &[83]).state["deciding"],
        "Ada"
    );
    let answer = |answer| [CHARGE[0], CHARGE[1], answer];
    reacting("Ask").refuses(&answer("Dodge"), &[57], "Resist or Decline");
    assert_eq!(
        reacting("Ask").play(&answer("Resist"), &[57, 1]).of("Bo")["prone"],
        false
    );
    assert_eq!(
        reacting("Ask").play(&answer("Decline"), &[57, 1]).of("Bo")["prone"],
        true
    );
}

#[test]
fn resisting_with_no_initiative_left_is_paid_from_the_next_roll() {
    let orders = [CHARGE[0], CHARGE[1], END];
    let log = charger()
        .with("Bo", "drugs: -5")
        .play(&orders, &[57, 1, 10, 10, 9, 9, 1]);
    assert_eq!(log.state["round"], 2);
    assert_eq!(log.of("Bo")["initiative"], 18 - 5 - 10);
}

#[test]
fn in_microgravity_an_overbear_pushes_two_squares() {
    let log = charger()
        .with("level", "gravity: 0")
        .play(&CHARGE, &[57, 100]);
    assert_eq!((log.at("Bo"), log.drift("Bo")), ((18, 6), (2, 0)));
}

#[test]
fn the_log_says_how_many_ranks_were_kept_as_guard() {
    let log = fighter(5, 6).play(&[&strike("unarmed", "guard: 2")], &[100]);
    assert_eq!(
        log.events
            .iter()
            .find(|event| event["event"] == "attack")
            .unwrap()["guard"],
        2
    );
}
