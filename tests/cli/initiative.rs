//! Ticks, ties, stun and mooks.

use crate::scene::*;

#[test]
fn worked_example_ada_27_and_bo_14() {
    let log = Scene::duel()
        .with("Ada", "experience: 7")
        .rolling("Bo", 14)
        .play(&[END; 4], &[]);
    assert_eq!(
        log.names("activation", "who"),
        ["Ada", "Ada", "Bo", "Ada", "Bo"]
    );
    assert_eq!(log.numbers("activation", "tick"), [27, 17, 14, 7, 4]);
}

#[test]
fn every_bonus_counts_in_the_roll_and_xyber_nowhere_else() {
    let scene = Scene::duel().with(
        "Ada",
        "cool: 1, experience: 2, combat_sense: 4, xyber: 8, drugs: 16",
    );
    assert_eq!(
        scene.play(&[END], &[]).numbers("activation", "tick"),
        [51, 41]
    );
}

#[test]
fn a_round_ends_when_all_are_at_zero_and_scores_do_not_carry_over() {
    let log = Scene::duel()
        .with("Ada", "action_cost: 20")
        .play(&[END, END], &[1, 2, 3, 4, 1]);
    assert_eq!(log.state["round"], 2);
    assert_eq!(log.numbers("activation", "tick"), [20, 5, 7]);
    assert_eq!(log.of("Ada")["initiative"], 3);
}

#[test]
fn the_tie_die_names_a_side_and_the_rest_follow_in_listed_order() {
    let scene = Scene::duel()
        .join("Blue", "Cy", (20, 2))
        .join("Green", "Di", (20, 9));
    let orders = [
        (1, ["Ada", "Bo", "Cy", "Di"]),
        (2, ["Bo", "Cy", "Di", "Ada"]),
        (3, ["Di", "Ada", "Bo", "Cy"]),
    ];
    for (face, order) in orders {
        let log = scene
            .run_from_the_first_die(&[END; 3], &[4, 4, 4, 4, 4, 4, 4, 4, face])
            .log();
        assert_eq!(log.names("activation", "who"), order);
    }
}

fn wounding(damage: i64) -> Scene {
    Scene::duel()
        .with("gun", &format!("damage: \"{damage}\""))
        .rolling("Bo", 19)
}

#[test]
fn a_wound_costs_one_to_four_dice_by_its_size() {
    for (damage, dice) in [
        (0, 0),
        (1, 1),
        (7, 1),
        (8, 2),
        (15, 2),
        (16, 3),
        (23, 3),
        (24, 4),
    ] {
        let log = wounding(damage).play(&[FIRE], &[50, 3, 3, 3, 3]);
        assert_eq!(log.of("Bo")["initiative"], 19 - 3 * dice, "{damage} damage");
    }
}

#[test]
fn the_hits_of_one_attack_are_one_wound() {
    // Four hits of 5 are a critical wound, not four flesh wounds.
    let log = wounding(5)
        .with("gun", "burst: 4, recoil: 5")
        .play(&[BURST], &[20, 1, 2, 4, 8]);
    assert_eq!(log.numbers("stun", "lost"), [7]);
}

#[test]
fn a_pain_editor_takes_five_a_level_off_a_wound_but_gives_nothing_back() {
    let scene = wounding(8).with("Bo", "pain_editor: 2");
    assert_eq!(scene.play(&[FIRE], &[50, 7, 6]).of("Bo")["initiative"], 16);
    assert_eq!(scene.play(&[FIRE], &[50, 2, 1]).of("Bo")["initiative"], 19);
}

#[test]
fn a_pain_editor_does_not_dull_a_blast_or_a_knockdown() {
    let scene = wounding(0).with("Bo", "pain_editor: 2");
    let log = scene
        .with("grenade", "fragments: 0, stun: 1, knockdown: true")
        .play(&[THROW], &[50, 4, 3]);
    assert_eq!(log.of("Bo")["initiative"], 12);
}

#[test]
fn the_fallen_roll_no_stun_and_do_not_act() {
    let log = wounding(30)
        .join("Blue", "Cy", (30, 2))
        .play(&[FIRE, END], &[50]);
    assert!(!log.has("stun"));
    assert_eq!(log.names("activation", "who"), ["Ada", "Ada", "Cy"]);
}

fn mooks(damage: i64) -> Scene {
    let scene = wounding(damage).join("Blue", "Cy", (30, 2));
    scene
        .with("Bo", r#"group: "gang", cool: 3"#)
        .with("Cy", r#"group: "gang", cool: 1"#)
}

#[test]
fn mooks_share_the_first_ones_roll_and_each_loses_a_flat_ten_a_die() {
    let log = mooks(8)
        .run_from_the_first_die(&[FIRE], &[10, 10, 6, 6, 1, 50, 1, 1])
        .log();
    assert_eq!(log.of("Cy")["initiative"], 15);
    assert_eq!(log.of("Bo")["initiative"], 15 - 20);
}

#[test]
fn mooks_take_the_bonuses_of_the_first_one_still_standing() {
    let log = mooks(30)
        .run_from_the_first_die(&[FIRE, END], &[5, 5, 1, 1, 1, 50, 1, 1, 4, 4, 1])
        .log();
    assert_eq!(log.state["round"], 2);
    assert_eq!(log.of("Cy")["initiative"], 9);
}
