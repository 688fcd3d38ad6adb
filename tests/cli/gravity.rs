//! Kick, bracing, knockback and drift.

use crate::scene::*;

/// One round kicks 80 kg at 0.095 m/s, and a burst pushes Ada three squares west.
fn deck() -> Scene {
    let rifle = "burst: 10, magazine: 40, bullet_grams: 9.5, muzzle_velocity: 800";
    Scene::duel().with("level", "gravity: 0").with("gun", rifle)
}

fn braced() -> Scene {
    deck().terrain('#', &[(9, 6)])
}

/// Where a burst that misses leaves Ada, and her drift.
#[track_caller]
fn after_a_burst(scene: &Scene) -> (Square, Square) {
    let log = scene.play(&[BURST], &[100]);
    (log.at("Ada"), log.drift("Ada"))
}

const STILL: Square = (0, 0);
const NEXT_ROUND: [i64; 5] = [10, 10, 2, 3, 1];

#[test]
fn worked_example_knockback_and_drift() {
    assert_eq!(after_a_burst(&deck()), ((7, 6), (-3, 0)));
    assert_eq!(
        after_a_burst(&deck().with("Ada", "mass: 55")),
        ((5, 6), (-5, 0))
    );
    let dice = [&[100][..], &NEXT_ROUND, &NEXT_ROUND].concat();
    assert_eq!(deck().play(&[BURST, END, END], &dice).at("Ada"), (4, 6));
    assert_eq!(
        deck()
            .play(&[BURST, END, END, END, END, END], &dice)
            .at("Ada"),
        (1, 6)
    );
}

#[test]
fn the_penalty_follows_gravity_and_doubles_after_rounding() {
    for (g, penalty) in [("0", 9), ("0.5", 4), ("1", 0), ("2", 0)] {
        let scene = deck().with("level", &format!("gravity: {g}"));
        assert_eq!(scene.needed(&[FIRE]), 50 - penalty, "{g} g");
        assert_eq!(scene.needed(&[BURST]), 50 - 2 * penalty, "{g} g");
        assert_eq!(scene.needed(&[SUPPRESS]), 30 - 2 * penalty, "{g} g");
    }
    assert_eq!(
        deck().with("Ada", "mass: 25").needed(&[BURST]),
        50 - 40,
        "60 is capped"
    );
}

#[test]
fn the_penalty_has_no_floating_point_error() {
    // 100 × 0.1 × (1 − 0.9) is just under 1 in binary.
    assert_eq!(
        deck()
            .with("gun", "bullet_grams: 10")
            .with("level", "gravity: 0.9")
            .needed(&[FIRE]),
        49
    );
}

#[test]
fn the_last_zone_on_the_shooters_square_wins() {
    let moon = r#"(name: "Moon", from: (0, 0), to: (10, 6), g: 0.5)"#;
    let home = r#"(name: "Home", from: (10, 6), to: (12, 8), g: 1)"#;
    assert_eq!(
        deck()
            .with("level", &format!("gravity_zones: [{moon}, {home}]"))
            .needed(&[FIRE]),
        50
    );
    assert_eq!(
        deck()
            .with("level", &format!("gravity_zones: [{home}, {moon}]"))
            .needed(&[FIRE]),
        46
    );
}

#[test]
fn a_wall_or_crate_directly_behind_braces() {
    assert_eq!(braced().needed(&[BURST]), 50);
    assert_eq!(deck().terrain('+', &[(9, 6)]).needed(&[BURST]), 50);
    assert_eq!(
        deck()
            .place("Ada", (0, 6))
            .place("Bo", (6, 6))
            .needed(&[BURST]),
        50,
        "the map's edge"
    );
    assert_eq!(deck().terrain('#', &[(9, 5), (10, 7)]).needed(&[BURST]), 32);
}

#[test]
fn bracing_only_halves_the_penalty_of_the_light_and_of_heavy_rounds() {
    assert_eq!(braced().with("Ada", "mass: 55").needed(&[BURST]), 50);
    assert_eq!(
        braced().with("Ada", "mass: 54").needed(&[BURST]),
        50 - 14 / 2
    );
    assert_eq!(
        braced().with("gun", "bullet_grams: 15").needed(&[FIRE]),
        50,
        "12 N·s is ordinary"
    );
    assert_eq!(
        braced().with("gun", "bullet_grams: 16").needed(&[FIRE]),
        50 - 16 / 2
    );
    let shells = braced().with("shotgun", "bullet_grams: 20, muzzle_velocity: 400");
    assert_eq!(
        shells.needed(&[r#"Fire(target: "Bo", weapon: "shotgun", burst: true)"#]),
        65 - 10 / 2
    );
}

#[test]
fn boots_brace_one_shot_for_each_use() {
    let booted = r#"Fire(target: "Bo", weapon: "gun", burst: true, boots: true)"#;
    let scene = deck().with("Ada", "boots: 1");
    let log = scene.play(&[booted], &[100]);
    assert_eq!(
        (log.numbers("attack", "needed"), log.at("Ada")),
        (vec![50], (10, 6))
    );
    scene.refuses(&[booted, booted], &[100], "boots");
}

#[test]
fn micrograv_massless_and_mounted_guns_have_no_kick() {
    let custom = r#"Fire(target: "Bo", weapon: "custom", burst: true)"#;
    for (part, fields, order) in [
        ("gun", "micrograv: true", BURST),
        ("gun", "bullet_grams: 0", BURST),
        ("gun", "mounted: true", BURST),
        ("custom", "micrograv: true", custom),
        ("custom", "mounted: true", custom),
    ] {
        let log = deck()
            .with(part, fields)
            .with("rules", "knockback: Flat")
            .play(&[order], &[100]);
        assert_eq!(
            (log.numbers("attack", "needed"), log.at("Ada")),
            (vec![50], (10, 6)),
            "{part} {fields}"
        );
    }
}

#[test]
fn a_mounted_gun_kicks_after_a_move_or_adrift() {
    let log = deck()
        .with("gun", "mounted: true")
        .play(&["Move(to: (9, 6))", BURST], &[100]);
    assert_eq!(
        (log.numbers("attack", "needed"), log.at("Ada")),
        (vec![32], (6, 6))
    );
    let mounted = r#"Fire(target: "Bo", weapon: "custom")"#;
    assert_eq!(
        deck()
            .with("custom", "mounted: true")
            .needed(&[BURST, mounted]),
        50 - 20 - 9
    );
}

#[test]
fn flat_knockback_and_unstated_ballistics_push_three() {
    assert_eq!(
        after_a_burst(
            &deck()
                .with("Ada", "mass: 55")
                .with("rules", "knockback: Flat")
        )
        .0,
        (7, 6)
    );
    let unstated = Scene::duel()
        .with("level", "gravity: 0")
        .with("gun", "burst: 2");
    assert_eq!(unstated.needed(&[BURST]), 50);
    assert_eq!(after_a_burst(&unstated).0, (7, 6));
}

#[test]
fn knockback_needs_microgravity_and_counts_the_rounds_fired() {
    assert_eq!(
        after_a_burst(&deck().with("level", "gravity: 0.1")).0,
        (7, 6)
    );
    assert_eq!(
        after_a_burst(&deck().with("level", "gravity: 0.11")).0,
        (10, 6)
    );
    assert_eq!(after_a_burst(&deck().with("gun", "magazine: 6")).0, (8, 6));
    assert_eq!(deck().play(&[SUPPRESS], &[100, 1]).at("Ada"), (7, 6));
    assert_eq!(
        deck()
            .with("Ada", "mass: 10")
            .play(&[FIRE], &[100])
            .at("Ada"),
        (10, 6),
        "a single shot"
    );
}

#[test]
fn a_drifter_is_worse_at_shooting_and_harder_to_hit_and_cannot_brace() {
    let scene = deck().rolling("Bo", 15).terrain('#', &[(6, 6)]);
    let log = scene.play(&[BURST, FIRE_BACK, FIRE], &[100; 3]);
    assert_eq!(
        log.numbers("attack", "needed"),
        [50 - 18, 50 - 9 - 10, 50 - 9 - 20]
    );
}

#[test]
fn a_burst_the_other_way_cancels_a_drift() {
    let back = r#"Fire(target: "Cy", weapon: "gun", burst: true)"#;
    let log = deck()
        .join("Blue", "Cy", (1, 6))
        .play(&[BURST, back], &[100, 100]);
    assert_eq!((log.at("Ada"), log.drift("Ada")), ((10, 6), STILL));
}

#[test]
fn pushes_add_up_to_a_vector_travelled_along_a_line() {
    let south = r#"Fire(target: "Cy", weapon: "gun", burst: true)"#;
    let log = deck()
        .join("Blue", "Cy", (7, 12))
        .play(&[BURST, south, END, END], &[100, 100]);
    assert_eq!((log.at("Ada"), log.drift("Ada")), ((4, 0), (-3, -3)));
}

#[test]
fn a_wall_crate_or_combatant_stops_a_push_short() {
    let log = deck().join("Red", "Cy", (8, 6)).play(&[BURST], &[100]);
    assert_eq!(
        (log.at("Ada"), log.drift("Ada"), log.at("Cy")),
        ((9, 6), STILL, (8, 6))
    );
    for obstacle in ['#', '+'] {
        assert_eq!(
            after_a_burst(&deck().terrain(obstacle, &[(8, 6)])),
            ((9, 6), STILL)
        );
    }
}

#[test]
fn a_push_counts_a_diagonal_as_one_and_does_not_cut_a_corner() {
    let scene = deck().place("Bo", (14, 10));
    assert_eq!(after_a_burst(&scene), ((7, 3), (-3, -3)));
    for wall in [(8, 5), (9, 4)] {
        assert_eq!(after_a_burst(&scene.terrain('#', &[wall])), ((9, 5), STILL));
    }
}

#[test]
fn a_drift_ends_on_the_first_square_with_gravity() {
    let scene = deck().with(
        "level",
        r#"gravity_zones: [(name: "Ring", from: (0, 0), to: (8, 12), g: 0.2)]"#,
    );
    assert_eq!(after_a_burst(&scene), ((8, 6), STILL));
}

#[test]
fn void_puts_out_whoever_is_pushed_or_drifts_into_it() {
    assert_eq!(
        deck().terrain('~', &[(8, 6)]).play(&[BURST], &[100]).state["winner"],
        "Blue"
    );
    let log = deck()
        .terrain('~', &[(5, 6)])
        .play(&[BURST, END, END], &[100]);
    assert_eq!(
        (log.at("Ada"), log.names("out", "cause")),
        ((5, 6), vec!["void"])
    );
    assert_eq!(log.state["winner"], "Blue");
}

#[test]
fn a_drifter_cannot_walk_and_digging_in_is_its_move() {
    deck().refuses(&[BURST, "Move(to: (8, 6))"], &[100], "drifting");
    deck().refuses(
        &[BURST, "DigIn", "Move(to: (8, 6))"],
        &[100],
        "move has been made",
    );
    let log = deck().play(&[BURST, "DigIn", FIRE], &[100, 100]);
    assert_eq!(log.last("attack")["needed"], 50 - 20 - 9);
    assert_eq!(log.drift("Ada"), STILL);
}

#[test]
fn boots_stop_a_drift_at_no_cost_in_time() {
    let log = deck()
        .with("Ada", "boots: 1")
        .play(&[BURST, "Boots", "Move(to: (8, 6))", FIRE], &[100, 100]);
    assert_eq!(log.last("attack")["needed"], 50 - 9);
    assert_eq!(log.of("Ada")["boots"], 0);
    deck().refuses(&[BURST, "Boots"], &[100], "boots");
}

#[test]
fn a_drifter_who_falls_drifts_no_more() {
    let scene = deck()
        .join("Red", "Cy", (30, 2))
        .with("Ada", "hp: 5")
        .rolling("Bo", 15);
    let log = scene.play(&[BURST, FIRE_BACK, END, END], &[100, 10]);
    assert_eq!(log.state["round"], 2);
    assert_eq!(log.at("Ada"), (7, 6));
}

/// Bo is two squares east of Ada's blast, which throws him three and leaves him drifting to the void beyond.
fn blown_towards_the_void() -> Scene {
    let scene = Scene::duel()
        .with("level", "gravity: 0")
        .with("grenade", "fragments: 0, push: 5");
    scene
        .terrain('~', &[(21, 6)])
        .with("Ada", "action_cost: 20")
}

const THROW_SHORT: &str = r#"Throw(grenade: "grenade", at: (14, 6))"#;

#[test]
fn a_later_drift_into_the_void_is_credited_to_whoever_began_it_across_a_save_too() {
    let scene = blown_towards_the_void();
    let log = scene.play(&[THROW_SHORT, END], &[1]);
    assert_eq!(log.names("push", "cause"), ["blast", "drift"]);
    assert_eq!(
        (log.names("out", "by"), log.names("out", "weapon")),
        (vec!["Ada"], vec!["grenade"])
    );

    let folder = scene.folder();
    folder.write_orders(&[THROW_SHORT]);
    folder
        .call("run level.ron --orders orders.ron --dice 10,10,2,3,1,1 --save battle.save")
        .text();
    folder.write_orders(&[END]);
    assert_eq!(
        folder
            .call("run battle.save --orders orders.ron --json")
            .log()
            .names("out", "by"),
        ["Ada"]
    );
}

#[test]
fn a_drift_that_its_victim_was_the_last_to_add_to_is_credited_to_nobody() {
    let scene = blown_towards_the_void()
        .terrain('.', &[(21, 6)])
        .terrain('~', &[(25, 6)])
        .with("gun", "burst: 3");
    let log = scene.play(
        &[
            THROW_SHORT,
            r#"Fire(target: "Ada", weapon: "gun", burst: true)"#,
        ],
        &[1, 100],
    );
    assert_eq!(log.names("push", "cause"), ["blast", "recoil", "drift"]);
    assert!(log.last("out")["by"].is_null());
}
