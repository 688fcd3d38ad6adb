//! Reading levels: problems, spellings that make no difference, and rosters.

use crate::program::{Folder, sample};
use crate::scene::*;

fn sample_text() -> String {
    String::from_utf8(sample("level-v1.ron")).unwrap()
}

fn digest(level: impl AsRef<[u8]>) -> String {
    Folder::with_level(level)
        .call("run level.ron --seed 3 --json")
        .log()
        .digest()
}

#[test]
fn the_version_1_sample_opens_whole() {
    let folder = Folder::with_level(sample_text());
    let roster = folder.call("check level.ron").text();
    let trooper = 900 + 3 * 20 * 2 + 400 + 2 * 50;
    let bo = 500 + 2 * 6 * 6 + 250 + 9000;
    for line in [
        format!("Red: 2 combatants, {} credits, 5 kata points", trooper + bo),
        format!(
            "Blue: 1 combatant, {} credits, 0 kata points",
            trooper + 400
        ),
        format!(
            "Green: 2 combatants, {} credits, 0 kata points",
            2 * (500 + 6 * 6)
        ),
    ] {
        assert!(roster.contains(&line), "no {line:?} in:\n{roster}");
    }
    // Accuracy, skill, long range and armour class. The wall behind Ada braces her.
    let odds = folder
        .call("odds level.ron --attacker Ada --target Zoë --weapon long_gun --json")
        .json();
    assert_eq!(odds["needed"], 45 + 16 - 20 - 5);
    assert_eq!(
        folder.call("run level.ron --json").log().state["over"],
        true
    );
}

#[test]
fn every_problem_is_reported_at_once_with_file_line_and_suggestion() {
    let slips = [
        ("round_limit:", "round_limt:", "round_limit"),
        ("crippling: Steep", "crippling: Steap", "Steep"),
        ("flechettes: 8", "flechetes: 8", "flechettes"),
        ("\"throwing\": 2", "\"throwng\": 2", "throwing"),
        ("armour: \"shell\"", "armour: \"shel\"", "shell"),
        ("Kill(\"Zoë\")", "Kill(\"Zoe\")", "Zoë"),
        ("Survive(", "Survve(", "Survive"),
        (
            "template: \"docker\", at: (11",
            "template: \"doker\", at: (11",
            "docker",
        ),
    ];
    let good = sample_text();
    let bad = slips.iter().fold(good.clone(), |text, (right, wrong, _)| {
        text.replace(right, wrong)
    });
    let reply = Folder::with_level(bad).call("check level.ron");
    for (right, _, suggestion) in slips {
        let line = good.lines().position(|line| line.contains(right)).unwrap() + 1;
        reply.fails_with(&[&format!("level.ron:{line}:"), &format!("`{suggestion}`")]);
    }
    assert_eq!(reply.out, "");
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    let scene = Scene::duel();
    for (part, fields, cause) in [
        ("gun", "range: 12", "12"),
        ("gun", r#"damage: "2x6""#, "2x6"),
        ("gun", "bullet_grams: 9", "muzzle_velocity"),
        ("gun", "muzzle_velocity: 900", "bullet_grams"),
        ("custom", "bands: 4", "band"),
        ("custom", r#"base: "custom""#, "custom"),
        ("custom", r#"base: "sword""#, "sword"),
        ("Ada", "action_cost: 0", "action_cost"),
        ("Ada", "mass: 0", "mass"),
        ("Ada", "hp: 2.5", "hp"),
        ("Ada", "at: (100, 6)", "(100, 6)"),
        ("Ada", "at: (16, 6)", "already stands"),
        ("Ada", r#"name: "Bo""#, "this name"),
        ("Ada", r#"weapons: ["grenade"]"#, "grenade"),
        ("level", "gravity: -1", "gravity"),
        ("level", "version: 2", "newer"),
    ] {
        scene
            .with(part, fields)
            .check()
            .fails_with(&["level.ron:", cause]);
    }
    scene.terrain('#', &[(10, 6)]).check().fails_with(&["wall"]);
    scene.terrain('~', &[(10, 6)]).check().fails_with(&["void"]);
    scene
        .terrain('x', &[(3, 2)])
        .check()
        .fails_with(&["(3, 2)", "terrain"]);
}

#[test]
fn broken_syntax_and_a_repeated_field_give_their_line() {
    for (right, wrong) in [
        ("fog: true,", "fog true,"),
        ("fog: true,", "fog: true, fog: false,"),
        ("#.+....", "#.+..."),
    ] {
        let line = sample_text()
            .lines()
            .position(|line| line.contains(right))
            .unwrap()
            + 1;
        let folder = Folder::with_level(sample_text().replace(right, wrong));
        folder
            .call("check level.ron")
            .fails_with(&[&format!("level.ron:{line}:")]);
    }
}

#[test]
fn a_level_cut_short_anywhere_is_an_error() {
    let whole = sample("level-v1.ron");
    for length in (0..whole.len() - 1).step_by(211) {
        Folder::with_level(&whole[..length])
            .call("check level.ron")
            .fails_with(&["level.ron"]);
    }
}

#[test]
fn how_a_level_is_spelt_or_named_does_not_change_the_digest() {
    let text = sample_text();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let spellings: [(&str, Vec<u8>); 7] = [
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("trailing blanks", text.replace('\n', " \t\n").into()),
        (
            "0 as 0.0",
            text.replace("g: 0)", "g: 0.0)")
                .replace("g: 1.0", "g: 1")
                .into(),
        ),
        (
            "a default spelt out",
            text.replace("cover: -30", "cover: -30, aim_bonus: 20")
                .into(),
        ),
    ];
    let plain = digest(&text);
    for (spelling, bytes) in spellings {
        assert_eq!(digest(bytes), plain, "{spelling}");
    }
    let folder = Folder::new();
    folder.write("other.txt", &text);
    assert_eq!(
        folder.call("run other.txt --seed 3 --json").log().digest(),
        plain
    );
    assert_ne!(digest(text.replace("hp: 45", "hp: 46")), plain);
}

#[test]
fn text_in_a_legacy_encoding_is_refused_rather_than_misread() {
    let latin1: Vec<u8> = sample_text()
        .replace('—', "-")
        .chars()
        .map(|c| c as u8)
        .collect();
    Folder::with_level(latin1)
        .call("check level.ron")
        .fails_with(&["level.ron:", "UTF-8"]);
}

#[test]
fn control_characters_are_refused_in_names_and_never_echoed() {
    for part in ["Ada", "Red", "level", "gun"] {
        for name in ["A\\u{1b}[2J", "A\u{1b}[2J"] {
            let reply = Scene::duel()
                .with(part, &format!("name: \"{name}\""))
                .check();
            reply.fails_with(&["control"]);
            assert!(!reply.err.contains('\u{1b}'), "{:?}", reply.err);
        }
    }
}

#[test]
fn a_level_replaces_a_built_in_entry_of_the_same_id() {
    let text = Scene::duel()
        .with("gun", "accuracy: 33")
        .text()
        .replace("\"gun\"", "\"pistol\"");
    let odds = Folder::with_level(text)
        .call("odds level.ron --attacker Ada --target Bo --weapon pistol --json");
    assert_eq!(odds.json()["needed"], 33);
}

#[test]
fn check_goes_on_past_a_bad_level() {
    let reply = Folder::with_level("Level(").call("check level.ron nowhere.ron reference");
    reply.fails_with(&["level.ron", "nowhere.ron"]);
    assert!(reply.out.contains("Reference Deck"));
}
