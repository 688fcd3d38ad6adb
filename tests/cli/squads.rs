//! Squad files, `--squad`, `squads` and `prices`.

use crate::program::{Folder, sample};

fn with_sample() -> Folder {
    let folder = Folder::new();
    folder.write("mine.ron", sample("squad-v1.ron"));
    folder
}

fn with_changed(from: &str, to: &str) -> Folder {
    let folder = Folder::new();
    let text = String::from_utf8(sample("squad-v1.ron")).unwrap();
    assert!(text.contains(from));
    folder.write("mine.ron", text.replace(from, to));
    folder
}

#[test]
fn a_squad_takes_a_sides_place_and_a_namesake_is_numbered() {
    let folder = with_sample();
    folder.write_orders(&[]);
    let log = folder
        .call("run reference --squad Red=mine.ron --orders orders.ron --json")
        .log();
    let red = log.state["combatants"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|one| one["side"] == "Red");
    assert_eq!(
        red.map(|one| &one["name"]).collect::<Vec<_>>(),
        ["Ada", "Eli 2"]
    );
    // A marine has 58.
    assert_eq!(log.of("Ada")["hp"], 58 + 7);
    assert_eq!(log.loaded("Ada", "frag"), 2);
}

#[test]
fn whoever_a_goal_names_stays_with_the_side() {
    let report = with_sample()
        .call("check breach --squad Crew=mine.ron")
        .text();
    assert!(
        report.contains("Crew: 3 combatants")
            && report.contains("Oake")
            && !report.contains("Pell")
    );
}

#[test]
fn a_perk_is_a_house_rule_that_the_odds_count_and_set_can_reach() {
    let folder = with_changed("\"quick\"", "\"dead_eye\"");
    let needed = |more: &str| {
        let odds = "odds reference --squad Red=mine.ron --attacker Ada --target Eli --weapon carbine --json";
        let places =
            r#"--set objects=[] --set combatants.Ada.at=(2,12) --set combatants.Eli.at=(12,12)"#;
        folder.call(&format!("{odds} {places} {more}")).json()["needed"]
            .as_i64()
            .unwrap()
    };
    assert_eq!(
        needed("") - needed("--set house_rules.dead_eye.enabled=false"),
        15
    );
}

#[test]
fn the_lab_compares_a_level_with_and_without_a_squad_and_its_replays_have_the_squad() {
    let folder = with_sample();
    let first = folder
        .call("compare reference --squad Red=mine.ron --games 20 --json")
        .json();
    let command = first["changed"]["notable"][0]["command"].as_str().unwrap();
    assert!(command.contains("--squad Red=mine.ron"));
    assert_ne!(first["base"]["digest"], first["changed"]["digest"]);
    let arguments = command.strip_prefix("driftfire ").unwrap();
    assert!(folder.call(arguments).text().contains("Eli 2"));
}

#[test]
fn each_mistake_in_a_squad_is_told_with_its_line() {
    let mistakes = [
        (
            "\"marine\"",
            "\"marnie\"",
            "mine.ron:7",
            "did you mean `marine`?",
        ),
        (
            "\"laser\"",
            "\"lazer\"",
            "mine.ron:9",
            "did you mean `laser`?",
        ),
        ("\"laser\"", "", "mine.ron:9", "needs a weapon"),
        (
            "\"anchor\"",
            "\"quick\"",
            "mine.ron:8",
            "`quick` is listed twice",
        ),
        (
            "\"frag\", ",
            "\"frag\", \"frag\", ",
            "mine.ron:8",
            "the limit is 2",
        ),
        ("skill: 9", "skill: 13", "mine.ron:8", "from 5 to 12"),
        (
            "toughness",
            "tuoghness",
            "mine.ron:8",
            "did you mean `toughness`?",
        ),
        (
            "\"Eli\"",
            "\"Ada\"",
            "mine.ron:9",
            "another member has this name",
        ),
        (
            "version: 1",
            "version: 2",
            "mine.ron:3",
            "needs a newer Driftfire",
        ),
    ];
    for (from, to, place, cause) in mistakes {
        with_changed(from, to)
            .call("check mine.ron")
            .fails_with(&[place, cause]);
    }
}

#[test]
fn a_squad_in_the_wrong_place_is_explained() {
    let folder = with_sample();
    folder
        .call("run mine.ron")
        .fails_with(&["this is a squad", "--squad"]);
    folder
        .call("run reference --squad mine.ron")
        .fails_with(&["SIDE=SQUAD"]);
    folder
        .call("run reference --squad Rde=mine.ron")
        .fails_with(&["did you mean `Red`?"]);
    folder
        .call("squads marnies swarm")
        .fails_with(&["did you mean `marines`?"]);
}

#[test]
fn a_squad_saved_on_windows_reads_the_same() {
    let folder = with_sample();
    let clean = folder.call("check mine.ron").text();
    let text = String::from_utf8(folder.read("mine.ron")).unwrap();
    folder.write(
        "mine.ron",
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    );
    assert_eq!(folder.call("check mine.ron").text(), clean);
}

#[test]
fn no_ready_made_squad_is_clearly_over_six_wins_in_ten_and_every_battle_is_counted_for_both_squads()
{
    let results = Folder::new().call("squads --games 24 --json").json();
    let squads = results["squads"].as_array().unwrap();
    let sum = |field: &str| {
        squads
            .iter()
            .map(|squad| squad[field].as_u64().unwrap())
            .sum::<u64>()
    };
    assert_eq!(
        sum("games") as usize,
        squads.len() * (squads.len() - 1) * 24
    );
    assert_eq!(2 * sum("wins") + sum("draws"), sum("games"));
    for squad in squads {
        let [low, high] = [0, 1].map(|end| squad["win_rate"]["interval"][end].as_f64().unwrap());
        assert!(low < 0.6 && high > 0.4, "{squad}");
    }
}

#[test]
fn a_squad_of_far_fewer_points_loses_the_round_robin() {
    let folder = Folder::new();
    let lone = r#"Squad(version: 1, name: "Lone", members: [(name: "Ada", role: "drone", weapons: ["mule"])])"#;
    folder.write("lone.ron", lone);
    let results = folder.call("squads lone.ron marines --games 40 --json");
    assert!(results.json()["squads"][0]["wins"].as_u64().unwrap() <= 4);
}

#[test]
fn a_fit_prices_everything_that_is_listed_and_finds_the_thumper_better_than_the_mule() {
    let fitted = Folder::new().call("prices --fit 1000").text();
    let current = include_str!("../../assets/prices.ron");
    let prices = |text: &str| -> Vec<(String, f64)> {
        let entries = text
            .lines()
            .filter(|line| !line.starts_with("//"))
            .filter_map(|line| line.split_once(": "));
        entries
            .map(|(item, price)| {
                (
                    item.trim().into(),
                    price.trim_end_matches(',').parse().unwrap(),
                )
            })
            .collect()
    };
    let fitted = prices(&fitted);
    assert!(
        fitted
            .iter()
            .map(|it| &it.0)
            .eq(prices(current).iter().map(|it| &it.0))
    );
    let price = |id| fitted.iter().find(|it| it.0.contains(id)).unwrap().1;
    assert!(price("thumper") > price("mule"));
}
