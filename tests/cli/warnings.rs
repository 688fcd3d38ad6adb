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
    let hook = r#"house_rules: {"hook": Ability(target: Square, range: 20, then: [Place(who: Actor, at: Target)])}, sides:"#;
    assert_eq!(warnings(&reach(14).replacen("sides:", hook, 1)), []);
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
    for changes in ["", " --set gravity=0.5"] {
        let reply = folder.call(&format!("share level.ron{changes}"));
        assert_eq!(
            (reply.status, reply.err.matches("warning:").count()),
            (Some(0), 1),
            "{reply:?}"
        );
    }
}

#[test]
fn no_built_in_level_draws_a_warning() {
    let levels = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let files = ["", "lessons", "trick_shots"]
        .iter()
        .flat_map(|folder| std::fs::read_dir(levels.join(folder)).unwrap())
        .map(|file| file.unwrap().path());
    for path in files.filter(|path| path.is_file()) {
        assert_eq!(
            warnings(&std::fs::read_to_string(&path).unwrap()),
            [],
            "{}",
            path.display()
        );
    }
}

fn with_parts(level: &str, parts: &str) -> String {
    level.replace("round_limit: 10,", &format!("round_limit: 10, {parts},"))
}

#[test]
fn a_goal_behind_what_can_never_be_crossed() {
    let corridor = with_goal("Reach(from: (6, 0), to: (6, 0))").replace(
        r#""...#...~.", "...#...~.", "#,
        r#""...#...~.", ".......~.", "#,
    );
    for plug in ["Console(at: (3, 1))", "Pane(at: (3, 1))"] {
        assert_warns(
            &with_parts(&corridor, &format!("objects: [{plug}]")),
            5,
            "sealed off",
        );
    }
    for gate in [
        "Console(at: (3, 1), hp: 5)",
        "Door(at: (3, 1), locked: true)",
        "Cargo(at: (3, 1))",
    ] {
        assert_eq!(
            warnings(&with_parts(&corridor, &format!("objects: [{gate}]"))),
            [],
            "{gate}"
        );
    }
}

#[test]
fn parts_of_a_goal_that_cannot_all_be_met() {
    let with = |goal: &str| {
        with_parts(
            &with_goal(goal),
            r#"objects: [Console(at: (2, 2), name: "Helm", hp: 5)]"#,
        )
    };
    let exit = |count| format!("Escape(from: (2, 0), to: (2, 0), count: {count})");
    for (goal, words) in [
        (
            "InOrder([Survive(rounds: 6), Survive(rounds: 5)])".into(),
            "take 11 rounds",
        ),
        (
            r#"InOrder([Destroy("Helm"), All([Use("Helm")])])"#.into(),
            "uses Helm after destroying it",
        ),
        (
            format!("All([{}, {}])", exit(2), exit(1)),
            "need 3 to leave",
        ),
        (
            format!(r#"InOrder([{}, Use("Helm")])"#, exit(2)),
            "everyone has left",
        ),
    ] {
        assert_warns(&with(&goal), 5, words);
    }
    for goal in [
        "InOrder([Survive(rounds: 5), Survive(rounds: 5)])",
        "All([Survive(rounds: 6), Survive(rounds: 6)])",
        r#"InOrder([Use("Helm"), Destroy("Helm")])"#,
    ] {
        assert_eq!(warnings(&with(goal)), [], "{goal}");
    }
}

#[test]
fn a_reserve_that_only_its_own_side_can_call() {
    let level = |when: &str| {
        let rule = format!(
            r#"house_rules: {{"alarm": On(event: ActionEnd, when: {when:?}, then: [Arrive("watch")])}}"#
        );
        with_parts(LEVEL, &rule).replace(
            "at: (5, 1))",
            r#"at: (5, 1)), (name: "Bea", at: (5, 0), reserve: "watch")"#,
        )
    };
    for when in ["actor.side == 'Blue'", "actor.name == 'Bob' and round > 2"] {
        assert_warns(&level(when), 6, "only an act of its own side calls");
    }
    assert_eq!(warnings(&level("actor.side == 'Blue' or round > 5")), []);
}

#[test]
fn a_rule_or_an_effect_that_can_never_act() {
    let with = |rule: &str| {
        with_parts(
            LEVEL,
            &format!(r#"parameters: {{"half": 0.5, "off": 0}}, house_rules: {{"r": {rule}}}"#),
        )
    };
    let on = |fields: &str, effect: &str| with(&format!("On({fields}, then: [{effect}])"));
    let trip = "KnockDown(who: Target)";
    for (level, words) in [
        (on("event: Hit, chance: 0.5", trip), "is a percentage"),
        (
            on(r#"event: Hit, chance: "1 / 3""#, trip),
            "is a percentage",
        ),
        (on(r#"event: Hit, chance: "half""#, trip), "is a percentage"),
        (on("event: Out", "Heal(who: Target, hp: 5)"), "has fallen"),
        (on("event: Hit", "Heal(who: Target, hp: 0.5)"), "under 1"),
        (
            on("event: Hit", r#"Hurt(who: Target, damage: "-5")"#),
            "under 1",
        ),
        (
            on("event: Hit", "Push(who: Target, squares: 2)"),
            "needs microgravity",
        ),
        (
            on("event: Hit", r#"Untag(who: Target, tag: "ghost")"#),
            "nobody is ever given",
        ),
        (on("event: Collision", trip), "`collisions` is off"),
        (on("event: Use", "KnockDown(who: Actor)"), "no console"),
        (
            on(
                "event: Enter(from: (3, 0), to: (3, 2))",
                "KnockDown(who: Actor)",
            ),
            "all wall",
        ),
        (
            with(r#"Change(number: Damage, set: "max(1, value * 0,5)")"#),
            "as in 0.5",
        ),
    ] {
        assert_warns(&level, 1, words);
    }
    for level in [
        on("event: Hit, chance: 1", trip),
        on(
            r#"event: Hit, chance: "off""#,
            r#"Heal(who: Target, hp: "off")"#,
        ),
        on("event: Out, each: Target", "Heal(who: Target, hp: 5)"),
        with(r#"Change(number: Damage, set: "max(1,5) + min(value, 0, 5)")"#),
    ] {
        assert_eq!(warnings(&level), [], "{level}");
    }
    for formula in ["value * 0,5", "abs(value * 0,5)"] {
        let level = with(&format!("Change(number: Damage, set: {formula:?})"));
        Folder::with_level(level)
            .call("check level.ron")
            .fails_with(&["as in 0.5"]);
    }
}
