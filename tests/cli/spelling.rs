//! Every way of writing RON, and the usual ways of failing to.

use crate::program::Folder;
use crate::scene::*;

#[test]
fn each_spelling_of_a_number_makes_the_same_level() {
    let digest = |part, fields: &str| Scene::duel().with(part, fields).play(&[], &[]).digest();
    let spellings: [(&str, &str, &[&str]); 4] = [
        (
            "level",
            "gravity: 0.5",
            &[".5", "0.5f32", "5e-1", "+.5_f64", "500e-3"],
        ),
        ("level", "gravity: 1", &["1.", "1.f32", "0b1"]),
        (
            "Ada",
            "hp: 20",
            &["0x14", "20u8", "0o24", "0b1_0100", "2e1", "b'\\x14'"],
        ),
        (
            "gun",
            "damage: \"20\"",
            &["20", "0x14", "2_0", "r\"20\"", "\"\\x32\\\n   0\""],
        ),
    ];
    for (part, plain, others) in spellings {
        let field = plain.split(':').next().unwrap();
        for other in others {
            assert_eq!(
                digest(part, &format!("{field}: {other}")),
                digest(part, plain),
                "{other}"
            );
        }
    }
}

#[test]
fn a_common_slip_is_named_on_its_own_line() {
    let slips = [
        ("gravity: 0.5 // half\n\n", "a comma is missing"),
        ("fog: true\n", "a comma is missing"),
        ("round_limit: 30 fog: true,\n", "a comma is missing"),
        ("briefing: \"Go\" \"on\",\n", "a comma is missing"),
        ("gravity: 0,5,\n", "as in 0.5"),
        ("gravity: 0.25g,\n", "without its unit: 0.25"),
        ("gravity: 0.25 g,\n", "without its unit: 0.25"),
        ("rules: (cover: -25%),\n", "without its unit: -25"),
        (
            "rules: (unarmed_damage: 2d6),\n",
            "dice go in quotes: \"2d6\"",
        ),
        (
            "rules: (unarmed_damage: 1d6 + 2),\n",
            "dice go in quotes: \"1d6 + 2\"",
        ),
    ];
    for (line, cause) in slips {
        let level = Folder::with_level(format!("Level(version: 1,\n{line}name: \"Slip\")"));
        level
            .call("check level.ron")
            .fails_with(&["level.ron:2:", cause]);
    }
    Folder::new()
        .call("check reference --set gravity=0,5")
        .fails_with(&["as in 0.5"]);
}

#[test]
fn a_level_written_as_json_is_called_that() {
    for json in [
        "{\"version\": 1, \"name\": \"Mine\"}",
        "\n{\n  \"Level\": {\"version\": 1}\n}",
    ] {
        for command in ["check", "run", "sim --games 1"] {
            Folder::with_level(json)
                .call(&format!("{command} level.ron"))
                .fails_with(&["JSON", "RON", "level.ron:"]);
        }
    }
}

#[test]
fn no_break_spaces_between_values_are_spaces_in_levels_and_order_files() {
    let play = |blank: &str| {
        let folder = Folder::with_level(Scene::duel().text().replace(": ", &format!(":{blank}")));
        folder.write(
            "orders.ron",
            format!("[{blank}Fire(target:{blank}\"Bo\",{blank}weapon: \"gun\")]"),
        );
        let level = folder.call("run level.ron --orders orders.ron --dice 10,10,1,1,1 --json");
        level.log().digest()
    };
    for blank in ["\u{a0}", "\u{202f}", "\u{3000}", "\u{200b} "] {
        assert_eq!(play(blank), play(" "), "{blank:?}");
    }
}

#[test]
fn a_curly_quote_is_named_on_its_own_line() {
    for quoted in ["“Bo”", "\"Bo”", "“Bo\"", "‘Bo’"] {
        let folder = Scene::duel().folder();
        folder.write(
            "orders.ron",
            format!("[\nFire(target: {quoted}, weapon: \"gun\"),\nEnd]"),
        );
        let run = folder.call("run level.ron --orders orders.ron");
        run.fails_with(&["orders.ron:2:", "curly quote"]);
        let level = Folder::with_level(format!(
            "Level(version: 1, briefing: \"“Go”, she said.\",\nname: {quoted},\nmap: [\".\"])"
        ));
        level
            .call("check level.ron")
            .fails_with(&["level.ron:2:", "curly quote"]);
    }
}

#[test]
fn a_line_break_that_was_pasted_in_with_a_name_is_no_part_of_it() {
    let with_goal = Scene::duel().with("Red", "goals: [Kill(\"Bo\")]").text();
    let folder = Folder::with_level(with_goal.replace("name: \"Bo\"", "name: \"Bo\r\n\""));
    let log = folder
        .call("run level.ron --set combatants.Bo.hp=7 --json")
        .log();
    assert_eq!(log.of("Bo")["name"], "Bo");
}

#[test]
fn a_name_with_an_equals_sign_can_be_set_varied_and_given_a_squad() {
    let folder = Folder::with_level(
        Scene::duel()
            .text()
            .replace("\"Bo\"", "\"E=mc2\"")
            .replace("\"Blue\"", "\"B=2\""),
    );
    folder.write_orders(&[]);
    let log = folder
        .call("run level.ron --orders orders.ron --set combatants.E=mc2.hp=7 --json")
        .log();
    assert_eq!(log.of("E=mc2")["hp"], 7);
    let sweep = folder
        .call("sweep level.ron --vary combatants.E=mc2.hp=7..8 --games 1 --json")
        .json();
    assert_eq!(sweep["path"], "combatants.E=mc2.hp");
    assert!(
        folder
            .call("check level.ron --set name=\"a=b\" --squad B=2=marines")
            .text()
            .contains(": a=b,")
    );
}
