//! The rule `fixed_dice`, and `driftfire solve`.

use crate::program::Folder;

/// Ada's one round does 4 damage on a middle face, and shoves Bo 2 squares. Only the void can put Bo out, and
/// it lies to his south.
const NUDGE: &str = r######"Level(
    version: 1, name: "Nudge", gravity: 0, round_limit: 1,
    map: ["#####", "#...#", "#...#", "#...#", "##~##"],
    rules: (fixed_dice: true, impact_push: true, most_kick_penalty: 0),
    weapons: {"gun": Gun(skill: "rifle", accuracy: 60, range: 10, magazine: 1, damage: "1d6", bonus: 0,
        bullet_grams: 200, muzzle_velocity: 200)},
    sides: [
        (name: "Red", combatants: [(name: "Ada", at: (1, 1), xyber: 5, action_cost: 100, speed: 2, spares: 0,
            weapons: ["gun"], skills: {"rifle": 0})]),
        (name: "Blue", combatants: [(name: "Bo", at: (2, 3), hp: 100, speed: 0, action_cost: 100, reaction: Never)]),
    ],
)"######;

fn with_solution(level: &str, changes: &str) -> (Folder, String) {
    let folder = Folder::with_level(level);
    let orders = folder.call(&format!("solve level.ron {changes}")).text();
    folder.write("orders.ron", &orders);
    (folder, orders)
}

#[test]
fn every_die_shows_its_middle_face_rounded_up_whatever_the_seed() {
    let folder = Folder::with_level(NUDGE);
    folder.write_orders(&[r#"Fire(target: "Bo", weapon: "gun")"#]);
    for seed in [0, 7] {
        let log = folder
            .call(&format!(
                "run level.ron --orders orders.ron --json --seed {seed}"
            ))
            .log();
        assert_eq!(log.numbers("attack", "roll"), [51]);
        assert_eq!(log.numbers("damage", "damage"), [4]);
    }
}

#[test]
fn a_save_keeps_its_dice_fixed() {
    let folder = Folder::with_level(NUDGE);
    folder.write_orders(&[]);
    folder
        .call("run level.ron --orders orders.ron --save a.save")
        .text();
    folder.write_orders(&[r#"Fire(target: "Bo", weapon: "gun")"#]);
    let log = folder.call("run a.save --orders orders.ron --json").log();
    assert_eq!(log.numbers("attack", "roll"), [51]);
}

#[test]
fn the_odds_under_fixed_dice_are_certainties() {
    let folder = Folder::with_level(NUDGE);
    // Short range adds 20 to the accuracy, so these need 51 and 50.
    for (accuracy, hit, damage) in [(31, 1.0, 4.0), (30, 0.0, 0.0)] {
        let question = "odds level.ron --attacker Ada --target Bo --weapon gun --json";
        let odds = folder
            .call(&format!("{question} --set weapons.gun.accuracy={accuracy}"))
            .json();
        assert_eq!(
            [&odds["hit"], &odds["mean_damage"]],
            [hit, damage],
            "{odds}"
        );
    }
}

#[test]
fn a_solution_is_a_shortest_order_file_and_wins_when_it_is_run() {
    let (folder, orders) = with_solution(NUDGE, "");
    assert_eq!(orders.matches("// Ada").count(), 2, "{orders}");
    let log = folder
        .call("run level.ron --orders orders.ron --json --seed 3")
        .log();
    assert_eq!(log.last("over")["outcome"]["side"], "Red");
    let (_, orders) = with_solution(NUDGE, "--set combatants.Ada.at=(2,1)");
    assert_eq!(orders.matches("// Ada").count(), 1, "{orders}");
}

#[test]
fn a_solution_has_the_orders_of_the_other_sides() {
    let bo_first = "--set combatants.Bo.xyber=20";
    let (folder, orders) = with_solution(NUDGE, bo_first);
    assert!(
        orders.lines().nth(1).unwrap().ends_with("// Bo"),
        "{orders}"
    );
    let log = folder
        .call(&format!(
            "run level.ron --orders orders.ron --json {bo_first}"
        ))
        .log();
    assert_eq!(log.last("over")["outcome"]["side"], "Red");
}

#[test]
fn a_level_that_cannot_be_won_is_told_from_one_that_is_too_deep() {
    let folder = Folder::with_level(NUDGE);
    let rooted = "solve level.ron --set combatants.Ada.speed=0 --set rules.step_squares=0";
    folder
        .call(rooted)
        .fails_with(&["every list of orders was tried"]);
    folder
        .call("solve reference")
        .fails_with(&["too deep", "limit of 1000000"]);
}

#[test]
fn every_built_in_trick_shot_is_won_by_the_orders_that_solve_prints() {
    let folder = Folder::new();
    let mut solved = 0;
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/trick_shots")).unwrap()
    {
        let path = file.unwrap().path();
        let (_, id) = path
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .split_once('_')
            .unwrap();
        folder.write("orders.ron", folder.call(&format!("solve {id}")).text());
        let log = folder
            .call(&format!("run {id} --orders orders.ron --json"))
            .log();
        assert_eq!(log.last("over")["outcome"]["side"], "Cadet", "{id}");
        solved += 1;
    }
    assert!(solved >= 20);
}
