//! Each recipe of docs/cookbook.md does what its sentence says.

use serde_json::json;

use crate::recipes::*;
use crate::scene::*;

/// The first of two rolls 20 for initiative and the other 5, and the first side wins ties.
const DUEL_ROUND: [i64; 5] = [10, 10, 2, 3, 1];
/// Both roll 5, and so have one action each.
const SLOW_ROUND: [i64; 5] = [2, 3, 2, 3, 1];

#[test]
fn every_recipe_has_a_test() {
    let tests = [
        include_str!("cookbook.rs"),
        include_str!("cookbook_mechanics.rs"),
    ]
    .concat();
    for heading in headings() {
        let call = format!("recipe({heading:?})");
        assert!(tests.contains(&call), "no test has {call}");
    }
    assert_eq!(headings().count(), COOKBOOK.matches("```ron").count());
}

#[test]
fn a_drifting_target_is_ten_easier_to_hit() {
    // The first burst shoves Bo and leaves him drifting. Ada's gun has no kick.
    let scene = Scene::weightless("impact_push: true").with("gun", "micrograv: true, range: 100");
    let orders = [BURST, FIRE];
    let log = recipe("Drifting target").over(&scene, &orders, &[50, 50]);
    // Accuracy 150 and short range, and then -10 for the drift and +10 for the rule.
    assert_eq!(log.numbers("attack", "needed"), [170, 170]);
    assert_eq!(log.last("attack")["modifiers"]["easy_mark"], 10);
}

#[test]
fn a_gun_jams_on_96_and_nothing_else_does() {
    let jams = recipe("Jams");
    assert_eq!(jams.over(&duel(), &[FIRE], &[95]).loaded("Ada", "gun"), 19);
    let log = jams.over(&duel(), &[FIRE], &[96]);
    assert_eq!(log.loaded("Ada", "gun"), 0);
    assert_eq!(log.loaded("Ada", "shotgun"), 8);
    let log = jams.over(&duel().apart(1), &[PUNCH], &[96]);
    assert!(!log.has("house_rule"));
}

#[test]
fn flanking_needs_a_second_enemy_beside_the_target() {
    let flanking = recipe("Flanking");
    let needed = |scene: Scene| {
        flanking
            .over(&scene, &[FIRE], &[100])
            .numbers("attack", "needed")[0]
    };
    assert_eq!(needed(duel().join("Red", "Cy", (17, 7))), 70);
    assert_eq!(needed(duel().join("Red", "Cy", (18, 6))), 50);
    assert_eq!(needed(duel().join("Blue", "Cy", (17, 7))), 50);
    // Point-blank is +40, and Ada does not flank by herself.
    assert_eq!(needed(duel().apart(1)), 90);
    assert_eq!(needed(duel().apart(1).join("Red", "Cy", (12, 6))), 110);
}

#[test]
fn a_fall_shakes_the_friends_nearby_who_fail_the_test() {
    let morale = recipe("Morale");
    // Cy is 6 squares from Bo, and Di 7. Cy's cool makes the chance 40, and has him act before Di.
    let scene = (duel().with("Bo", "hp: 5"))
        .join("Blue", "Cy", (10, 0))
        .place("Bo", (16, 0))
        .join("Blue", "Di", (23, 0))
        .with("Cy", "cool: 1");
    let orders = [FIRE, END, FIRE_BACK];
    let log = morale.over(&scene, &orders, &[20, 40, 100]);
    assert_eq!(log.names("house_rule", "who"), ["Cy"]);
    assert_eq!(log.last("tag")["last_round"], 2);
    assert_eq!(log.last("attack")["needed"], 30);
    let log = morale.over(&scene, &orders, &[20, 41, 100]);
    assert_eq!(log.names("chance", "who"), ["Cy"]);
    assert_eq!(log.last("attack")["needed"], 50);
}

#[test]
fn a_wound_of_eight_bleeds_for_two_rounds() {
    let bleeding = recipe("Bleeding");
    // After the first round, Bo's wounds cost him a tick or two and leave him his one action.
    let orders = [FIRE, END, END, END, END, END, END];
    let dice = [&[40, 3][..], &SLOW_ROUND, &[4], &SLOW_ROUND, &SLOW_ROUND].concat();
    let log = bleeding.over(&duel().with("gun", r#"damage: "8""#), &orders, &dice);
    assert_eq!(log.state["round"], 4);
    assert_eq!(log.hits_on("Bo"), [8, 3, 4]);
    let log = bleeding.over(&duel().with("gun", r#"damage: "7""#), &orders[..3], &[40]);
    assert_eq!(log.hits_on("Bo"), [7]);
}

#[test]
fn a_medic_heals_only_the_friends_beside_it() {
    let medic = recipe("Medic");
    let scene = (duel().apart(1))
        .join("Red", "Cy", (9, 5))
        .join("Red", "Di", (8, 6));
    let wounds = ["Ada", "Bo", "Cy", "Di"].map(|who| set_hp(who, 10));
    let orders: Vec<_> = wounds.iter().map(String::as_str).chain([END]).collect();
    let hp = |scene: &Scene| {
        let log = medic.over(scene, &orders, &[]);
        json!(["Ada", "Bo", "Cy", "Di"].map(|who| log.of(who)["hp"].clone()))
    };
    assert_eq!(hp(&scene), json!([10, 10, 10, 10]));
    assert_eq!(
        hp(&scene.with("Ada", r#"tags: ["medic"]"#)),
        json!([10, 10, 13, 10])
    );
}

#[test]
fn a_last_stand_begins_at_a_quarter_of_the_hit_points() {
    let last_stand = recipe("Last stand");
    let scene = duel().with("Ada", "hp: 40").with("Bo", "hp: 40");
    let fire = |who, hp, roll| last_stand.over(&scene, &[set_hp(who, hp).as_str(), FIRE], &[roll]);
    assert_eq!(fire("Ada", 11, 100).last("attack")["needed"], 40);
    assert_eq!(fire("Ada", 10, 100).last("attack")["needed"], 60);
    // The wound of 5 is counted first.
    assert_eq!(fire("Bo", 16, 40).last("stun")["lost"], 1);
    assert_eq!(fire("Bo", 15, 40).last("stun")["lost"], 0);
}

#[test]
fn a_critical_shot_is_a_headshot() {
    let headshots = recipe("Headshots");
    // Ada's luck is 3.
    let log = headshots.over(&duel(), &[FIRE], &[3]);
    assert_eq!(log.hits_on("Bo"), [(5 + 5) * 2]);
    assert_eq!(log.of("Bo")["prone"], true);
    let log = headshots.over(&duel(), &[FIRE], &[4]);
    assert_eq!(log.hits_on("Bo"), [5]);
    assert_eq!(log.of("Bo")["prone"], false);
}

#[test]
fn heavy_armour_slows_and_spoils_a_dodge() {
    let encumbrance = recipe("Encumbrance");
    // A speed of 6, and a dodge of 40 + 5 × 5.
    for (armour, speed, dodge) in [("vest", 6, 65), ("hardsuit", 4, 45), ("powersuit", 4, 45)] {
        let worn = format!("armour: {armour:?}");
        let scene = (duel().with("Ada", &worn).with("Bo", &worn)).with("Bo", "reaction: Dodge");
        let walk = |squares: i64| {
            let order = format!("Move(to: ({}, 6))", 10 - squares);
            encumbrance.run_over(&scene, &[&order], &[])
        };
        assert_eq!(walk(speed).log().at("Ada"), (10 - speed, 6));
        walk(speed + 1).fails_with(&["order 1"]);
        let log = encumbrance.over(&scene, &[FIRE], &[100, 100]);
        assert_eq!(log.last("dodge")["needed"], dodge);
    }
}

#[test]
fn the_locker_resupplies_twice() {
    let locker = recipe("Ammunition locker");
    let fire = r#"Fire(target: "Mara", weapon: "g3a3")"#;
    let open = r#"Use(object: "Locker")"#;
    // In each round Ivo fires, Mara declines, Ivo goes to the locker and Mara passes.
    let loaded = |rounds: usize| {
        let orders = [fire, "Decline", open, END].repeat(rounds);
        let dice = [&DUEL_ROUND[..], &[100]].concat().repeat(rounds);
        let log = locker.play(&orders, &dice);
        log.loaded("Ivo", "g3a3") - log.loaded("Mara", "g3a3")
    };
    // Mara's magazine is still full.
    assert_eq!([1, 2, 3].map(loaded), [0, 0, -1]);
}

#[test]
fn the_mine_goes_off_once_under_whoever_passes() {
    let mine = recipe("Mine");
    let log = mine.play(&["Move(to: (3, 1))"], &DUEL_ROUND);
    assert!(!log.has("blast"));
    // Three fragments, less one for a size of 4, and then a stun of 1.
    let dice = [&DUEL_ROUND[..], &[2, 5, 1]].concat();
    let log = mine.play(&["Move(to: (5, 1))", END, "Move(to: (4, 1))"], &dice);
    assert_eq!(log.at("Ivo"), (4, 1));
    assert_eq!(log.all("blast").len(), 1);
    assert_eq!(log.last("blast")["at"], json!([5, 1]));
    assert_eq!(log.hits_on("Ivo"), [2, 5]);
}

#[test]
fn reinforcements_come_in_time_for_round_two() {
    let reinforcements = recipe("Reinforcements");
    let log = reinforcements.play(&[END], &SLOW_ROUND);
    assert_eq!(log.of("Oke")["reserve"], true);
    // Pell is the last to roll, and rolls highest.
    let dice = [&SLOW_ROUND[..], &[2, 3, 2, 3, 2, 3, 10, 10, 1]].concat();
    let log = reinforcements.play(&[END, END], &dice);
    assert_eq!(log.names("arrive", "who"), ["Oke", "Pell"]);
    assert_eq!(log.at("Oke"), (9, 0));
    assert_eq!(log.state["active"], "Pell");
}

#[test]
fn the_third_kill_wins_for_either_side() {
    let score = recipe("First to three");
    let sides = [
        ("Red", 1, ["Mara", "Nia", "Oke"]),
        ("Blue", 2, ["Ivo", "Jun", "Kit"]),
    ];
    for (side, tie_die, victims) in sides {
        let shots = victims.map(|who| format!(r#"Fire(target: {who:?}, weapon: "pistol")"#));
        let shots = shots.each_ref().map(String::as_str);
        // All eight roll 2, so the side that wins ties goes first. Then every die is a 2, and every shot kills.
        let dice = [&[1; 16][..], &[tie_die], &[2; 20]].concat();
        assert_eq!(score.play(&shots[..2], &dice).state["over"], false);
        let log = score.play(&shots, &dice);
        assert_eq!(log.state["winner"], side);
        assert_eq!(log.last("over")["outcome"]["how"], "house_rule");
    }
}
