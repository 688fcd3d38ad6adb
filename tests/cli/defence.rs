//! Defensive actions, darkness and fog.

use crate::scene::*;

fn asked() -> Scene {
    Scene::duel().with("Bo", "reaction: Ask").rolling("Bo", 8)
}

/// Ada shoots out of the dark at a Bo who is asked.
fn ambush() -> Scene {
    asked().terrain(':', &[(10, 6)])
}

fn bo_in_the_dark() -> Scene {
    Scene::duel()
        .terrain(':', &[(16, 6)])
        .with("Ada", "action_cost: 1")
}

#[test]
fn an_attack_waits_for_the_defender_and_declining_is_free() {
    let waiting = asked().play(&[FIRE], &[]);
    assert!(!waiting.has("attack"));
    assert_eq!(waiting.state["deciding"], "Bo");
    asked().refuses(&[FIRE, "Aim"], &[], "defender");
    let log = asked().play(&[FIRE, "Decline"], &[100]);
    assert_eq!(log.numbers("attack", "needed"), [50]);
    assert_eq!(log.of("Bo")["initiative"], 8);
}

#[test]
fn each_degree_of_a_dodge_takes_ten_off_the_attack() {
    let scene = asked().with(
        "Bo",
        r#"agility: 6, skills: {"acrobatics": 2}, action_cost: 7"#,
    );
    for (roll, needed) in [(79, 50), (78, 40), (69, 40), (68, 30), (1, 5)] {
        let log = scene.play(&[FIRE, "Dodge"], &[roll, 100]);
        assert_eq!(log.last("dodge")["needed"], 40 + 30 + 8);
        assert_eq!(log.last("attack")["needed"], needed, "dodge roll {roll}");
        assert_eq!(log.of("Bo")["initiative"], 1);
    }
}

#[test]
fn a_defensive_action_needs_initiative_of_one() {
    let scene = Scene::duel().with("Bo", "reaction: Dodge");
    assert!(
        scene
            .with("Bo", "drugs: -4")
            .play(&[FIRE], &[100, 100])
            .has("dodge")
    );
    assert!(
        !scene
            .with("Bo", "drugs: -5")
            .play(&[FIRE], &[100])
            .has("dodge")
    );
}

#[test]
fn a_standing_order_can_be_changed_in_the_battle() {
    let orders = [r#"SetReaction(who: "Bo", reaction: Dive)"#, END, FIRE];
    assert_eq!(
        Scene::duel().bo_first().play(&orders, &[100]).of("Bo")["prone"],
        true
    );
}

#[test]
fn after_a_dive_the_attack_is_worked_out_afresh() {
    for (to, needed) in [
        ("(16, 6)", 50 - 20),
        ("(15, 6)", 50 + 20 - 20),
        ("(16, 7)", 50 - 25),
    ] {
        let scene = asked().terrain('+', &[(15, 7)]);
        assert_eq!(
            scene.needed(&[FIRE, &format!("Dive(to: {to})")]),
            needed,
            "{to}"
        );
    }
    asked().refuses(&[FIRE, "Dive(to: (18, 6))"], &[], "adjacent");
    asked()
        .join("Blue", "Cy", (17, 6))
        .refuses(&[FIRE, "Dive(to: (17, 6))"], &[], "free");
}

#[test]
fn a_dive_out_of_sight_makes_the_shot_miss() {
    let log = asked()
        .terrain('#', &[(15, 7)])
        .play(&[FIRE, "Dive(to: (16, 7))"], &[10]);
    assert_eq!(log.of("Bo")["hp"], 30);
    assert_eq!(log.of("Bo")["initiative"], -2);
    assert_eq!(log.loaded("Ada", "gun"), 19);
}

#[test]
fn an_unknown_attacker_cannot_be_dodged_and_the_dive_comes_after() {
    ambush().refuses(&[FIRE, "Dodge"], &[], "unknown");
    let log = ambush()
        .terrain('#', &[(15, 7)])
        .play(&[FIRE, "Dive(to: (16, 7))"], &[50, 1]);
    assert_eq!(log.of("Bo")["hp"], 25);
    assert_eq!(log.at("Bo"), (16, 7));
}

#[test]
fn spotting_the_attacker_is_a_defensive_action_that_makes_it_known() {
    let log = ambush()
        .rolling("Bo", 19)
        .with("Bo", "action_cost: 9")
        .play(&[FIRE, "Spot", FIRE, "Dodge"], &[50, 100, 100, 100]);
    assert_eq!(log.names("spot", "target"), ["Ada"]);
    assert_eq!(log.of("Bo")["initiative"], 19 - 9 - 9);
}

#[test]
fn the_dark_hides_beyond_two_squares_and_costs_20() {
    Scene::duel()
        .apart(3)
        .terrain(':', &[(13, 6)])
        .refuses(&[FIRE], &[], "dark");
    assert_eq!(
        Scene::duel()
            .apart(2)
            .terrain(':', &[(12, 6)])
            .needed(&[FIRE]),
        50 + 20 - 20
    );
}

#[test]
fn spotting_needs_50_and_4_a_level_of_perception() {
    let scene = bo_in_the_dark().with("Ada", r#"skills: {"perception": 3}"#);
    assert_eq!(
        scene.play(&["Spot", FIRE], &[62, 100]).last("attack")["needed"],
        30
    );
    scene.refuses(&["Spot", FIRE], &[63], "dark");
}

#[test]
fn a_muzzle_flash_helps_spotting_this_round_and_the_next() {
    let scene = Scene::duel()
        .terrain(':', &[(16, 6)])
        .rolling("Bo", 9)
        .rolling("Ada", 5);
    let round = [2, 2, 4, 4, 1];
    let dice = [&[100, 100][..], &round, &[100], &round, &[100]].concat();
    let log = scene.play(&[FIRE_BACK, "Spot", END, "Spot", END, "Spot"], &dice);
    assert_eq!(log.numbers("spot", "needed"), [80, 80, 50]);
}

#[test]
fn friends_learn_of_a_hidden_enemy_only_by_a_call() {
    let scene = bo_in_the_dark()
        .join("Red", "Cy", (18, 6))
        .rolling("Cy", 20)
        .rolling("Ada", 15);
    scene.refuses(&[END, FIRE], &[], "dark");
    assert_eq!(scene.needed(&["CallOut", FIRE]), 30);
}

#[test]
fn a_spotted_enemy_stays_known_until_it_hides() {
    let scene = Scene::duel().terrain(':', &[(16, 6)]).rolling("Bo", 15);
    assert_eq!(
        scene.play(&["Spot", END, FIRE], &[1, 100]).last("attack")["needed"],
        30
    );
    scene.refuses(&["Spot", "Hide", FIRE], &[1], "dark");
    scene.refuses(&["Hide"], &[], "dark square");
}

#[test]
fn a_spotted_enemy_is_forgotten_once_it_ends_an_action_out_of_sight() {
    let scene = Scene::duel()
        .terrain(':', &[(16, 6), (16, 7)])
        .rolling("Bo", 15)
        .with("Bo", "action_cost: 3");
    let orders = [
        "Spot",
        "Move(to: (16, 7))",
        END,
        "Move(to: (16, 6))",
        END,
        FIRE,
    ];
    assert!(scene.play(&orders, &[1, 100]).has("attack"));
    scene
        .terrain('#', &[(15, 7)])
        .refuses(&orders, &[1], "dark");
}

#[test]
fn under_fog_nobody_is_asked() {
    let log = asked().with("level", "fog: true").play(&[FIRE], &[]);
    assert!(log.has("attack"));
    assert_eq!(log.state["deciding"], "Ada");
}

#[test]
fn under_fog_a_refusal_does_not_tell_where_an_unseen_enemy_is() {
    let wall: Vec<_> = (0..13).map(|y| (12, y)).collect();
    let scene = Scene::duel().with("level", "fog: true").terrain('#', &wall);
    for order in [
        FIRE,
        PUNCH,
        "Move(to: (13, 6))",
        r#"Overbear(target: "Bo")"#,
    ] {
        let near = scene.apart(3).run(&[order], &[]);
        let far = scene.apart(80).run(&[order], &[]);
        near.fails_with(&["order 1"]);
        assert_eq!(near.err, far.err);
    }
}

#[test]
fn walking_into_the_dark_in_plain_sight_hides_nobody() {
    let scene = Scene::duel().bo_first().terrain(':', &[(17, 6)]);
    assert_eq!(scene.needed(&["Move(to: (17, 6))", END, FIRE]), 30);
}

#[test]
fn a_dive_neither_enters_void_nor_cuts_a_corner() {
    asked()
        .terrain('~', &[(17, 6)])
        .refuses(&[FIRE, "Dive(to: (17, 6))"], &[], "dive");
    asked()
        .terrain('#', &[(17, 6)])
        .refuses(&[FIRE, "Dive(to: (17, 7))"], &[], "dive");
}

#[test]
fn under_fog_an_unseen_enemy_halts_a_walk_rather_than_sharing_its_square() {
    let scene = Scene::duel()
        .with("level", "fog: true")
        .terrain(':', &[(16, 6)]);
    let log = scene.play(&["Move(to: (16, 6))"], &[]);
    assert_eq!(log.last("move")["halted"], true);
    assert_ne!(log.at("Ada"), log.at("Bo"));
}
