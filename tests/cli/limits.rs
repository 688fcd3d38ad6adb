//! Each limit admits its own value and names itself one past it.

use crate::program::{Folder, Reply};
use crate::scene::Scene;

const MIB: usize = 1 << 20;

/// Combatants are dealt to the sides in turn, and fill the map row by row.
fn crowd(width: usize, height: usize, sides: usize, combatants: usize) -> Reply {
    let rows = format!("{:?},", ".".repeat(width)).repeat(height);
    let member = |n| format!("(name: \"C{n}\", at: ({}, {})),", n % width, n / width);
    let side = |side| {
        let members: String = (side..combatants).step_by(sides).map(member).collect();
        format!("(name: \"S{side}\", combatants: [{members}]),")
    };
    let sides: String = (0..sides).map(side).collect();
    let level = format!("Level(version: 1, name: \"Crowd\", map: [{rows}], sides: [{sides}])");
    Folder::with_level(level).call("check level.ron")
}

#[test]
fn the_map_the_sides_and_the_combatants() {
    assert!(crowd(256, 256, 8, 512).text().contains("256 × 256"));
    crowd(257, 2, 2, 2).fails_with(&["limit", "256"]);
    crowd(2, 257, 2, 2).fails_with(&["limit", "256"]);
    crowd(30, 30, 9, 9).fails_with(&["limit", "8"]);
    crowd(30, 30, 2, 513).fails_with(&["limit", "512"]);
}

#[test]
fn dice_bursts_and_rounds() {
    for (part, most, too_many, limit) in [
        ("gun", r#"damage: "20d6""#, r#"damage: "21d6""#, "20"),
        ("gun", r#"damage: "1d100""#, r#"damage: "1d101""#, "100"),
        ("gun", "burst: 50", "burst: 51", "50"),
        ("level", "round_limit: 1000", "round_limit: 1001", "1000"),
        (
            "Red",
            "goals: [Survive(rounds: 1000)]",
            "goals: [Survive(rounds: 1001)]",
            "1000",
        ),
    ] {
        Scene::duel().with(part, most).check().text();
        let reply = Scene::duel().with(part, too_many).check();
        reply.fails_with(&[]);
        let cause = reply.err.lines().next().unwrap().replace(',', "");
        assert!(
            cause
                .split(|c: char| !c.is_ascii_digit())
                .any(|number| number == limit),
            "{cause}"
        );
    }
}

#[test]
fn a_level_of_one_mib() {
    let padded = |size: usize| {
        let text = Scene::duel().text();
        Folder::with_level(text.clone() + &"\n".repeat(size - text.len())).call("check level.ron")
    };
    padded(MIB).text();
    padded(MIB + 1).fails_with(&["1 MiB"]);
}

#[test]
fn a_save_of_64_mib() {
    let folder = Folder::new();
    folder.write_orders(&[]);
    folder
        .call("run reference --orders orders.ron --save big.save")
        .text();
    let mut save = folder.read("big.save");
    for (size, fits) in [(2 * MIB, true), (64 * MIB + 1, false)] {
        save.resize(size, b'\n');
        folder.write("big.save", &save);
        let reply = folder.call("run big.save --orders orders.ron");
        if fits {
            reply.text();
        } else {
            reply.fails_with(&["64 MiB"])
        }
    }
}

#[test]
fn every_other_number_is_bounded() {
    let fields = [
        (
            "Ada",
            "strength agility luck size mass speed hp cool experience combat_sense xyber drugs",
        ),
        ("Ada", "pain_editor boots action_cost spares"),
        (
            "gun",
            "accuracy range magazine bonus pen ad recoil bullet_grams muzzle_velocity round_cost cost",
        ),
        ("shotgun", "flechettes"),
        ("custom", "bands"),
        ("plate", "pv integrity ac resistance"),
        ("grenade", "radius fragments falloff pen ad stun push"),
        ("level", "gravity"),
        ("rules", "cover square_metres hipshot_range degree_width"),
    ];
    let scene = Scene::duel().with("gun", "bullet_grams: 9, muzzle_velocity: 900");
    for (part, names) in fields {
        for huge in ["2147483647", "-2147483648", "1e300"] {
            let bad = names.split(' ').fold(scene.clone(), |bad, name| {
                bad.with(part, &format!("{name}: {huge}"))
            });
            let reply = bad.check();
            for name in names.split(' ') {
                reply.fails_with(&[&format!("`{name}`")]);
            }
        }
    }
}

#[test]
fn deep_nesting_is_an_error_and_not_a_crash() {
    let folder = Folder::with_level(format!("Level(version: 1, map: {}", "[".repeat(100_000)));
    folder.call("check level.ron").fails_with(&["level.ron"]);
    folder.write("orders.ron", "[".repeat(100_000));
    folder
        .call("run reference --orders orders.ron")
        .fails_with(&["orders.ron"]);
}
