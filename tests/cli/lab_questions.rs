//! Endings, two-file comparisons, lists and grids, `explain`, `tune` and reports.

use serde_json::{Value, json};

use crate::program::Folder;

/// Nobody can do anything. Red wins `luck` times in 100, and Blue the rest.
const COIN: &str = r##"Level(
    version: 1, name: "Coin", map: ["..#.."],
    parameters: {"luck": 30, "bonus": 0},
    house_rules: {
        "toss": On(event: RoundStart, chance: "luck + bonus", then: [Win("Red")]),
        "idle": On(event: RoundStart, then: [Say("Nothing comes of this.")]),
    },
    sides: [
        (name: "Red", combatants: [(name: "Ada", at: (0, 0))]),
        (name: "Blue", goals: [Survive(rounds: 1)], combatants: [(name: "Bo", at: (4, 0))]),
    ],
)"##;

/// Only Ada's gun can win it for Red in the one round. Cy is walled in.
const EXECUTION: &str = r##"Level(
    version: 1, name: "Execution", map: [".#......"],
    weapons: {"sure": Gun(skill: "rifle", accuracy: 200, range: 10, magazine: 9, damage: "90")},
    sides: [
        (name: "Red", combatants: [
            (name: "Ada", at: (2, 0), speed: 0, cool: 90, weapons: ["sure"], skills: {"rifle": 1}),
            (name: "Cy", at: (0, 0)),
        ]),
        (name: "Blue", goals: [Survive(rounds: 1)], combatants: [(name: "Bo", at: (7, 0), speed: 0, reaction: Never)]),
    ],
)"##;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn coin(command: &str) -> Value {
    Folder::with_level(COIN)
        .call(&format!("{command} level.ron --json"))
        .json()
}

#[test]
fn endings_rounds_and_who_put_out_whom_are_those_of_the_battles_run_one_by_one() {
    let folder = Folder::new();
    let sim = folder.call("sim escort --games 8 --json").json();
    let runs: Vec<_> = (0..8)
        .map(|seed| {
            folder
                .call(&format!("run escort --seed {seed} --json"))
                .log()
        })
        .collect();
    let total = |list: &str| {
        items(&sim[list])
            .iter()
            .map(|it| number(&it["count"]))
            .sum::<f64>()
    };
    assert_eq!([total("endings"), total("rounds")], [8.0; 2]);
    for ending in items(&sim["endings"]) {
        let outcomes = runs.iter().map(|log| &log.last("over")["outcome"]);
        let alike =
            outcomes.filter(|it| it["side"] == ending["side"] && it["how"] == ending["how"]);
        assert_eq!(ending["count"], alike.count(), "{ending}");
    }
    for round in items(&sim["rounds"]) {
        assert_eq!(
            round["count"],
            runs.iter()
                .filter(|log| log.state["round"] == round["round"])
                .count()
        );
    }
    let falls: Vec<_> = runs.iter().flat_map(|log| log.all("out")).collect();
    assert_eq!(total("put_out"), falls.len() as f64);
    for put in items(&sim["put_out"]) {
        let alike = falls
            .iter()
            .filter(|out| out["who"] == put["who"] && out["by"] == put["by"]);
        assert_eq!(put["count"], alike.count(), "{put}");
    }
    for side in items(&sim["sides"]) {
        let everyone = runs.iter().flat_map(|log| items(&log.state["combatants"]));
        assert_eq!(
            side["survivors"],
            everyone
                .filter(|it| it["side"] == side["name"] && it["out"] == false)
                .count()
        );
    }
}

#[test]
fn a_draw_is_an_ending_with_no_side() {
    let sim = coin(
        "sim --games 3 --set parameters.luck=0 --set round_limit=2 --set sides.Blue.goals.0.rounds=9",
    );
    let ending = &sim["endings"][0];
    assert_eq!(
        json!([
            ending["side"],
            ending["how"],
            ending["count"],
            ending["mean_rounds"]
        ]),
        json!([null, "out_of_time", 3, 2.0])
    );
}

#[test]
fn two_files_compare_as_a_change_does_and_equal_ones_say_so() {
    let folder = Folder::with_level(COIN);
    folder.write("lucky.ron", COIN.replace(r#""luck": 30"#, r#""luck": 60"#));
    folder.write(
        "same.ron",
        format!("// A copy.\n{}", COIN.replace("map:", "fog: false, map:")),
    );
    let files = folder
        .call("compare level.ron lucky.ron --games 200 --json")
        .json();
    assert_eq!(
        files["sides"],
        coin("compare --games 200 --set parameters.luck=60")["sides"]
    );
    assert_eq!(
        files["differences"],
        json!(["Parameter luck: it goes from 30 to 60."])
    );
    assert_eq!(files["run"]["variants"], json!(["level.ron", "lucky.ron"]));
    let same = folder.call("compare level.ron same.ron --games 20").text();
    assert!(
        same.contains("The two levels are the same") && !same.contains("points"),
        "{same}"
    );
}

#[test]
fn sides_are_compared_by_name_whatever_their_order_and_number() {
    let red = r#"(name: "Red", combatants: [(name: "Ada", at: (0, 0))]),"#;
    let gold = r#"(name: "Gold", combatants: [(name: "Cy", at: (6, 0))]),"#;
    let moved = COIN
        .replace(red, gold)
        .replace("    ],\n)", &format!("{red}])"))
        .replace("..#..", "..#..#.");
    let folder = Folder::with_level(COIN);
    folder.write(
        "other.ron",
        moved.replace(r#""luck": 30"#, r#""luck": 100"#),
    );
    let command = "compare level.ron other.ron --games 50 --ai Gold=rush --ai Red=random";
    let compared = folder.call(&format!("{command} --json")).json();
    let before = number(&compared["base"]["sides"][0]["win_rate"]);
    assert_eq!(compared["sides"][0]["name"], "Red");
    assert!((number(&compared["sides"][0]["difference"]) - (1.0 - before)).abs() < 1e-9);
    assert_eq!(
        compared["run"]["players"],
        json!({"Gold": "rush", "Blue": "tactical", "Red": "random"})
    );
    let csv = folder.call(&format!("{command} --csv")).text();
    assert!(csv.contains(&format!("Red,50,{before},1,")), "{csv}");
}

#[test]
fn two_fields_give_a_grid_with_the_last_changing_fastest() {
    let vary = "--games 5 --vary parameters.luck=0..100 --step 100 --vary house_rules.toss.enabled=false,true";
    let grid = coin(&format!("sweep {vary}"));
    let cells: Vec<_> = items(&grid["results"])
        .iter()
        .map(|cell| json!([cell["values"], cell["sides"][0]["wins"]]))
        .collect();
    assert_eq!(
        json!(cells),
        json!([
            [[0, false], 0],
            [[0, true], 0],
            [[100, false], 0],
            [[100, true], 5]
        ])
    );
    let folder = Folder::with_level(COIN);
    let drawn = folder.call(&format!("sweep level.ron {vary}")).text();
    assert!(drawn.contains("100  ··  0  ██100"), "{drawn}");
    let csv = folder.call(&format!("sweep level.ron {vary} --csv")).text();
    assert!(
        csv.starts_with("value,value_2,side,") && csv.contains("100,true,Red,5,5,"),
        "{csv}"
    );
}

#[test]
fn a_grid_too_large_to_play_at_once_has_every_cell() {
    let grid =
        coin("sweep --games 1 --vary parameters.luck=-10..0 --vary parameters.bonus=100..110");
    let cells = items(&grid["results"]);
    assert_eq!(
        (
            cells.len(),
            &cells[120]["values"],
            &cells[120]["sides"][0]["wins"]
        ),
        (121, &json!([0, 110]), &json!(1))
    );
}

#[test]
fn a_question_that_cannot_be_answered_is_refused_with_its_cause() {
    let folder = Folder::with_level(COIN);
    for (command, cause) in [
        (
            "sweep --vary gravity=0..1 --vary gravity=1..2",
            "varied twice",
        ),
        (
            "sweep --vary gravity=0..1 --vary fog=true,false --vary round_limit=1..2",
            "two for a grid",
        ),
        (
            "sweep --vary parameters.luck=0..100 --vary parameters.bonus=0..100",
            "441",
        ),
        ("sweep --vary fog=true,false --step 1", "a list takes none"),
        ("sweep --vary fog=true,maybe", "true or false"),
        (
            "tune --vary parameters.luck=0..9 --side Rde",
            "did you mean `Red`",
        ),
        (
            "tune --vary parameters.lcuk=0..9 --side Red",
            "did you mean `luck`",
        ),
        ("tune --vary round_limit=0..9 --side Red", "from 1 to 1000"),
        ("sim --report level.ron", "must end in .html"),
        ("sim --report nowhere/page.html", "no such folder"),
    ] {
        folder
            .call(&format!("{command} level.ron --games 1"))
            .fails_with(&[cause]);
    }
    assert_eq!(folder.read("level.ron"), COIN.as_bytes());
}

#[test]
fn tune_finds_the_chance_that_gives_the_target_and_confirms_it_on_fresh_seeds() {
    let tuned = coin("tune --vary parameters.luck=0..100 --side Blue --target 0.35 --games 6000");
    assert!((number(&tuned["value"]) - 65.0).abs() <= 2.0, "{tuned}");
    assert!(number(&tuned["fresh_seed"]) >= 6000.0);
    let fresh = coin(&format!(
        "sim --games 6000 --seed {} --set parameters.luck={}",
        tuned["fresh_seed"], tuned["value"]
    ));
    for field in ["win_rate", "interval"] {
        assert_eq!(tuned[field], fresh["sides"][1][field]);
    }
}

#[test]
fn tune_searches_several_fields_together() {
    let tuned = coin(
        "tune --vary parameters.luck=0..40 --vary parameters.bonus=0..40 --side Red --target 70% --games 4000",
    );
    let sum: f64 = items(&tuned["values"]).iter().map(number).sum();
    assert!((sum - 70.0).abs() <= 2.0, "{tuned}");
}

#[test]
fn tune_says_when_no_value_will_do() {
    let command = "tune --vary parameters.luck=0..20 --side Red --games 1000";
    let tuned = coin(command);
    assert_eq!(
        json!([tuned["found"], tuned["value"]]),
        json!([false, null])
    );
    let text = Folder::with_level(COIN)
        .call(&format!("{command} level.ron"))
        .text();
    assert!(
        text.contains("No value will do") && text.contains("too seldom"),
        "{text}"
    );
}

fn worth<'a>(explained: &'a Value, name: &str) -> &'a Value {
    items(&explained["worths"])
        .iter()
        .find(|worth| worth["name"] == name)
        .unwrap_or_else(|| panic!("{name} in {explained}"))
}

#[test]
fn explain_finds_the_rule_that_matters_and_not_the_one_that_does_not() {
    let explained = coin("explain --games 1000 --expert-games 60 --effort 8");
    let toss = &explained["worths"][0];
    assert_eq!(
        json!([toss["name"], toss["side"], toss["finding"]]),
        json!(["Toss", "Red", true])
    );
    assert!(
        (number(&toss["interval"][0])..number(&toss["interval"][1])).contains(&0.3),
        "{toss}"
    );
    let fresh = coin("sim --games 1000 --seed 1000");
    assert_eq!(toss["confirmation"]["value"], fresh["sides"][0]["win_rate"]);
    assert_eq!(worth(&explained, "Idle")["finding"], false);
    assert!(
        items(&explained["skill"])
            .iter()
            .all(|skill| skill["finding"] == false)
    );
    assert_eq!(
        json!([explained["favourite"], explained["stronger"]["verdict"]]),
        json!(["Blue", "holds"])
    );

    let alone = &coin("compare --games 1000 --set house_rules.toss.enabled=false")["sides"][0];
    let width = |it: &Value| number(&it["interval"][1]) - number(&it["interval"][0]);
    assert!(
        width(toss) > 1.2 * width(alone),
        "four comparisons need wider intervals than one"
    );
}

#[test]
fn explain_weighs_combatants_weapons_and_deeds() {
    let explained = Folder::with_level(EXECUTION)
        .call("explain level.ron --games 60 --expert-games 0 --json")
        .json();
    for name in ["Ada", "Sure", "shot"] {
        let it = worth(&explained, name);
        assert!(number(&it["worth"]) > 0.9 && it["finding"] == true, "{it}");
    }
    assert_eq!(worth(&explained, "Cy")["finding"], false);
    assert_eq!(explained["untested"][0]["name"], "Bo");
    assert!(explained["stronger"].is_null());
}

#[test]
fn explain_says_when_a_stronger_player_turns_the_verdict() {
    // With one action, `random` seldom picks the shot.
    let level = EXECUTION.replace(
        "speed: 0, cool: 90",
        "speed: 0, cool: 90, action_cost: 1000",
    );
    let command =
        "explain level.ron --games 200 --ai Red=random --expert-games 30 --effort 8 --json";
    let explained = Folder::with_level(level).call(command).json();
    let stronger = &explained["stronger"];
    assert_eq!(
        json!([
            explained["favourite"],
            stronger["favourite"],
            stronger["verdict"]
        ]),
        json!(["Blue", "Red", "changes"])
    );
}

#[cfg(unix)]
#[test]
fn a_report_stands_alone_keeps_names_as_text_and_gives_the_command_that_repeats_it() {
    let name = "</text><script>'&";
    let folder = Folder::with_level(
        COIN.replace("Ada", name)
            .replace("Coin", name)
            .replace("\"Blue\"", "\"<b>Blue\""),
    );
    for question in [
        "sim --ai Red=expert --effort 9",
        "compare --set 'parameters.luck=70' --with morale",
        "sweep --vary parameters.luck=0..50 --step 25",
        "sweep --vary parameters.luck=0..50 --step 25 --vary fog=false,true",
        "explain --expert-games 2",
        "tune --vary parameters.luck=0..100 --side '<b>Blue'",
    ] {
        let first = folder
            .shell(&format!(
                "driftfire {question} level.ron --games 40 --seed 3 --json --report page.html"
            ))
            .json();
        let page = String::from_utf8(folder.read("page.html")).unwrap();
        assert!(
            page.matches("<svg").count() >= 2,
            "{question} has a map and a chart"
        );
        assert!(page.contains("&lt;/text&gt;&lt;script&gt;"));
        for foreign in ["<script", "<b>", "src=", "href=", "url(", "@import", "NaN"] {
            assert!(!page.contains(foreign), "{question}: {foreign}");
        }
        let command = page
            .split("<pre>")
            .nth(1)
            .unwrap()
            .split("</pre>")
            .next()
            .unwrap();
        let command = command.replace("&lt;", "<").replace("&gt;", ">");
        assert_eq!(
            folder.shell(&format!("{command} --json")).json(),
            first,
            "{command}"
        );
    }
}

#[test]
fn tune_never_says_that_no_value_will_do_when_one_will_though_a_confirmation_fails() {
    let (mut found, mut second_tries) = (0, 0);
    for seed in (0..80).map(|place| place * 10_000) {
        let tuned = coin(&format!(
            "tune --vary parameters.luck=0..100 --side Red --target 0.6 --games 200 --seed {seed}"
        ));
        assert_eq!(tuned["ruled_out"], false, "{seed}: {tuned}");
        found += u32::from(tuned["found"] == true);
        second_tries += u32::from(tuned["fresh_seed"] != seed + 200);
    }
    // A search on unlucky seeds may end without an answer, but that must be rare.
    assert!(found >= 76, "{found} of 80");
    assert!(
        second_tries > 0,
        "no confirmation failed, so this shows nothing"
    );
}

#[test]
fn explain_calls_a_level_even_only_with_the_battles_to_show_it() {
    let verdict = |luck: u32, expert_games: u32, seed: u32| {
        let flags = format!(
            "--set parameters.luck={luck} --games 60 --expert-games {expert_games} --effort 1 --seed {seed}"
        );
        let explained = coin(&format!("explain {flags}"));
        json!([explained["favourite"], explained["stronger"]["verdict"]])
    };
    for seed in (0..10).map(|place| place * 1000) {
        assert_ne!(verdict(60, 50, seed), json!([null, "holds"]), "{seed}");
    }
    let even = coin("explain --set parameters.luck=50 --games 1500 --expert-games 1500 --effort 1");
    assert_eq!(
        json!([even["favourite"], even["stronger"]["verdict"]]),
        json!([null, "holds"])
    );
}
