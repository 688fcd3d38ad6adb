//! Doors, consoles, cargo, canisters and panes.

use serde_json::json;

use crate::program::pair;
use crate::scene::*;

const HIT: i64 = 50;
const ALL: &str = "impact_push: true, collisions: true, jets: true";
const USE_DOOR: &str = r#"Use(object: "Door 1")"#;

fn fire_at(name: &str) -> String {
    format!(r#"Fire(target: "{name}", weapon: "gun")"#)
}

/// A wall from edge to edge just east of Ada, with a door in it.
fn bulkhead(fields: &str) -> Scene {
    let wall: Vec<_> = (0..13).filter(|&y| y != 6).map(|y| (11, y)).collect();
    Scene::duel()
        .terrain('#', &wall)
        .furnished(&format!("Door(at: (11, 6), {fields})"))
}

#[test]
fn a_door_is_a_wall_until_it_is_opened_which_is_free() {
    bulkhead("").refuses(&[FIRE], &[], "not in sight");
    bulkhead("").refuses(&["Move(to: (12, 6))"], &[], "too far");
    let log = bulkhead("").play(&[USE_DOOR, "Move(to: (11, 6))", FIRE], &[100]);
    assert_eq!(log.of("Ada")["initiative"], 10);
    let door = json!({"name": "Door 1", "at": [11, 6], "hp": 30, "gone": false, "open": true});
    assert_eq!(log.state["objects"], json!([door]));
}

#[test]
fn a_door_moves_once_an_action_from_beside_it_unless_it_is_locked_or_blocked() {
    bulkhead("").refuses(&[USE_DOOR, USE_DOOR], &[], "in this action");
    assert_eq!(
        bulkhead("")
            .play(&[USE_DOOR, END, USE_DOOR], &[])
            .object("Door 1")["open"],
        false
    );
    bulkhead("")
        .place("Ada", (9, 6))
        .refuses(&[USE_DOOR], &[], "not adjacent");
    bulkhead("locked: true").refuses(&[USE_DOOR], &[], "locked");
    let blocked = bulkhead("open: true").bo_first();
    blocked.refuses(&["Move(to: (11, 6))", END, USE_DOOR], &[], "in the doorway");
}

#[test]
fn an_object_is_attacked_as_size_four_with_no_defence_and_leaves_floor() {
    let shot = fire_at("Door 1");
    let log = bulkhead("hp: 5, locked: true").play(&[&shot, "Move(to: (11, 6))"], &[90]);
    // 50, and 40 for being adjacent.
    assert_eq!(log.last("attack")["needed"], 90);
    assert_eq!(log.last("destroyed")["by"], "Ada");
    assert_eq!(log.object("Door 1")["gone"], true);
    assert_eq!(log.at("Ada"), (11, 6));
    let strike = r#"Strike(target: "Door 1", weapon: "sword")"#;
    assert!(bulkhead("").play(&[strike], &[HIT]).object("Door 1")["hp"].as_i64() < Some(30));
}

#[test]
fn a_console_is_cover_that_cannot_be_entered_and_using_it_is_a_deed() {
    let beside_bo = Scene::duel().furnished("Console(at: (15, 6))");
    assert_eq!(beside_bo.needed(&[FIRE]), 25);
    beside_bo.refuses(&["Move(to: (15, 6))"], &[], "nobody can stand");
    beside_bo.refuses(&[&fire_at("Console 1")], &[], "cannot be harmed");
    let helm = Scene::duel().furnished(r#"Console(name: "Helm", at: (10, 7))"#);
    let log = helm.play(&[r#"Use(object: "Helm")"#], &[]);
    assert_eq!(log.last("use")["object"], "Helm");
    assert_eq!(log.of("Ada")["initiative"], 10);
}

#[test]
fn cargo_braces_a_shooter() {
    let log = Scene::weightless(ALL)
        .furnished("Cargo(at: (9, 6))")
        .play(&[BURST], &[100]);
    assert!(!log.has("push"));
}

#[test]
fn cargo_that_is_shot_flies_into_whoever_is_behind_it() {
    // Five hits send 40 kg 6 squares. After 2 it meets Bo, whose 60 kg go 4 × 40 / 60 squares.
    let burst = r#"Fire(target: "Cargo 1", weapon: "gun", burst: true)"#;
    let scene = Scene::weightless(ALL).furnished("Cargo(at: (13, 6), mass: 40)");
    let log = scene.play(&[burst], &[HIT, 1, 1, 1, 1, 2, 2, 2, 2]);
    assert_eq!(pair(&log.object("Cargo 1")["at"]), (15, 6));
    assert_eq!(log.object("Cargo 1")["hp"], 16);
    assert_eq!(log.hits_on("Bo"), [8]);
    assert_eq!(log.at("Bo"), (19, 6));
}

#[test]
fn cargo_drifts_on_and_is_lost_in_the_void() {
    let scene = Scene::weightless(ALL)
        .furnished("Cargo(at: (10, 5), mass: 24)")
        .terrain('~', &[(10, 1)]);
    let log = scene.play(&[&fire_at("Cargo 1"), END, END], &[HIT]);
    assert_eq!(log.names("push", "cause"), ["impact", "drift"]);
    let loss = log.last("destroyed");
    assert_eq!([&loss["cause"], &loss["by"]], ["void", "Ada"]);
}

#[test]
fn a_canister_goes_off_as_its_grenade_and_sets_off_the_next() {
    let canisters =
        r#"Canister(at: (14, 8), grenade: "grenade"), Canister(at: (15, 7), grenade: "grenade")"#;
    let log = Scene::duel()
        .furnished(canisters)
        .with("Bo", "hp: 5")
        .play(&[&fire_at("Canister 1")], &[40]);
    assert_eq!(
        log.names("destroyed", "object"),
        ["Canister 1", "Canister 2"]
    );
    // 8 fragments, less 2 a square and 1 for his size. The second canister is cover from the first one's last.
    assert_eq!(log.hits_on("Bo").len(), 8 - 2 - 1);
    let fall = log.last("out");
    assert_eq!([&fall["cause"], &fall["by"]], ["canister", "Ada"]);
}

#[test]
fn a_pane_stops_walks_and_pushes_but_not_shots() {
    let between = Scene::duel().furnished("Pane(at: (15, 6))");
    assert_eq!(between.needed(&[FIRE]), 50);
    between.refuses(&["Move(to: (15, 6))"], &[], "nobody can stand");
    let behind = Scene::weightless("impact_push: true").furnished("Pane(at: (18, 6))");
    assert_eq!(behind.play(&[BURST], &[HIT]).at("Bo"), (17, 6));
}

/// A pane in a north wall at (16, 3), which one hit breaks.
fn window() -> Scene {
    let wall: Vec<_> = (12..21).filter(|&x| x != 16).map(|x| (x, 3)).collect();
    Scene::duel()
        .terrain('#', &wall)
        .furnished("Pane(at: (16, 3), hp: 1)")
        .place("Ada", (16, 9))
}

#[test]
fn a_broken_pane_pulls_by_five_less_the_distance_nearest_first_whatever_the_gravity() {
    let scene = window()
        .place("Bo", (16, 7))
        .join("Blue", "Cy", (16, 5))
        .join("Blue", "Di", (15, 4));
    let log = scene.play(&[&fire_at("Pane 1")], &[1]);
    assert_eq!(log.names("push", "who"), ["Di", "Cy", "Bo"]);
    // Di goes round the corner beside the hole.
    assert_eq!(log.names("out", "who"), ["Di", "Cy"]);
    assert_eq!(log.last("out")["by"], "Ada");
    assert_eq!(
        [log.at("Bo"), log.drift("Bo"), log.at("Ada")],
        [(16, 6), (0, 0), (16, 9)]
    );
}

#[test]
fn the_pull_leaves_a_drift_in_microgravity_and_a_crate_stops_it() {
    let pulled = |scene: Scene| scene.play(&[&fire_at("Pane 1")], &[1]);
    assert_eq!(
        pulled(window().with("level", "gravity: 0")).drift("Bo"),
        (0, -2)
    );
    assert_eq!(pulled(window().terrain('+', &[(16, 5)])).at("Bo"), (16, 6));
}

#[test]
fn a_level_is_refused_for_an_object_that_is_misplaced_misnamed_or_unknown() {
    let faults = [
        ("Cargo(at: (10, 6))", "Ada already stands"),
        (
            "Cargo(at: (1, 1)), Door(at: (1, 1))",
            "Cargo 1 already stands",
        ),
        ("Pane(at: (0, 0))", "needs floor"),
        (r#"Door(name: "Bo", at: (1, 1))"#, "has this name"),
        (r#"Canister(at: (1, 1), grenade: "frug")"#, "frag"),
        ("Dor(at: (1, 1))", "Door"),
        ("Door(at: (1, 1), lockd: true)", "locked"),
    ];
    for (objects, cause) in faults {
        Scene::duel()
            .terrain('#', &[(0, 0)])
            .furnished(objects)
            .check()
            .fails_with(&[cause]);
    }
}

#[test]
fn a_level_has_1024_objects_at_most_and_one_chain_can_go_through_them_all() {
    let canisters = |count| {
        let canister = |n| {
            format!(
                r#"Canister(at: ({}, {}), grenade: "grenade")"#,
                20 + n / 13,
                n % 13
            )
        };
        Scene::duel().furnished(&(0..count).map(canister).collect::<Vec<_>>().join(", "))
    };
    canisters(1025).check().fails_with(&["1024"]);
    let log = canisters(1024).play(&[&fire_at("Canister 7")], &[1]);
    assert_eq!(log.all("blast").len(), 1024);
}
