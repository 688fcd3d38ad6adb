//! What an `On` rule can make happen.

use serde_json::{Value, json};

use crate::program::Log;
use crate::scene::*;

const HIT: i64 = 50;
const MISS: i64 = 100;

fn on(scene: &Scene, event: &str, effects: &str) -> Scene {
    scene.ruled(&[&format!("On(event: {event}, then: [{effects}])")])
}

/// Ada shoots at Bo and misses, so that whatever follows is the rule's doing.
#[track_caller]
fn after_a_miss(scene: &Scene, effects: &str, dice: &[i64]) -> Log {
    on(scene, "Miss", effects).play(&[FIRE], &[&[MISS], dice].concat())
}

fn at_the_start(scene: &Scene, effects: &str) -> Scene {
    on(scene, "BattleStart", effects)
}

#[test]
fn hurt_takes_dice_a_number_or_a_formula_and_ignores_armour() {
    let suited = Scene::duel().armoured("Bo", "pv: 20, resistance: 50");
    for (damage, lost) in [
        (r#""1d6+1""#, 5),
        ("7", 7),
        (r#""distance / 4""#, 1),
        (r#""-3""#, 0),
    ] {
        let log = after_a_miss(
            &suited,
            &format!("Hurt(who: Target, damage: {damage})"),
            &[4],
        );
        assert_eq!(log.of("Bo")["hp"], 30 - lost, "{damage}");
        assert_eq!(log.of("Bo")["integrity"], 100);
    }
}

#[test]
fn hurt_is_a_wound_that_stuns_but_no_hit() {
    let scene = Scene::duel().ruled(&[
        "On(event: Miss, then: [Hurt(who: Target, damage: 8)])",
        r#"On(event: Hit, then: [Say("hit")])"#,
        "Change(number: Damage, add: 5)",
    ]);
    let log = scene.play(&[FIRE], &[MISS, 3, 4]);
    assert_eq!(
        [&log.of("Bo")["hp"], &log.of("Bo")["initiative"]],
        [22, 5 - 7]
    );
    assert!(!log.has("say"));
}

#[test]
fn who_is_the_actor_the_target_or_someone_by_name() {
    let scene = Scene::duel().join("Blue", "Cy", (90, 0));
    for (who, name) in [("Actor", "Ada"), ("Target", "Bo"), (r#"Named("Cy")"#, "Cy")] {
        let log = after_a_miss(&scene, &format!("KnockDown(who: {who})"), &[]);
        assert_eq!(log.names("knockdown", "who"), [name]);
        assert_eq!(log.of(name)["prone"], true);
    }
}

#[test]
fn heal_stops_at_full_health_and_raises_nobody() {
    let healed = |hp: i64, by: &str| {
        let scene = Scene::duel().with("Bo", &format!("hp: {hp}"));
        let log = on(&scene, "Hit", &format!("Heal(who: Target, hp: {by})")).play(&[FIRE], &[HIT]);
        log.of("Bo")["hp"].clone()
    };
    assert_eq!(healed(30, "3"), 28);
    assert_eq!(healed(30, "99"), 30);
    assert_eq!(healed(30, r#""-3""#), 25);
    assert_eq!(healed(5, "3"), 0);
}

#[test]
fn stun_takes_ticks_and_never_gives_them_back() {
    for (ticks, left) in [("3", 2), (r#""-3""#, 5), (r#""99999""#, 5 - 10_000)] {
        let log = after_a_miss(
            &Scene::duel(),
            &format!("Stun(who: Target, ticks: {ticks})"),
            &[],
        );
        assert_eq!(log.of("Bo")["initiative"], left, "{ticks}");
    }
}

#[test]
fn stun_between_rounds_comes_off_the_next_roll() {
    for event in ["BattleStart", "RoundStart"] {
        let scene = on(
            &Scene::duel(),
            event,
            r#"Stun(who: Named("Ada"), ticks: 3)"#,
        );
        assert_eq!(scene.play(&[], &[]).of("Ada")["initiative"], 17, "{event}");
    }
}

#[test]
fn the_log_does_not_put_a_rules_stun_down_to_resisting() {
    let folder = at_the_start(&Scene::duel(), r#"Stun(who: Named("Ada"), ticks: 3)"#).folder();
    folder.write_orders(&[]);
    let text = folder.call("run level.ron --orders orders.ron").text();
    assert!(
        text.contains("less 3") && !text.contains("resisting"),
        "{text}"
    );
}

#[test]
fn push_goes_away_from_the_actor_or_by_direction_and_only_in_microgravity() {
    let weightless = Scene::weightless("");
    let log = after_a_miss(&weightless, "Push(who: Target, squares: 2)", &[]);
    assert_eq!([log.at("Bo"), log.drift("Bo")], [(18, 6), (2, 0)]);
    let log = after_a_miss(
        &weightless,
        "Push(who: Actor, squares: 2, direction: (0, -1))",
        &[],
    );
    assert_eq!(log.at("Ada"), (10, 4));
    let log = after_a_miss(&Scene::duel(), "Push(who: Target, squares: 2)", &[]);
    assert_eq!(log.at("Bo"), (16, 6));
    let brink = weightless.terrain('~', &[(18, 6)]);
    let log = after_a_miss(&brink, "Push(who: Target, squares: 2)", &[]);
    assert_eq!(
        [&log.last("out")["cause"], &log.last("out")["by"]],
        ["void", "Ada"]
    );
}

#[test]
fn the_specifications_incendiary_burns_for_this_round_and_the_next() {
    let scene = Scene::duel().in_turn().with("gun", r#"tags: ["incendiary"]"#).ruled(&[
        r#"On(event: Hit, when: "weapon.has('incendiary')", then: [Tag(who: Target, tag: "burning", rounds: 2)])"#,
        r#"On(event: ActionStart, when: "actor.has('burning')", then: [Hurt(who: Actor, damage: 2)])"#,
    ]);
    assert_eq!(
        scene.play(&[FIRE, END, END], &[HIT]).of("Bo")["tags"],
        json!(["burning"])
    );
    let log = scene.play(&[FIRE, END, END, END, END, END], &[HIT]);
    assert_eq!(log.hits_on("Bo"), [5, 2, 2]);
    assert_eq!(log.of("Bo")["tags"], json!([]));
    let shell = r#"Fire(target: "Bo", weapon: "shotgun")"#;
    assert_eq!(scene.play(&[shell], &[9, 8]).hits_on("Bo"), [5]);
}

#[test]
fn a_tag_with_no_rounds_stays_and_a_second_never_shortens_the_first() {
    let tags = |effects: &str| {
        let scene = on(&Scene::duel().in_turn(), "Miss", effects);
        scene.play(&[FIRE, END, END, END], &[MISS]).of("Bo")["tags"].clone()
    };
    let tag = |rounds: &str| format!(r#"Tag(who: Target, tag: "seen", {rounds}), "#);
    assert_eq!(tags(&tag("")), json!(["seen"]));
    assert_eq!(tags(&(tag("rounds: 2") + &tag("rounds: 1"))), json!([]));
    assert_eq!(
        tags(&(tag("rounds: 3") + &tag("rounds: 1"))),
        json!(["seen"])
    );
    assert_eq!(
        tags(&(tag("rounds: 1") + &tag("rounds: 3"))),
        json!(["seen"])
    );
    assert_eq!(tags(&(tag("") + &tag("rounds: 1"))), json!(["seen"]));
}

#[test]
fn a_combatant_has_its_templates_tags_and_its_armours_until_they_are_taken() {
    let scene = Scene::duel()
        .with("level", r#"templates: {"ghost": (tags: ["pale"])}"#)
        .with("Bo", r#"template: "ghost""#)
        .armoured("Bo", r#"tags: ["sealed"]"#);
    let left = |tag: &str| {
        after_a_miss(&scene, &format!("Untag(who: Target, tag: {tag:?})"), &[]).of("Bo")["tags"]
            .clone()
    };
    assert_eq!(left("pale"), json!(["sealed"]));
    assert_eq!(left("sealed"), json!(["pale"]));
}

#[test]
fn blast_goes_off_on_a_square_or_under_someone_and_uses_up_no_grenade() {
    for (at, fragments) in [("Target", 7), ("(18, 6)", 3), ("Actor", 0)] {
        let log = after_a_miss(
            &Scene::duel(),
            &format!(r#"Blast(grenade: "grenade", at: {at})"#),
            &[],
        );
        assert_eq!(log.hits_on("Bo").len(), fragments, "{at}");
        assert_eq!(log.loaded("Ada", "grenade"), 1);
    }
}

#[test]
fn the_fallen_can_blow_up_one_after_another() {
    let scene = Scene::duel()
        .join("Blue", "Cy", (18, 6))
        .join("Blue", "Di", (20, 6));
    let frail = scene
        .with("Bo", "hp: 1")
        .with("Cy", "hp: 1")
        .with("Di", "hp: 1");
    let log = on(&frail, "Out", r#"Blast(grenade: "grenade", at: Target)"#).play(&[FIRE], &[HIT]);
    assert_eq!(log.names("out", "who"), ["Bo", "Cy", "Di"]);
    assert_eq!(log.all("blast").len(), 3);
    assert_eq!(log.state["winner"], "Red");
}

#[test]
fn set_keeps_a_parameter_within_limits_and_later_formulas_see_it() {
    let scene = Scene::duel().with("level", r#"parameters: {"heat": 4}"#);
    for (to, expected) in [
        ("heat * 2", json!(8)),
        ("heat / 8", json!(0.5)),
        ("-heat", json!(0)),
        ("heat * 9999", json!(10_000)),
    ] {
        let log = after_a_miss(
            &scene,
            &format!(r#"Set(parameter: "heat", to: {to:?})"#),
            &[],
        );
        assert_eq!(log.state["parameters"]["heat"], expected, "{to}");
    }
    let ranging = scene.ruled(&[
        r#"On(event: Miss, then: [Set(parameter: "heat", to: "heat + 10")])"#,
        r#"Change(number: Needed, add: "heat")"#,
    ]);
    assert_eq!(
        ranging
            .play(&[FIRE, FIRE], &[MISS; 2])
            .numbers("attack", "needed"),
        [54, 64]
    );
}

fn with_relief() -> Scene {
    let scene = Scene::duel().join("Blue", "Cy", (13, 6)).in_turn();
    scene.with("Cy", r#"reserve: "relief""#)
}

/// A reserve rolls no initiative, so the scene's own opening dice would not fit.
#[track_caller]
fn play(scene: &Scene, orders: &[&str]) -> Log {
    scene.run_from_the_first_die(orders, &[1]).log()
}

#[test]
fn a_reserve_is_off_the_board_until_it_arrives() {
    let scene = on(
        &with_relief(),
        r#"RoundStart, when: "round == 3""#,
        r#"Arrive("relief")"#,
    );
    let log = play(&scene, &["Move(to: (13, 6))"]);
    assert_eq!(log.last("initiative")["rolls"].as_array().unwrap().len(), 2);
    assert_eq!(
        [&log.of("Cy")["reserve"], &log.of("Cy")["out"]],
        [true, false]
    );
    let shot = scene.run_from_the_first_die(&[&FIRE.replace("Bo", "Cy")], &[1]);
    shot.fails_with(&["order 1"]);
    let bombed = at_the_start(
        &with_relief(),
        r#"Blast(grenade: "grenade", at: (13, 6)), Hurt(who: Named("Cy"), damage: 5)"#,
    );
    assert_eq!(play(&bombed, &[]).of("Cy")["hp"], 30);
}

#[test]
fn a_reserve_arrives_once_and_acts_from_the_next_roll() {
    let acting = |event: &str| {
        let log = play(&on(&with_relief(), event, r#"Arrive("relief")"#), &[END; 4]);
        assert_eq!(log.names("arrive", "who"), ["Cy"]);
        assert_eq!(log.at("Cy"), (13, 6));
        log.names("activation", "who").join(" ")
    };
    assert_eq!(acting("ActionEnd"), "Ada Bo Ada Bo Cy");
    assert_eq!(acting("RoundStart"), "Ada Bo Cy Ada Bo");
}

#[test]
fn a_reserve_whose_square_is_taken_enters_at_the_nearest_free_one() {
    let walls = [
        (12, 5),
        (13, 5),
        (14, 5),
        (14, 6),
        (14, 7),
        (13, 7),
        (12, 7),
    ];
    let scene = on(
        &with_relief().terrain('#', &walls),
        "ActionEnd",
        r#"Arrive("relief")"#,
    );
    assert_eq!(play(&scene, &["Move(to: (13, 6))", END]).at("Cy"), (12, 6));
}

#[test]
fn a_side_with_only_reserves_is_still_in_the_battle() {
    let scene = on(&with_relief(), r#"RoundEnd"#, r#"Arrive("relief")"#);
    let log = play(&scene, &[r#"RefereeHp(who: "Bo", hp: 0)"#, END, END]);
    assert_eq!(log.state["active"], "Cy");
    // With nobody on the board at all, the rounds pass until someone is.
    let empty = ["Ada", "Bo"].iter().fold(with_relief(), |scene, name| {
        scene.with(name, r#"reserve: "relief""#)
    });
    let log = play(
        &on(
            &empty,
            r#"RoundStart, when: "round == 4""#,
            r#"Arrive("relief")"#,
        ),
        &[],
    );
    assert_eq!(
        (&log.state["round"], &log.state["active"]),
        (&json!(4), &json!("Ada"))
    );
}

#[test]
fn gravity_can_be_cut_and_restoring_it_ends_a_drift() {
    let deck = r#"gravity: 1, gravity_zones: [(name: "Deck", from: (0, 0), to: (30, 12), g: 1)]"#;
    let scene = Scene::weightless("").with("level", deck);
    let cut = r#"On(event: BattleStart, then: [Gravity(zone: "Deck", g: 0)])"#;
    assert_eq!(
        scene.ruled(&[cut]).play(&[BURST], &[MISS]).drift("Ada"),
        (-3, 0)
    );
    let restored = r#"On(event: ActionEnd, then: [Gravity(zone: "Deck", g: "1 / 2")])"#;
    let log = scene.ruled(&[cut, restored]).play(&[BURST], &[MISS]);
    assert_eq!([log.at("Ada"), log.drift("Ada")], [(7, 6), (0, 0)]);
    assert_eq!(log.last("gravity")["g"], 0.5);
}

#[test]
fn new_terrain_counts_at_once_and_the_void_takes_whoever_stood_there() {
    let laid = |x: i64, terrain: &str| {
        at_the_start(
            &Scene::duel(),
            &format!("Terrain(from: ({x}, 5), to: ({x}, 7), terrain: {terrain:?})"),
        )
    };
    laid(13, "#").refuses(&[FIRE], &[], "not in sight");
    assert_eq!(laid(15, "+").needed(&[FIRE]), 25);
    assert_eq!(laid(13, ".").terrain('#', &[(13, 6)]).needed(&[FIRE]), 50);
    let log = laid(16, "~").play(&[], &[]);
    assert_eq!(
        [&log.last("out")["cause"], &log.state["winner"]],
        ["void", "Red"]
    );
}

#[test]
fn a_rule_opens_and_closes_even_a_locked_door_but_closes_none_on_anybody() {
    let door = |fields: &str| Scene::duel().furnished(&format!("Door(at: (11, 6), {fields})"));
    assert_eq!(
        at_the_start(&door("locked: true"), r#"Open("Door 1")"#).needed(&[FIRE]),
        50
    );
    at_the_start(&door("open: true"), r#"Close("Door 1")"#).refuses(&[FIRE], &[], "not in sight");
    let slam = on(&door("open: true"), "ActionEnd", r#"Close("Door 1")"#);
    assert_eq!(
        slam.play(&["Move(to: (11, 6))", END], &[]).object("Door 1")["open"],
        true
    );
    assert_eq!(
        slam.play(&["Move(to: (12, 6))", END], &[]).object("Door 1")["open"],
        false
    );
}

#[test]
fn the_log_has_the_rules_name_and_what_it_says() {
    let scene = on(
        &Scene::duel(),
        r#"RoundStart, name: "Relief""#,
        r#"Say("The lift doors open.")"#,
    );
    let folder = scene.folder();
    folder.write_orders(&[]);
    let text = folder.call("run level.ron --orders orders.ron").text();
    assert!(
        text.contains("Relief") && text.contains("The lift doors open."),
        "{text}"
    );
    assert!(!text.contains("open.."), "{text}");
}

#[test]
fn win_ends_the_battle_and_two_at_once_are_a_dead_heat() {
    let outcome =
        |effects| after_a_miss(&Scene::duel(), effects, &[]).last("over")["outcome"].clone();
    assert_eq!(outcome(r#"Win("Blue")"#)["side"], "Blue");
    assert_eq!(outcome(r#"Win("Blue"), Win("Red")"#)["result"], "dead_heat");
    assert_eq!(
        after_a_miss(&Scene::duel(), "", &[]).state["winner"],
        Value::Null
    );
}
