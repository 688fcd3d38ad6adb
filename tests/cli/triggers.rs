//! What sets an `On` rule off, and how rules set each other off.

use serde_json::json;

use crate::program::Log;
use crate::scene::*;

const HIT: i64 = 50;
const MISS: i64 = 100;
const COUNT: &str = r#"Set(parameter: "count", to: "count + 1")"#;
const STRIP: &str = "Enter(from: (12, 0), to: (13, 12))";

fn counting() -> Scene {
    Scene::duel()
        .in_turn()
        .with("level", r#"parameters: {"count": 0}"#)
}

/// With one rule, which counts its own firings.
fn on(scene: &Scene, fields: &str) -> Scene {
    scene
        .with("level", r#"parameters: {"count": 0}"#)
        .ruled(&[&format!("On(event: {fields}, then: [{COUNT}])")])
}

fn count(log: &Log) -> i64 {
    log.state["parameters"]["count"].as_i64().unwrap()
}

#[track_caller]
fn firings(scene: &Scene, fields: &str, orders: &[&str], dice: &[i64]) -> i64 {
    count(&on(scene, fields).play(orders, dice))
}

fn kinds(log: &Log) -> Vec<&str> {
    (log.events
        .iter()
        .map(|line| line["event"].as_str().unwrap()))
    .collect()
}

#[test]
fn each_moment_of_the_battle_fires_its_rules_in_turn() {
    let moments = [
        "ActionEnd",
        "ActionStart",
        "RoundEnd",
        "RoundStart",
        "BattleStart",
    ];
    let rules = moments.map(|event| format!("On(event: {event}, then: [Say({event:?})])"));
    let log = counting()
        .ruled(&rules.each_ref().map(String::as_str))
        .play(&[END; 2], &[]);
    assert_eq!(
        log.names("say", "text").join(" "),
        "BattleStart RoundStart ActionStart ActionEnd ActionStart ActionEnd RoundEnd RoundStart ActionStart"
    );
}

#[test]
fn when_once_and_enabled_each_hold_a_rule_back() {
    // Two whole rounds, and the start of a third.
    for (fields, expected) in [
        ("RoundStart", 3),
        (r#"RoundStart, when: "round == 3""#, 1),
        (r#"RoundEnd, when: "round == 3""#, 0),
        (r#"ActionStart, when: "actor.name == 'Bo'""#, 2),
        ("ActionEnd, once: true", 1),
        (r#"RoundStart, once: true, when: "round > 1""#, 1),
        ("RoundStart, enabled: false", 0),
    ] {
        assert_eq!(
            firings(&counting(), fields, &[END; 4], &[]),
            expected,
            "{fields}"
        );
    }
}

#[test]
fn chance_rolls_a_d100_and_a_failure_does_not_spend_once() {
    let scene = Scene::duel();
    assert_eq!(firings(&scene, "ActionEnd, chance: 25", &[END], &[25]), 1);
    assert_eq!(firings(&scene, "ActionEnd, chance: 25", &[END], &[26]), 0);
    assert_eq!(firings(&scene, "ActionEnd, chance: 100", &[END], &[100]), 1);
    let once = "ActionEnd, chance: 25, once: true";
    assert_eq!(firings(&scene, once, &[END; 2], &[26, 1]), 1);
    // A rule whose `when` fails leaves the die for the shot.
    let idle = on(&scene, r#"ActionEnd, chance: 25, when: "round > 1""#);
    assert_eq!(idle.play(&[END, FIRE], &[77]).last("attack")["roll"], 77);
}

#[test]
fn each_tries_a_rule_for_everyone_standing() {
    let scene = Scene::duel()
        .join("Blue", "Cy", (20, 6))
        .join("Blue", "Di", (30, 6));
    let blue = r#"RoundStart, each: Actor, when: "actor.side == 'Blue'""#;
    assert_eq!(
        on(&scene, blue).play(&[], &[]).names("house_rule", "who"),
        ["Bo", "Cy", "Di"]
    );
    assert_eq!(
        firings(&scene, "RoundStart, each: Actor, once: true", &[], &[]),
        1
    );
    let mourners = on(
        &scene.with("Bo", "hp: 5"),
        r#"Out, each: Actor, when: "distance <= 6""#,
    );
    assert_eq!(
        mourners.play(&[FIRE], &[HIT]).names("house_rule", "who"),
        ["Ada", "Cy"]
    );
}

#[test]
fn hit_fires_once_for_each_attack_and_victim_after_its_damage() {
    let scene = counting().with("gun", "burst: 4, recoil: 0");
    let burst =
        r#"Hit, when: "hits == 4 and degrees == 3 and target.hp == 10 and mode == 'burst'""#;
    assert_eq!(firings(&scene, burst, &[BURST], &[30]), 1);
    assert_eq!(firings(&scene, "Hit", &[BURST], &[MISS]), 0);
    let crowd = on(&scene.join("Blue", "Cy", (17, 6)), "Hit");
    for (order, dice) in [(THROW, &[HIT][..]), (SUPPRESS, &[10, 1, 10, 1])] {
        assert_eq!(
            crowd.play(&[order], dice).names("house_rule", "target"),
            ["Bo", "Cy"]
        );
    }
}

#[test]
fn a_hit_that_armour_stops_or_that_fells_is_still_a_hit() {
    assert_eq!(
        firings(&counting().armoured("Bo", "pv: 9"), "Hit", &[FIRE], &[HIT]),
        1
    );
    assert_eq!(
        firings(&counting().with("Bo", "hp: 5"), "Hit", &[FIRE], &[HIT]),
        1
    );
}

#[test]
fn miss_fires_for_every_kind_of_attack_that_fails() {
    let scene = counting().with("gun", "burst: 4");
    let shell = r#"Fire(target: "Bo", weapon: "shotgun")"#;
    let charge = ["Move(to: (15, 6))", r#"Overbear(target: "Bo")"#];
    for (orders, dice) in [
        (&[FIRE][..], &[MISS][..]),
        (&[BURST], &[MISS]),
        (&[SUPPRESS], &[MISS]),
        (&[THROW], &[MISS]),
        (&[shell], &[1, 1]),
        (&charge, &[MISS]),
    ] {
        assert_eq!(firings(&scene, "Miss", orders, dice), 1, "{orders:?}");
    }
    assert_eq!(firings(&scene.apart(1), "Miss", &[PUNCH], &[MISS]), 1);
    assert_eq!(firings(&scene, "Miss", &[FIRE], &[HIT]), 0);
}

#[test]
fn an_attack_on_an_object_fires_only_the_rules_that_read_object() {
    let scene = counting().furnished("Cargo(at: (10, 0))");
    let shot = [r#"Fire(target: "Cargo 1", weapon: "gun")"#];
    assert_eq!(firings(&scene, "Hit", &shot, &[HIT]), 0);
    assert_eq!(firings(&scene, "Miss", &shot, &[MISS]), 0);
    assert_eq!(
        firings(&scene, r#"Hit, when: "object.hp == 15""#, &shot, &[HIT]),
        1
    );
    assert_eq!(
        firings(&scene, r#"Miss, when: "object.hp == 20""#, &shot, &[MISS]),
        1
    );
}

#[test]
fn out_has_who_is_credited_and_who_fell() {
    let out = r#"Out, when: "actor.name == 'Ada' and target.name == 'Bo' and weapon.id == 'gun'""#;
    assert_eq!(
        firings(&counting().with("Bo", "hp: 5"), out, &[FIRE], &[HIT]),
        1
    );
    assert_eq!(firings(&counting(), out, &[FIRE], &[HIT]), 0);
    let brink = Scene::weightless("impact_push: true").terrain('~', &[(18, 6)]);
    assert_eq!(firings(&brink, out, &[BURST], &[HIT]), 1);
}

#[test]
fn collision_has_the_mover_and_whoever_it_strikes() {
    let scene = Scene::weightless("impact_push: true, collisions: true");
    let wall = scene.terrain('#', &[(18, 6)]);
    assert_eq!(
        firings(
            &wall,
            r#"Collision, when: "actor.name == 'Bo'""#,
            &[BURST],
            &[HIT]
        ),
        1
    );
    let both = r#"Collision, when: "actor.name == 'Bo' and target.name == 'Cy'""#;
    assert_eq!(
        firings(&scene.join("Blue", "Cy", (18, 6)), both, &[BURST], &[HIT]),
        1
    );
    assert_eq!(firings(&scene, "Collision", &[BURST], &[HIT]), 0);
}

#[test]
fn use_and_destroyed_have_their_object() {
    let objects =
        r#"Console(name: "Helm", at: (10, 7)), Door(at: (9, 6)), Cargo(at: (10, 0), hp: 5)"#;
    let scene = counting().furnished(objects);
    let both = [r#"Use(object: "Door 1")"#, r#"Use(object: "Helm")"#];
    assert_eq!(firings(&scene, "Use", &both, &[]), 2);
    assert_eq!(
        firings(&scene, r#"Use, when: "object.name == 'Helm'""#, &both, &[]),
        1
    );
    let shot = [r#"Fire(target: "Cargo 1", weapon: "gun")"#];
    let wrecked = r#"Destroyed, when: "object.name == 'Cargo 1' and actor.name == 'Ada'""#;
    assert_eq!(firings(&scene, wrecked, &shot, &[HIT]), 1);
    assert_eq!(firings(&scene, "Out", &shot, &[HIT]), 0);
}

#[test]
fn enter_fires_for_coming_in_or_passing_through_but_not_for_moving_within() {
    let entries =
        |scene: Scene, to: &str| firings(&scene, STRIP, &[&format!("Move(to: {to})")], &[]);
    assert_eq!(entries(counting(), "(11, 6)"), 0);
    assert_eq!(entries(counting(), "(13, 6)"), 1);
    assert_eq!(entries(counting(), "(15, 6)"), 1);
    assert_eq!(entries(counting().place("Ada", (12, 6)), "(13, 6)"), 0);
}

#[test]
fn enter_fires_for_a_push_a_drift_a_dive_and_an_arrival() {
    // The burst throws her 3 squares west, and she drifts 3 more as the next round opens.
    let recoil = Scene::weightless("").in_turn();
    assert_eq!(
        firings(&recoil.place("Ada", (15, 6)), STRIP, &[BURST], &[MISS]),
        1
    );
    let farther = recoil.place("Ada", (18, 6)).place("Bo", (24, 6));
    assert_eq!(firings(&farther, STRIP, &[BURST], &[MISS]), 0);
    assert_eq!(firings(&farther, STRIP, &[BURST, END], &[MISS]), 1);
    let diver = counting().apart(4).with("Bo", "reaction: Ask");
    assert_eq!(
        firings(&diver, STRIP, &[FIRE, "Dive(to: (13, 5))"], &[MISS]),
        1
    );
    let late = counting()
        .join("Blue", "Cy", (12, 0))
        .with("Cy", r#"reserve: "relief""#);
    let rules = [
        r#"On(event: ActionEnd, then: [Arrive("relief")])"#,
        &format!("On(event: {STRIP}, then: [{COUNT}])"),
    ];
    assert_eq!(count(&late.ruled(&rules).play(&[END], &[])), 1);
}

#[test]
fn nobody_enters_an_area_beyond_the_exit_that_it_left_by() {
    let scene = counting()
        .with(
            "Red",
            "goals: [Escape(from: (11, 0), to: (11, 12), count: 1)]",
        )
        .ruled(&[&format!(
            "On(event: {STRIP}, then: [Hurt(who: Actor, damage: 99)])"
        )]);
    assert_eq!(
        scene.play(&["Move(to: (13, 6))"], &[]).state["winner"],
        "Red"
    );
}

#[test]
fn a_rule_sees_what_earlier_rules_did_and_what_they_set_off_waits() {
    let scene = counting().join("Blue", "Cy", (30, 6)).ruled(&[
        r#"On(event: Out, then: [Say("set off")])"#,
        r#"On(event: Hit, then: [Hurt(who: Target, damage: 99), Say("first")])"#,
        r#"On(event: Hit, when: "target.hp == 0", then: [Say("second")])"#,
    ]);
    assert_eq!(
        scene.play(&[FIRE], &[HIT]).names("say", "text"),
        ["first", "second", "set off"]
    );
}

#[test]
fn a_runaway_stops_after_1000_effects_and_the_next_order_starts_afresh() {
    // Each of the two pushes sends her into the other's square.
    let bounce = |x: i64, way: i64| {
        let push = format!("Push(who: Actor, squares: 1, direction: ({way}, 0))");
        format!("On(event: Enter(from: ({x}, 6), to: ({x}, 6)), then: [{COUNT}, {push}])")
    };
    let after = r#"On(event: ActionEnd, then: [Say("next")])"#;
    let scene =
        (counting().with("level", "gravity: 0")).ruled(&[&bounce(11, 1), &bounce(12, -1), after]);
    let log = scene.play(&["Move(to: (11, 6))", END], &[]);
    assert_eq!(count(&log), 500);
    assert_eq!(log.names("runaway", "rule"), ["rule_1"]);
    assert_eq!(log.names("say", "text"), ["next"]);
}

#[test]
fn rules_with_no_loop_are_not_cut_off_however_many_effects_or_combatants_there_are() {
    let rule = format!("On(event: ActionEnd, then: [{}])", [COUNT; 25].join(", "));
    let log = counting().ruled(&[rule.as_str(); 41]).play(&[END], &[]);
    assert_eq!((count(&log), log.has("runaway")), (1025, false));

    let side = |side: usize| {
        let member = |place: usize| {
            format!(
                r#"(name: "C{side}-{place}", at: ({}, {}))"#,
                place % 32,
                2 * side + place / 32
            )
        };
        let members: Vec<_> = (0..64).map(member).collect();
        format!(r#"(name: "S{side}", combatants: [{}])"#, members.join(", "))
    };
    let folder = crate::program::Folder::with_level(format!(
        r#"Level(version: 1, name: "Throng", map: {:?}, sides: [{}], house_rules: {{
            "muster": On(event: RoundStart, each: Actor, then: [Tag(who: Actor, tag: "a"), Tag(who: Actor, tag: "b")])}})"#,
        vec![".".repeat(32); 16],
        (0..8).map(side).collect::<Vec<_>>().join(", ")
    ));
    folder.write_orders(&[]);
    let log = folder
        .call("run level.ron --orders orders.ron --json")
        .log();
    assert_eq!((log.all("tag").len(), log.has("runaway")), (1024, false));
}

#[test]
fn an_actor_put_out_by_a_rule_loses_the_rest_of_its_action() {
    let scene = Scene::duel().join("Red", "Cy", (2, 2)).rolling("Cy", 9);
    let trap = |event: &str| {
        let when = "actor.name == 'Ada'";
        scene.ruled(&[&format!(
            "On(event: {event}, when: {when:?}, then: [Hurt(who: Actor, damage: 99)])"
        )])
    };
    for (event, orders) in [
        ("ActionStart", &[][..]),
        (STRIP, &["Move(to: (12, 6))"]),
        ("Miss", &[FIRE]),
    ] {
        let log = trap(event).play(orders, &[MISS]);
        assert_eq!(log.names("out", "who"), ["Ada"], "{event}");
        assert_eq!(log.state["active"], "Cy", "{event}");
    }
    let split = r#"Strike(target: "Bo", weapon: "unarmed", split: 1)"#;
    let boxer = trap("Miss")
        .apart(1)
        .with("Ada", r#"skills: {"martial_arts": 2}"#);
    assert_eq!(boxer.play(&[split], &[MISS]).all("attack").len(), 1);
}

#[test]
fn a_rule_can_end_the_battle_in_the_middle_of_an_action() {
    for (effect, winner) in [
        (r#"Win("Blue")"#, "Blue"),
        ("Hurt(who: Actor, damage: 99)", "Blue"),
        (r#"Hurt(who: Named("Bo"), damage: 99)"#, "Red"),
    ] {
        let scene = counting().ruled(&[&format!("On(event: {STRIP}, then: [{effect}])")]);
        let log = scene.play(&["Move(to: (12, 6))"], &[]);
        assert_eq!(log.state["winner"], winner, "{effect}");
        assert_eq!(kinds(&log).last(), Some(&"over"), "{effect}");
        scene.refuses(&["Move(to: (12, 6))", FIRE], &[], "over");
    }
}

#[test]
fn a_rule_can_win_at_any_moment_and_nobody_acts_after_it() {
    for (event, actions) in [
        ("BattleStart", 0),
        ("RoundStart", 0),
        ("ActionStart", 0),
        ("ActionEnd", 1),
        ("RoundEnd", 2),
    ] {
        let scene = counting().ruled(&[&format!(r#"On(event: {event}, then: [Win("Blue")])"#)]);
        let log = scene.play(&[END; 2][..actions], &[]);
        assert_eq!(log.state["winner"], "Blue", "{event}");
        assert_eq!(log.all("over").len(), 1, "{event}");
    }
}

#[test]
fn a_save_at_any_decision_holds_tags_parameters_reserves_the_ship_and_spent_rules() {
    let scene = counting()
        .join("Blue", "Cy", (20, 2))
        .in_turn()
        .with("Cy", r#"reserve: "relief""#)
        .with("Bo", "reaction: Ask")
        .with("level", r#"gravity_zones: [(name: "Deck", from: (0, 0), to: (30, 12), g: 1)]"#)
        .ruled(&[
            &format!(r#"On(event: ActionEnd, once: true, then: [{COUNT}, Terrain(from: (9, 6), to: (9, 6), terrain: "+")])"#),
            r#"On(event: Hit, then: [Tag(who: Target, tag: "burning", rounds: 2), Gravity(zone: "Deck", g: 0)])"#,
            r#"On(event: ActionStart, when: "actor.has('burning')", chance: 100, then: [Hurt(who: Actor, damage: "1d6")])"#,
            r#"On(event: RoundStart, when: "round == 2", then: [Arrive("relief")])"#,
            r#"Change(number: Needed, add: "100 + count")"#,
        ]);
    let orders = [FIRE, "Decline", END, FIRE, "Decline", END, END, END];
    let folder = scene.folder();
    let run = |from: &str, orders: &[&str]| {
        folder.write_orders(orders);
        folder
            .call(&format!(
                "run {from} --orders orders.ron --save battle.save --json"
            ))
            .log()
    };
    let whole = run("level.ron", &orders);
    assert_eq!(
        (count(&whole), &whole.of("Bo")["tags"]),
        (1, &json!(["burning"]))
    );
    assert!(whole.has("arrive") && whole.has("gravity"));
    for stop in 0..orders.len() {
        run("level.ron", &orders[..stop]);
        let resumed = run("battle.save", &orders[stop..]);
        assert_eq!(resumed.events, whole.events, "{stop}");
        assert_eq!(resumed.state, whole.state, "{stop}");
    }
}
