//! Arguments, `--set`, order files, scripted dice and exit statuses.

use crate::program::Folder;
use crate::scene::*;

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [
        "fly",
        "run",
        "check",
        "run reference --seed soon",
        "run reference --dice 1,x",
        "run reference --set rules.cover",
        "sim reference",
        "sim reference --games 0",
        "sim reference --games 1 --threads 0",
        "sim reference --games 1 --json --csv",
        "compare reference --games 1",
        "sweep reference --games 1 --vary rules.cover=5",
        "odds reference --attacker Ada --target Eli",
    ] {
        let reply = Folder::new().call(arguments);
        assert_eq!(
            (reply.status, reply.out.as_str()),
            (Some(2), ""),
            "{arguments}: {}",
            reply.err
        );
    }
}

#[test]
fn a_wrong_name_is_status_1_with_a_suggestion() {
    let folder = Folder::new();
    folder.call("run referense").fails_with(&["`reference`"]);
    folder
        .call("sim reference --games 1 --ai Bleu=rush")
        .fails_with(&["`Blue`"]);
    folder
        .call("sim reference --games 1 --ai Blue=rsh")
        .fails_with(&["`rush`"]);
    folder
        .call("run reference --orders missing.ron")
        .fails_with(&["missing.ron"]);
}

#[test]
fn set_reaches_rules_catalogue_entries_and_combatants() {
    let scene = Scene::duel()
        .armoured("Bo", "ac: 0")
        .with("Ada", r#"skills: {"rifle": 1}"#);
    for (change, needed) in [
        ("rules.per_skill=7", 57),
        ("rules.range_model=Linear", 60),
        ("weapons.gun.accuracy=20", 24),
        ("armour.plate.ac=9", 45),
        ("combatants.Bo.size=6", 64),
        ("combatants.Bo.at=(11,6)", 94),
        ("combatants.Ada.skills.rifle=3", 62),
        ("combatants.Bo.size=6 --set combatants.Bo.size=5", 59),
    ] {
        assert_eq!(
            scene.odds(&format!("--weapon gun --set {change}"))["needed"],
            needed,
            "{change}"
        );
    }
}

#[test]
fn set_is_the_same_as_editing_the_file() {
    let digest = |scene: Scene, set: &str| {
        scene
            .folder()
            .call(&format!("run level.ron --json {set}"))
            .log()
            .digest()
    };
    let edited = Scene::duel()
        .with("Ada", "mass: 55")
        .with("level", "gravity: 0");
    assert_eq!(
        digest(
            Scene::duel(),
            "--set combatants.Ada.mass=55 --set gravity=0"
        ),
        digest(edited, "")
    );
}

#[test]
fn a_wrong_set_gets_a_suggestion_or_the_bounds() {
    for (change, words) in [
        ("rule.leftover_die=false", "`rules`"),
        ("rules.leftover_dice=false", "`leftover_die`"),
        ("rules.leftover_die=7", "true"),
        ("rules.crippling=Steap", "`Steep`"),
        ("weapons.g3a4.recoil=30", "`g3a3`"),
        ("weapons.g3a3.recoyl=30", "`recoil`"),
        ("weapons.g3a3.burst=51", "50"),
        ("combatants.Adda.mass=55", "`Ada`"),
        ("combatants.Ada.mas=55", "`mass`"),
        ("templates.guner.hp=5", "`gunner`"),
    ] {
        Folder::new()
            .call(&format!("check reference --set {change}"))
            .fails_with(&["--set", words]);
    }
}

#[test]
fn an_illegal_order_gives_its_place_and_the_reason() {
    Scene::duel()
        .run(&["Aim", "StandUp", END], &[])
        .fails_with(&["orders.ron", "order 2", "not lying prone"]);
    Scene::duel().refuses(&[r#"Fire(target: "Boo", weapon: "gun")"#], &[], "`Bo`");
    Scene::duel().refuses(
        &[r#"Fire(target: "Ada", weapon: "gun")"#],
        &[],
        "not an enemy",
    );
    Scene::duel()
        .with("Ada", "weapons: []")
        .refuses(&[FIRE], &[], "does not carry");
    for far in [
        "Move(to: (2147483647, -2147483648))",
        r#"Throw(grenade: "grenade", at: (-2147483648, 6))"#,
    ] {
        Scene::duel().run(&[far], &[]).fails_with(&["orders.ron"]);
    }
}

#[test]
fn a_misspelt_order_gives_its_line_and_a_suggestion() {
    Scene::duel()
        .run(&["Aim", "\nDigin"], &[])
        .fails_with(&["orders.ron:2", "`DigIn`"]);
    let order = r#"Fire(target: "Bo", weapon: "gun", brust: true)"#;
    Scene::duel()
        .run(&[order], &[])
        .fails_with(&["orders.ron:1", "`burst`"]);
}

#[test]
fn an_order_file_may_be_saved_as_windows_saves_it() {
    let folder = Scene::duel().folder();
    let digest = |orders: &[u8]| {
        folder.write("orders.ron", orders);
        folder
            .call("run level.ron --orders orders.ron --json")
            .log()
            .digest()
    };
    let windows: Vec<_> = "\u{feff}[\r\nAim, \r\n]\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(digest(&windows), digest(b"[Aim]"));
}

#[test]
fn a_face_that_the_die_lacks_is_an_error() {
    for dice in [&[11][..], &[1, 1, 1, 1, 3]] {
        Scene::duel()
            .run_from_the_first_die(&[], dice)
            .fails_with(&[&dice.last().unwrap().to_string()]);
    }
    Scene::duel().refuses(&[FIRE], &[101], "101");
}

#[test]
fn a_die_with_one_face_is_not_rolled_and_spare_faces_are_ignored() {
    let log = Scene::duel()
        .with("gun", r#"damage: "3d1""#)
        .play(&[FIRE], &[50, 4, 99, 99]);
    assert_eq!(
        (log.hits_on("Bo"), log.numbers("stun", "lost")),
        (vec![3], vec![4])
    );
}

#[test]
fn a_seed_fixes_the_battle() {
    let log = |seed| {
        Folder::new()
            .call(&format!("run reference --seed {seed}"))
            .text()
    };
    assert_eq!(log(7), log(7));
    assert!(log(7).lines().skip(1).ne(log(8).lines().skip(1)));
}

#[test]
fn the_digest_covers_the_dice_to_come() {
    let folder = Scene::duel().folder();
    folder.write_orders(&[]);
    let run = |seed| {
        folder.call(&format!(
            "run level.ron --orders orders.ron --dice 1,2,3,4,1 --seed {seed} --json"
        ))
    };
    let one = run(1).log();
    let two = run(2).log();
    assert_eq!(one.events, two.events);
    assert_ne!(one.digest(), two.digest());
}

#[test]
fn the_plain_log_shows_the_dice_and_modifiers() {
    let folder = Scene::duel().terrain('+', &[(15, 6)]).folder();
    folder.write_orders(&[FIRE]);
    let log = folder
        .call("run level.ron --orders orders.ron --dice 10,10,1,1,1,73")
        .text();
    for words in ["cover", "25", "73", "Ada must decide next"] {
        assert!(log.contains(words), "no {words:?} in:\n{log}");
    }
}

#[cfg(unix)]
#[test]
fn a_reader_that_stops_early_is_no_error() {
    let reply = Folder::new().shell("driftfire run reference --json | true");
    assert_eq!(reply.err, "");
}
