//! `sim`, `compare` and `sweep`.

use serde_json::Value;

use crate::program::{Folder, Log};
use crate::scene::Scene;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn the_result_is_the_same_on_one_thread_and_three() {
    for command in [
        "sim reference --games 7",
        "sim blackout --games 3 --ai Guard=expert --ai Shade=recruit --effort 9",
        "compare reference --games 4 --set rules.leftover_die=false",
        "sweep reference --games 4 --vary combatants.Ada.hp=29..30",
    ] {
        let on = |threads| {
            Folder::new()
                .call(&format!("{command} --json --threads {threads}"))
                .json()
        };
        assert_eq!(on(1), on(3), "{command}");
    }
}

#[test]
fn a_batch_adds_up_the_battles_that_run_plays_from_its_seeds() {
    let folder = Folder::new();
    let players = "--ai Blue=rush";
    let sim = folder
        .call(&format!(
            "sim reference --games 4 --seed 40 {players} --json"
        ))
        .json();
    let runs = [40, 41, 42, 43].map(|seed| {
        folder
            .call(&format!("run reference --seed {seed} {players} --json"))
            .log()
    });
    let total = |count: &dyn Fn(&Log) -> i64| runs.iter().map(count).sum::<i64>();
    assert_eq!(
        sim["actions"],
        total(&|log| log.all("activation").len() as i64)
    );
    assert_eq!(
        sim["mean_rounds"],
        total(&|log| log.state["round"].as_i64().unwrap()) as f64 / 4.0
    );
    assert_eq!(
        sim["draws"],
        total(&|log| log.state["winner"].is_null().into())
    );
    for side in items(&sim["sides"]) {
        assert_eq!(
            side["wins"],
            total(&|log| (log.state["winner"] == side["name"]).into())
        );
    }
    for combatant in items(&sim["combatants"]) {
        let name = combatant["name"].as_str().unwrap();
        assert_eq!(
            combatant["falls"],
            total(&|log| (log.of(name)["out"] == true).into()),
            "{name}"
        );
    }
}

/// Red wins at the end of the first round, whatever the dice.
fn walkover() -> Scene {
    Scene::duel()
        .apart(80)
        .with("Red", "goals: [Survive(rounds: 1)]")
}

#[test]
fn win_rates_have_wilson_intervals() {
    let sim = walkover()
        .folder()
        .call("sim level.ron --games 10 --json")
        .json();
    let red = &sim["sides"][0];
    let blue = &sim["sides"][1];
    assert_eq!(
        (&red["win_rate"], &blue["win_rate"]),
        (&1.0.into(), &0.0.into())
    );
    let low = 10.0 / (10.0 + 1.96 * 1.96);
    assert!(
        (red["interval"][0].as_f64().unwrap() - low).abs() < 1e-4,
        "{red}"
    );
    assert!(
        (blue["interval"][1].as_f64().unwrap() - (1.0 - low)).abs() < 1e-4,
        "{blue}"
    );
}

#[test]
fn compare_is_two_batches_on_the_same_seeds() {
    let call = |command: &str| {
        Folder::new()
            .call(&format!("{command} reference --games 3 --seed 9 --json"))
            .json()
    };
    let compared = call("compare --set weapons.g3a3.recoil=5");
    assert_eq!(compared["base"]["digest"], call("sim")["digest"]);
    assert_eq!(
        compared["changed"]["digest"],
        call("sim --set weapons.g3a3.recoil=5")["digest"]
    );
    assert_ne!(compared["base"]["digest"], compared["changed"]["digest"]);
}

#[test]
fn compare_says_whether_a_change_can_be_told_from_chance() {
    let folder = walkover()
        .with("Red", "goals: [Survive(rounds: 2)]")
        .folder();
    let idle = folder
        .call("compare level.ron --games 12 --set weapons.gun.cost=5")
        .text();
    assert!(idle.contains("chance"), "{idle}");
    let decisive = folder
        .call("compare level.ron --games 12 --set round_limit=1 --json")
        .json();
    assert_eq!(decisive["sides"][0]["difference"], -1.0);
    assert_eq!(decisive["sides"][0]["significant"], true);
    assert_eq!(decisive["sides"][1]["significant"], false);
}

#[test]
fn sweep_gives_one_result_a_value_with_both_ends() {
    let folder = walkover()
        .with("Red", "goals: [Survive(rounds: 2)]")
        .folder();
    let column = |vary: &str, field: &str| {
        let sweep = folder
            .call(&format!("sweep level.ron --games 2 --json --vary {vary}"))
            .json();
        items(&sweep["results"])
            .iter()
            .map(|result| result[field].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(column("round_limit=1..3", "draws"), [2.0, 0.0, 0.0]);
    assert_eq!(
        column("gravity=0..0.3 --step 0.1", "value"),
        [0.0, 0.1, 0.2, 0.3]
    );
    assert_eq!(
        column("rules.cover=-30..-20 --step 5", "value"),
        [-30.0, -25.0, -20.0]
    );
    folder
        .call("sweep level.ron --games 2 --vary weapons.gun.burst=49..51")
        .fails_with(&["50"]);
}

#[test]
fn a_name_never_becomes_a_formula_in_csv() {
    for name in ["=1+1", "+1", "-1", "@SUM(A1)"] {
        let folder = walkover().with("Red", &format!("name: {name:?}")).folder();
        for command in [
            "sim",
            "compare --set gravity=0",
            "sweep --vary gravity=0..1",
        ] {
            let csv = folder
                .call(&format!("{command} level.ron --games 1 --csv"))
                .text();
            let cell = csv
                .split([',', '\n'])
                .find(|cell| cell.contains(name))
                .unwrap();
            assert!(
                cell.trim_start_matches('"').starts_with('\''),
                "{command}: {cell}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_printed_replay_command_plays_the_battle_that_it_names() {
    let folder = Folder::new();
    folder.write(
        "Ada's deck.ron",
        Scene::duel().with("Blue", r#"name: "Blue Team""#).text(),
    );
    let subject = r#""Ada's deck.ron" --set 'combatants.Bo.at=(14, 2)' --ai 'Blue Team=random'"#;
    let sim = folder
        .shell(&format!(
            "driftfire sim {subject} --games 5 --seed 20 --json"
        ))
        .json();
    let replay = |seed: u64| {
        folder
            .shell(&format!("driftfire run {subject} --seed {seed} --json"))
            .log()
    };
    let fewest_rounds = (20..25)
        .map(|seed| replay(seed).state["round"].as_i64())
        .min()
        .unwrap();
    let kinds: Vec<_> = items(&sim["notable"])
        .iter()
        .map(|notable| &notable["kind"])
        .collect();
    assert_eq!(kinds, ["typical", "closest", "shortest"]);
    for notable in items(&sim["notable"]) {
        let log = folder
            .shell(&format!("{} --json", notable["command"].as_str().unwrap()))
            .log();
        assert_eq!(
            log.digest(),
            replay(notable["seed"].as_u64().unwrap()).digest()
        );
        if notable["kind"] == "shortest" {
            assert_eq!(log.state["round"].as_i64(), fewest_rounds);
        }
    }
}

#[cfg(target_os = "linux")]
fn interrupted(folder: &Folder, format: &str) -> crate::program::Reply {
    use std::process::Stdio;

    let mut command = folder.command(&format!(
        "sim level.ron --games 10000000 --threads 1 {format}"
    ));
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Half a second of processor time is well past start-up, however busy the machine is.
    let user_ticks = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields: Vec<_> = stat.rsplit(") ").next().unwrap().split(' ').collect();
        assert_ne!(fields[0], "Z", "the batch ended by itself");
        fields[11].parse::<u64>().unwrap()
    };
    while user_ticks() < 50 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    folder.shell(&format!("kill -INT {}", child.id())).text();
    child.wait_with_output().unwrap().into()
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_battles_done_so_far_and_marks_them_as_unfinished() {
    let folder = Scene::duel().folder();
    let csv = interrupted(&folder, "--csv");
    let last_cells: Vec<_> = csv
        .out
        .lines()
        .filter_map(|line| line.rsplit(',').next())
        .collect();
    assert_eq!(
        (csv.status, last_cells),
        (Some(130), vec!["finished", "false", "false"])
    );

    let reply = interrupted(&folder, "--json");
    assert_eq!(reply.status, Some(130));
    let mut partial: Value = serde_json::from_str(&reply.out).unwrap();
    assert_eq!(
        std::mem::replace(&mut partial["finished"], true.into()),
        false
    );
    let games = partial["games"].as_u64().unwrap();
    assert!(
        reply.err.contains(&format!("Stopped after {games} of")),
        "{}",
        reply.err
    );
    assert_eq!(
        partial,
        folder
            .call(&format!("sim level.ron --games {games} --json"))
            .json()
    );
}

#[cfg(unix)]
#[test]
fn a_replay_command_runs_though_its_level_and_side_begin_with_a_dash() {
    let folder = Folder::new();
    folder.write(
        "-name.ron",
        crate::scene::Scene::duel()
            .with("Red", r#"name: "-Red""#)
            .text(),
    );
    let summary = folder
        .call("sim --games 2 --ai=-Red=rush --json -- -name.ron")
        .json();
    let replay = folder
        .shell(summary["notable"][0]["command"].as_str().unwrap())
        .text();
    assert!(replay.starts_with("Scene, seed"), "{replay}");
}

#[test]
fn wide_and_combining_letters_keep_a_table_s_columns_in_line() {
    let scene = crate::scene::Scene::duel().join("Red", "Cy", (1, 1));
    let text = scene
        .text()
        .replace("\"Ada\"", "\"名前\"")
        .replace("\"Cy\"", "\"Zoe\u{308}y\"")
        .replace("\"Bo\"", "\"Bobo\"");
    let tables = Folder::with_level(text)
        .call("sim level.ron --games 1")
        .text();
    // Each of these is four cells wide, under the nine of "Combatant".
    for row in ["名前       Red", "Zoe\u{308}y       Red", "Bobo       Blue"] {
        assert!(tables.contains(row), "{tables}");
    }
}

#[test]
fn every_attack_is_one_deed_though_it_is_dived_away_from_or_split() {
    let sim = Folder::new()
        .call("sim reference --games 200 --json")
        .json();
    let total = |list: &str, field: &str, kinds: &[&str]| -> u64 {
        let wanted = items(&sim[list])
            .iter()
            .filter(|it| kinds.is_empty() || kinds.iter().any(|kind| it["kind"] == *kind));
        wanted.map(|it| it[field].as_u64().unwrap()).sum()
    };
    assert!(total("deeds", "count", &["dive"]) > 200);
    assert_eq!(
        sim["gun_attacks"],
        total("deeds", "count", &["shot", "burst"])
    );

    // With no strength to add to a good blow, two blows do more than one, so the computer splits them.
    let boxer = r#"weapons: [], grenades: [], speed: 0, strength: 1, skills: {"martial_arts": 20}"#;
    let ring = (Scene::duel().apart(1).with("Ada", boxer).with("Bo", boxer))
        .with("rules", r#"unarmed_damage: "1""#);
    let folder = ring.folder();
    let log = folder.call("run level.ron --json").log();
    let mut attacks_by_action = log.events.split(|event| event["event"] == "activation");
    let is_attack = |event: &Value| event["event"] == "attack";
    assert!(
        attacks_by_action
            .clone()
            .any(|action| action.iter().filter(|it| is_attack(it)).count() == 2)
    );
    let actions = attacks_by_action
        .by_ref()
        .filter(|action| action.iter().any(is_attack))
        .count();
    let sim = folder.call("sim level.ron --games 1 --json").json();
    let blows = items(&sim["deeds"])
        .iter()
        .filter(|it| it["kind"] == "strike" || it["kind"] == "overbear");
    assert_eq!(
        blows.map(|it| it["count"].as_u64().unwrap()).sum::<u64>(),
        actions as u64
    );
}

#[test]
fn every_kind_of_result_tells_of_rules_that_were_cut_off() {
    let echo = r#"On(event: Hit, then: [Heal(who: Target, hp: 100), Blast(grenade: "flashbang", at: Target)])"#;
    let folder = Scene::duel()
        .with("level", "round_limit: 2")
        .with("gun", "accuracy: 200")
        .ruled(&[echo])
        .folder();
    for question in [
        "sim",
        "compare --set combatants.Ada.hp=50",
        "sweep --vary combatants.Ada.hp=50,60",
        "explain --expert-games 0",
        "tune --vary combatants.Ada.hp=50,60 --side Red",
    ] {
        let ask = |format: &str| folder.call(&format!("{question} level.ron --games 3 {format}"));
        let text = ask("--report report.html");
        let report = String::from_utf8(folder.read("report.html")).unwrap();
        for told in [&text.err, &text.out, &report] {
            assert!(
                told.contains("the house rules ran away") && told.contains("`rule_1`"),
                "{question}: {told}"
            );
        }
        let runaways = &ask("--json").json()["runaways"];
        assert!(runaways["battles"].as_u64() > Some(0) && runaways["rules"][0] == "rule_1");
        assert!(
            ask("--csv")
                .text()
                .lines()
                .next()
                .unwrap()
                .ends_with(",runaway_battles")
        );
    }
    let sound = Folder::new()
        .call("sim reference --with morale --games 5 --json")
        .json();
    assert_eq!(
        sound["runaways"],
        serde_json::json!({"battles": 0, "out_of": 5, "rules": []})
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_refused_before_the_battles() {
    // Not even root can make a file there. A billion battles would not end.
    Folder::new()
        .call("sim reference --games 1000000000 --report /proc/report.html")
        .fails_with(&["cannot write the report"]);
}
