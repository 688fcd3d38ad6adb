//! Levels that load, but cannot work as their designer meant.

use crate::program::Folder;

/// A wall parts Ann from Bob, and a gap of void parts Bob from the east edge.
const LEVEL: &str = r#"Level(version: 1, name: "Cells", round_limit: 10,
    map: ["...#...~.", "...#...~.", "...#...~."],
    weapons: {"nailgun": Gun(skill: "smg", accuracy: 50, range: 5, magazine: 9, damage: "1d6")},
    sides: [
        (name: "Red", combatants: [(name: "Ann", at: (0, 1)), (name: "Al", at: (0, 0))]),
        (name: "Blue", combatants: [(name: "Bob", at: (5, 1))]),
    ],
)"#;

/// The first line of each warning, with the number of the line that it points at.
fn warnings(level: &str) -> Vec<(usize, String)> {
    let reply = Folder::with_level(level).call("check level.ron");
    assert_eq!(reply.status, Some(0), "{}", reply.err);
    assert_eq!(reply.out.contains("no problems"), reply.err.is_empty());
    let read = |report: &str| {
        assert!(report.starts_with("warning: "), "{report}");
        let place = report.split("level.ron:").nth(1).unwrap();
        (
            place.split(':').next().unwrap().parse().unwrap(),
            report.lines().next().unwrap().into(),
        )
    };
    reply.err.split_terminator("\n\n").map(read).collect()
}

#[track_caller]
fn assert_warns(level: &str, line: usize, words: &str) {
    let found = warnings(level);
    assert!(
        matches!(&found[..], [(at, cause)] if *at == line && cause.contains(words)),
        "{found:?}"
    );
}

fn with_goal(goal: &str) -> String {
    LEVEL.replace("\"Red\",", &format!("\"Red\", goals: [{goal}],"))
}

#[test]
fn a_goal_that_cannot_be_met_is_met_already_or_kills_a_friend() {
    let faults = [
        ("Reach(from: (3, 0), to: (3, 2))", "all wall or void"),
        (
            "Hold(from: (7, 0), to: (7, 2), rounds: 2)",
            "all wall or void",
        ),
        ("Reach(from: (3, 0), to: (6, 2))", "sealed off"),
        ("Hold(from: (8, 0), to: (8, 0), rounds: 2)", "sealed off"),
        ("Kill(\"Bob\")", "sealed off"),
        ("Survive(rounds: 11)", "`round_limit` is 10"),
        (
            "Hold(from: (2, 0), to: (2, 0), rounds: 11)",
            "`round_limit` is 10",
        ),
        ("Reach(from: (0, 1), to: (1, 1))", "met from the start: Ann"),
        (
            "Hold(from: (0, 1), to: (1, 1), rounds: 1)",
            "met from the start: Ann",
        ),
        ("Kill(\"Al\")", "Al, who is on this side"),
    ];
    for (goal, words) in faults {
        assert_warns(&with_goal(goal), 5, words);
    }
}

#[test]
fn a_goal_too_far_to_walk_to_in_time() {
    // Two actions at best, of six squares each.
    let reach = |x| {
        let level = with_goal(&format!("Reach(from: ({x}, 1), to: ({x}, 1))"));
        level
            .replace("...#...~.", &".".repeat(20))
            .replace("round_limit: 10", "round_limit: 1")
    };
    assert_eq!(warnings(&reach(12)), []);
    assert_warns(&reach(14), 5, "in time");
}

#[test]
fn a_goal_that_can_be_met_draws_no_warning() {
    let sound = "Survive(rounds: 10), Reach(from: (2, 0), to: (4, 0)), Hold(from: (0, 0), to: (1, 1), rounds: 10)";
    assert_eq!(warnings(&with_goal(sound)), []);
    // Shots cross the void.
    assert_eq!(warnings(&with_goal("Kill(\"Bob\")").replace('#', "~")), []);
}

#[test]
fn a_skill_that_is_nearly_a_known_one() {
    let with_skill = |skill: &str| LEVEL.replace("\"smg\"", &format!("{skill:?}"));
    for (typed, meant) in [
        ("rifel", "rifle"),
        ("SMG", "smg"),
        ("martial arts", "martial_arts"),
        ("blades", "blade"),
    ] {
        assert_warns(&with_skill(typed), 3, &format!("did you mean `{meant}`?"));
    }
    for own in ["lmg", "nails", "bow"] {
        assert_eq!(warnings(&with_skill(own)), []);
    }
}

#[test]
fn a_weapon_carried_without_its_skill_unless_that_is_spelt_out() {
    let armed = |fields: &str| {
        LEVEL.replace(
            "at: (5, 1)",
            &format!("at: (5, 1), weapons: [\"nailgun\"], {fields}"),
        )
    };
    assert_warns(
        &armed("template: \"marine\""),
        6,
        "Bob: `nailgun` is carried without its skill",
    );
    assert_eq!(warnings(&armed("skills: {\"smg\": 0}")), []);
    assert_eq!(warnings(&armed("template: \"gunner\"")), []);
}

#[test]
fn two_zones_with_one_name() {
    let zone = "(name: \"Lock\", from: (0, 0), to: (1, 1), g: 0)";
    let level = LEVEL.replace(
        "    sides:",
        &format!("gravity_zones: [{zone},\n{zone}], sides:"),
    );
    assert_warns(&level, 5, "two gravity zones are called `Lock`");
}

#[test]
fn every_command_warns_once_on_standard_error_and_succeeds() {
    let folder = Folder::with_level(with_goal("Survive(rounds: 11)").replace("(5, 1)", "(1, 1)"));
    let commands = [
        "run level.ron",
        "odds level.ron --attacker Ann --target Bob --weapon unarmed",
        "sim level.ron --games 2",
        "compare level.ron --games 2 --set gravity=0.5",
        "sweep level.ron --games 2 --vary gravity=1..3",
    ];
    for command in commands {
        let reply = folder.call(&format!("{command} --json"));
        assert!(
            reply.err.starts_with("warning: ") && reply.err.matches("warning:").count() == 1,
            "{reply:?}"
        );
        assert!(reply.text().starts_with('{'));
    }
}

#[test]
fn no_built_in_level_draws_a_warning() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap() {
        let path = file.unwrap().path();
        assert_eq!(
            warnings(&std::fs::read_to_string(&path).unwrap()),
            [],
            "{}",
            path.display()
        );
    }
}
