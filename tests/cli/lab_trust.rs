//! The lab measures any figure, and says how far its answer can be trusted.

use serde_json::{Value, json};

use crate::program::Folder;

/// Nobody can reach anybody. Red wins in round `length` with a chance of `luck` in 100, and otherwise Blue wins.
const TIMER: &str = r#"Level(version: 1, name: "Timer", map: [".#."], round_limit: 40,
    parameters: {"length": 3, "luck": 50},
    house_rules: {
        "tick": On(event: RoundEnd, then: [Say("Tick.")]),
        "red": On(event: RoundEnd, when: "round == length", chance: "luck", then: [Win("Red")]),
        "blue": On(event: RoundStart, when: "round > length", then: [Win("Blue")]),
        "never": On(event: Hit, then: [Say("A hit.")]),
        "ban": Forbid(order: Burst, when: "round > 99"),
        "truce": Forbid(order: Shot),
    },
    sides: [(name: "Red", combatants: [(name: "Ada", at: (0, 0), behaviour: Guard)]),
        (name: "Blue", combatants: [(name: "Bo", at: (2, 0))])])"#;

fn text(command: &str) -> String {
    let (name, flags) = command.split_once(' ').unwrap();
    Folder::with_level(TIMER)
        .call(&format!("{name} level.ron {flags}"))
        .text()
}

fn answer(command: &str) -> Value {
    serde_json::from_str(&text(&format!("{command} --json"))).unwrap()
}

#[test]
fn every_result_names_the_rules_that_never_came_into_play() {
    for command in [
        "sim --games 40",
        "sweep --vary parameters.length=2,3 --games 40",
        "explain --games 40 --expert-games 0",
    ] {
        assert_eq!(
            answer(command)["unused_rules"],
            json!(["ban", "never"]),
            "{command}"
        );
        assert!(
            text(command).contains("say nothing about them: `ban`, `never`."),
            "{command}"
        );
    }
    let csv = Folder::with_level(TIMER).call("sim level.ron --games 40 --csv");
    assert!(
        csv.err.contains("say nothing about them: `ban`, `never`."),
        "{csv:?}"
    );
}

#[test]
fn compare_leads_with_what_moved_most_and_measures_what_is_asked() {
    let command = "compare --set parameters.length=7 --games 300";
    let page = text(command);
    assert!(page.find("WHAT MOVED MOST").unwrap() < page.find("WHAT WAS CHANGED").unwrap());
    let compared = answer(&format!("{command} --measure house_rules.tick"));
    let moved: Vec<_> = compared["moved"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["name"])
        .collect();
    assert!(moved.contains(&&json!("rounds")) && !moved.contains(&&json!("wins.Red")));
    let ticks = &compared["measure"];
    assert_eq!(
        [&ticks["base"], &ticks["changed"], &ticks["difference"]],
        [3.0, 7.0, 4.0]
    );
}

#[test]
fn sweep_and_tune_take_a_measure() {
    let swept = answer("sweep --vary parameters.length=2..4 --games 20 --measure house_rules.tick");
    let means: Vec<_> = swept["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| &cell["measure"]["value"])
        .collect();
    assert_eq!(means, [2.0, 3.0, 4.0]);
    let tuned = answer(
        "tune --vary parameters.length=1..30 --step 1 --measure house_rules.tick --target 11 --games 100 --effort 1",
    );
    assert_eq!(
        (
            &tuned["value"],
            &tuned["mean"],
            &tuned["stronger"]["verdict"]
        ),
        (&json!(11), &json!(11.0), &json!("holds"))
    );
}

#[test]
fn an_unknown_measure_gets_a_suggestion() {
    let reply = Folder::with_level(TIMER)
        .call("compare level.ron --set fog=true --games 1 --measure ronds");
    reply.fails_with(&["did you mean `rounds`"]);
}

#[test]
fn tune_leaves_alone_a_field_that_does_not_matter() {
    let tuned = answer(
        "tune --vary parameters.length=1..9 --vary parameters.luck=0..100 --step 1 --side Red --target 1 --games 300 --expert-games 0",
    );
    assert_eq!(tuned["values"][0], 3);
    assert!(tuned["values"][1].as_i64().unwrap() >= 97);
}

#[test]
fn the_check_stops_once_it_can_tell_and_names_whom_expert_did_not_play() {
    let command = "explain --set parameters.luck=100 --games 100 --expert-games 400 --effort 1";
    let check = &answer(command)["stronger"];
    assert_eq!(
        (
            &check["verdict"],
            &check["summary"]["games"],
            &check["not_played"]
        ),
        (&json!("holds"), &json!(25), &json!(["Ada"]))
    );
    assert!(text(command).contains("how well they could do: Ada."));
}

#[test]
fn an_answer_that_a_stronger_player_overturns_says_so_first() {
    // Red is tuned as `random`, which seldom walks to its goal. Hard always does.
    let level = r#"Level(version: 1, name: "Stroll", map: ["..............#."], parameters: {"luck": 0}, round_limit: 3,
        house_rules: {"gift": On(event: RoundEnd, when: "round == 3", chance: "luck", then: [Win("Red")])},
        sides: [(name: "Red", goals: [Reach(from: (13, 0), to: (13, 0))], combatants: [(name: "Ada", at: (0, 0), experience: 9)]),
            (name: "Blue", combatants: [(name: "Bo", at: (15, 0))])])"#;
    let folder = Folder::with_level(level);
    let command = "tune level.ron --vary parameters.luck=0..100 --side Red --ai Red=random --games 400 --effort 8";
    let csv = folder.call(&format!("{command} --csv")).text();
    let last_cells: Vec<_> = csv
        .lines()
        .filter_map(|row| row.rsplit(',').next())
        .collect();
    assert_eq!(last_cells[..2], ["holds_with_expert", "false"]);
    let page = folder.call(&format!("{command} --report it.html")).text();
    assert!(
        page.contains("The answer does not hold with a stronger player"),
        "{page}"
    );
    let report = String::from_utf8(folder.read("it.html")).unwrap();
    assert!(report.find("does not hold").unwrap() < report.find("fresh battles").unwrap());
}

#[test]
fn a_rule_that_forbids_something_only_after_a_move_has_come_into_play() {
    let rule = r#"Pack(name: "Plant your feet", house_rules: {"plant": Forbid(order: Burst, when: "actor.moved > 0")})"#;
    let folder = Folder::new();
    folder.write("pack.ron", rule);
    let sim = folder
        .call("sim reference --with pack.ron --games 4 --json")
        .json();
    assert!(sim["house_rules"][0]["count"].as_u64().unwrap() > 0);
}
