//! Gaits, aim, reloading, lying prone and fighting defensively.

use crate::scene::*;

const RELOAD: &str = r#"Reload(weapon: "gun")"#;

#[test]
fn a_step_is_free_a_crouched_run_costs_20_and_a_sprint_allows_no_shot() {
    let scene = Scene::duel();
    assert_eq!(scene.needed(&["Move(to: (9, 5))", FIRE]), 50);
    assert_eq!(scene.needed(&["Move(to: (8, 6))", FIRE]), 30);
    assert_eq!(scene.needed(&["Move(to: (7, 6))", FIRE]), 30);
    for deed in [FIRE, "Aim", "DropProne", "TotalDefence"] {
        scene.refuses(&["Move(to: (6, 6))", deed], &[], "sprint");
    }
    scene.refuses(
        &["Move(to: (9, 6))", "Move(to: (8, 6))"],
        &[],
        "move has been made",
    );
}

#[test]
fn a_runner_is_harder_to_hit() {
    for (to, needed) in [("(17, 6)", 50), ("(19, 6)", 40), ("(20, 6)", 30)] {
        assert_eq!(
            Scene::duel()
                .bo_first()
                .needed(&[&format!("Move(to: {to})"), END, FIRE]),
            needed,
            "{to}"
        );
    }
}

#[test]
fn being_harder_to_hit_outlasts_the_round_but_not_the_next_action() {
    let sprint = "Move(to: (20, 6))";
    assert_eq!(
        Scene::duel()
            .bo_first()
            .needed(&[sprint, END, END, END, FIRE]),
        50
    );
    let log = Scene::duel().play(&[END, END, sprint, END, FIRE], &[10, 10, 1, 1, 1, 100]);
    assert_eq!(log.numbers("attack", "needed"), [30]);
}

#[test]
fn aim_adds_20_twice_at_most_and_serves_one_shot() {
    let scene = Scene::duel().with("Ada", "action_cost: 1");
    assert_eq!(scene.needed(&["Aim", FIRE]), 70);
    assert_eq!(
        scene
            .play(&["Aim", "Aim", FIRE, FIRE], &[100, 100])
            .numbers("attack", "needed"),
        [90, 50]
    );
    scene.refuses(&["Aim"; 3], &[], "aim");
}

#[test]
fn aim_is_lost_by_moving_or_a_wound_but_not_by_a_miss() {
    assert_eq!(Scene::duel().needed(&["Aim", "Move(to: (9, 6))", FIRE]), 50);
    let needed = |dice: &[i64]| {
        Scene::duel()
            .rolling("Bo", 15)
            .play(&["Aim", FIRE_BACK, FIRE], dice)
            .numbers("attack", "needed")[1]
    };
    assert_eq!(needed(&[50, 1, 100]), 50);
    assert_eq!(needed(&[51, 100]), 70);
}

#[test]
fn a_reload_uses_one_of_that_guns_spares() {
    let scene = Scene::duel()
        .with("gun", "magazine: 1")
        .with("Ada", "spares: 1, action_cost: 1");
    let other = [
        r#"Fire(target: "Bo", weapon: "custom")"#,
        r#"Reload(weapon: "custom")"#,
    ];
    scene.refuses(&[FIRE, FIRE], &[100], "empty");
    scene.refuses(&[FIRE, RELOAD, FIRE, RELOAD], &[100, 100], "no spare");
    let log = scene.play(&[FIRE, RELOAD, other[0], other[1]], &[100, 100]);
    assert_eq!(
        (log.loaded("Ada", "gun"), log.loaded("Ada", "custom")),
        (1, 1)
    );
}

#[test]
fn a_prone_target_is_easier_adjacent_and_harder_farther_off() {
    let scene = Scene::duel().bo_first();
    let orders = ["DropProne", FIRE];
    assert_eq!(scene.apart(1).needed(&orders), 50 + 40 + 20);
    assert_eq!(scene.needed(&orders), 30);
    assert_eq!(
        scene.terrain('+', &[(15, 6)]).needed(&orders),
        25,
        "only the better of cover and prone"
    );
}

#[test]
fn a_prone_attacker_suffers_only_striking_throwing_or_next_to_an_enemy() {
    let scene = Scene::duel();
    assert_eq!(scene.needed(&["DropProne", FIRE]), 50);
    assert_eq!(
        scene.join("Red", "Cy", (9, 5)).needed(&["DropProne", FIRE]),
        50
    );
    assert_eq!(
        scene
            .join("Blue", "Cy", (9, 5))
            .needed(&["DropProne", FIRE]),
        30
    );
    assert_eq!(scene.apart(1).needed(&["DropProne", PUNCH]), 55 - 20);
    assert_eq!(
        scene.play(&["DropProne", THROW], &[]).last("throw")["needed"],
        30
    );
}

#[test]
fn standing_up_is_the_actions_move_and_costs_20() {
    let scene = Scene::duel();
    scene.refuses(&["DropProne", "Move(to: (9, 6))"], &[], "stand up");
    scene.refuses(
        &["DropProne", "StandUp", "Move(to: (9, 6))"],
        &[],
        "move has been made",
    );
    assert_eq!(scene.needed(&["DropProne", "StandUp", FIRE]), 30);
}

#[test]
fn fighting_defensively_trades_25_for_10_or_an_acrobats_25() {
    let orders = [
        r#"Fire(target: "Ada", weapon: "gun", defensive: true)"#,
        FIRE,
        END,
        FIRE,
    ];
    let needed = |scene: Scene| {
        scene
            .bo_first()
            .play(&orders, &[100; 3])
            .numbers("attack", "needed")
    };
    assert_eq!(needed(Scene::duel()), [25, 40, 50]);
    assert_eq!(
        needed(Scene::duel().with("Bo", r#"skills: {"acrobatics": 1}"#)),
        [25, 25, 50]
    );
}

#[test]
fn total_defence_is_25_or_an_acrobats_50() {
    let scene = Scene::duel().with("gun", "accuracy: 80").bo_first();
    let orders = ["TotalDefence", FIRE];
    assert_eq!(scene.needed(&orders), 55);
    assert_eq!(
        scene
            .with("Bo", r#"skills: {"acrobatics": 1}"#)
            .needed(&orders),
        30
    );
}
