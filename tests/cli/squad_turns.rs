//! The optional rule under which each side takes its actions together.

use crate::scene::*;

fn squads() -> Scene {
    Scene::duel().with("rules", "squad_turns: true")
}

/// Two dice each for Ada and Bo, and the die for ties.
const NEXT_ROUND: [i64; 5] = [9, 9, 10, 10, 1];

#[test]
fn each_side_acts_together_in_tick_order_and_the_highest_score_leads() {
    let scene = squads()
        .join("Red", "Cy", (10, 2))
        .join("Green", "Di", (30, 2))
        .rolling("Cy", 12)
        .rolling("Bo", 15)
        .rolling("Di", 19);
    let log = scene.play(&[END; 7], &[]);
    assert_eq!(
        log.names("activation", "who"),
        ["Ada", "Cy", "Ada", "Cy", "Di", "Di", "Bo", "Bo"]
    );
    assert_eq!(
        log.numbers("activation", "tick"),
        [20, 12, 10, 2, 19, 9, 15, 5]
    );
}

#[test]
fn the_side_that_opens_the_battle_pays_the_opening_cost_once() {
    let scene = |rules| {
        Scene::duel()
            .with("rules", rules)
            .join("Red", "Cy", (10, 2))
            .rolling("Cy", 12)
            .rolling("Bo", 15)
    };
    // Ada's first action is hers already. Then she has 20 - 10 - 10 left, and Cy 12 - 10.
    let next_round = [10, 10, 6, 6, 1, 1, 1];
    let log = scene("squad_turns: true, opening_cost: 10").play(&[END; 6], &next_round);
    assert_eq!(
        log.names("activation", "who"),
        ["Ada", "Cy", "Bo", "Bo", "Ada", "Cy", "Ada"]
    );
    assert_eq!(log.numbers("activation", "tick")[..4], [20, 2, 15, 5]);
    assert_eq!(log.numbers("opening", "ticks"), [10]);
    assert!(!scene("opening_cost: 10").play(&[END], &[]).has("opening"));
}

#[test]
fn stun_that_cannot_be_paid_comes_off_the_next_round() {
    // Bo has 5 ticks, and the flesh wound costs 8.
    let dice = [&[50, 8][..], &NEXT_ROUND].concat();
    let log = squads().play(&[FIRE, END], &dice);
    assert_eq!(log.of("Bo")["initiative"], 20 - 3);
    let log = Scene::duel().play(&[FIRE, END], &dice);
    assert_eq!(log.of("Bo")["initiative"], 20);
}

#[test]
fn a_side_that_has_had_its_turn_defends_with_its_next_round_s_ticks() {
    let dodging =
        |scene: Scene| scene.with("Ada", "reaction: Dodge, action_cost: 20, experience: 5");
    // Ada acts at 25 and 5, and Bo at 5 once she is done. Her dodge fails, and so does his shot.
    let orders = [END, END, FIRE_BACK];
    let log = dodging(squads()).play(&orders, &[&[100, 100][..], &NEXT_ROUND].concat());
    assert!(log.has("dodge"));
    assert_eq!(log.of("Ada")["initiative"], 18 + 5 - 20);
    let log = dodging(Scene::duel()).play(&orders, &[&[100][..], &NEXT_ROUND].concat());
    assert!(!log.has("dodge"));
}

#[test]
fn it_can_borrow_no_more_than_an_average_round_would_bring() {
    // Two dodges at 10 use up an average roll of 11.
    let scene = squads()
        .with("Ada", "reaction: Dodge, experience: 0")
        .with("Bo", "action_cost: 1");
    let log = scene.play(&[END, END, FIRE_BACK, FIRE_BACK, FIRE_BACK], &[100; 5]);
    assert_eq!(log.names("dodge", "who"), ["Ada"; 2]);
}
