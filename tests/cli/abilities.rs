//! Abilities, forbidden orders, counters, and the effects that move combatants and their gear.

use serde_json::json;

use crate::recipes::{duel, set_hp};
use crate::scene::*;

const USE: &str = r#"Ability(id: "rule_1")"#;
const USE_ON_BO: &str = r#"Ability(id: "rule_1", target: "Bo")"#;
const COUNT: &str = r#"then: [Count(who: Actor, counter: "n", add: 1)]"#;

fn with_ability(fields: &str) -> Scene {
    duel().ruled(&[&format!("Ability({fields})")])
}

#[test]
fn a_deed_ends_the_action_a_move_spends_the_move_and_a_free_ability_comes_once_an_action() {
    let costing = |cost| with_ability(&format!("cost: {cost}, {COUNT}"));
    assert_eq!(
        costing("Deed").play(&[USE], &[]).of("Ada")["initiative"],
        10
    );
    assert_eq!(
        costing("Move").play(&[USE], &[]).of("Ada")["initiative"],
        20
    );
    costing("Move").refuses(&["Move(to: (9, 6))", USE], &[], "move has been made");
    costing("Deed").refuses(&["Move(to: (4, 6))", USE], &[], "after a sprint");
    costing("Free").refuses(&[USE, USE], &[], "used in this action");
    let log = costing("Free").play(&[USE, "Move(to: (9, 6))", END, USE], &[]);
    assert_eq!(log.of("Ada")["counters"], json!({"n": 2}));
}

#[test]
fn uses_are_counted_for_each_combatant_and_a_failed_try_is_one() {
    let scene = with_ability(&format!("uses: 1, chance: 50, {COUNT}"));
    scene.refuses(&[USE, USE], &[51], "no uses");
    let log = scene.play(&[USE, END, USE], &[51, 50]);
    assert_eq!(
        [&log.of("Ada")["counters"], &log.of("Bo")["counters"]],
        [&json!({}), &json!({"n": 1})]
    );
}

#[test]
fn a_target_must_be_of_the_right_kind_in_range_in_sight_and_meet_the_condition() {
    let scene = |fields| with_ability(&format!("{fields}, {COUNT}"));
    scene("target: Enemy, range: 6").refuses(&[USE], &[], "a standing enemy");
    scene("target: Friend, range: 6").refuses(&[USE_ON_BO], &[], "a standing friend");
    scene("target: Enemy, range: 5").refuses(&[USE_ON_BO], &[], "out of range");
    scene("target: Enemy, range: 6")
        .terrain('#', &[(13, 6)])
        .refuses(&[USE_ON_BO], &[], "not in sight");
    scene(r#"target: Enemy, range: 6, when: "target.prone""#).refuses(
        &[USE_ON_BO],
        &[],
        "condition",
    );
    scene("target: Square").refuses(
        &[r#"Ability(id: "rule_1", at: (-1, 900))"#],
        &[],
        "not in sight",
    );
    scene("enabled: false").refuses(&[USE], &[], "not an ability that is in force");
    assert_eq!(
        scene("target: Enemy, range: 6")
            .play(&[USE_ON_BO], &[])
            .last("ability")["target"],
        "Bo"
    );
}

#[test]
fn each_order_can_be_forbidden_by_itself() {
    let orders = [
        ("Move", "Move(to: (9, 6))"),
        ("Sprint", "Move(to: (4, 6))"),
        ("Shot", FIRE),
        ("Burst", BURST),
        ("Suppress", SUPPRESS),
        ("Throw", THROW),
        ("Strike", PUNCH),
        ("Aim", "Aim"),
        (r#"Ability("rule_1")"#, USE),
    ];
    let scene = duel().apart(1).with("gun", "burst: 3, recoil: 40");
    for (forbidden, _) in orders {
        let scene = scene.ruled(&[
            &format!("Ability({COUNT})"),
            &format!("Forbid(order: {forbidden})"),
        ]);
        for (name, order) in orders {
            let is_refused = scene
                .run(&[order], &[])
                .err
                .contains("the house rule Rule 2 forbids that");
            assert_eq!(
                is_refused,
                name == forbidden || (forbidden, name) == ("Move", "Sprint"),
                "{forbidden}: {order}"
            );
        }
    }
}

#[test]
fn a_standing_order_does_not_take_a_forbidden_defence() {
    let scene = duel().rolling("Bo", 15).with("Bo", "reaction: Dodge");
    assert!(scene.play(&[FIRE], &[100, 100]).has("dodge"));
    assert!(
        !scene
            .ruled(&["Forbid(order: Dodge)"])
            .play(&[FIRE], &[100])
            .has("dodge")
    );
}

#[test]
fn an_action_can_cost_more_for_what_it_was_spent_on() {
    let scene = duel().ruled(&[r#"Change(number: ActionCost, when: "action == 'aim'", add: 3)"#]);
    let left = |order| scene.play(&[order], &[]).of("Ada")["initiative"].clone();
    assert_eq!(["Aim", END].map(left), [7, 10]);
}

#[test]
fn a_grounded_push_works_under_gravity_and_leaves_no_drift() {
    let shove = |extra| {
        with_ability(&format!(
            "target: Enemy, range: 6, then: [Push(who: Target, squares: 3{extra})]"
        ))
    };
    assert_eq!(shove("").play(&[USE_ON_BO], &[]).at("Bo"), (16, 6));
    for gravity in ["gravity: 1", "gravity: 0"] {
        let log = shove(", grounded: true")
            .with("level", gravity)
            .play(&[USE_ON_BO], &[]);
        assert_eq!((log.at("Bo"), log.drift("Bo")), ((19, 6), (0, 0)));
    }
    assert_eq!(
        shove(", grounded: true, towards: Actor")
            .play(&[USE_ON_BO], &[])
            .at("Bo"),
        (13, 6)
    );
}

#[test]
fn place_takes_the_nearest_free_square_and_enters_nothing() {
    let scene = duel().terrain('#', &[(17, 6), (16, 5), (16, 7)]).ruled(&[
        "Ability(target: Enemy, range: 6, then: [Place(who: Actor, at: Target)])",
        "On(event: Enter(from: (15, 6), to: (15, 6)), then: [Hurt(who: Actor, damage: 1)])",
        "On(event: Step, then: [Hurt(who: Actor, damage: 1)])",
    ]);
    let log = scene.play(&[USE_ON_BO], &[]);
    assert_eq!((log.at("Ada"), log.has("damage")), ((15, 6), false));
}

#[test]
fn nobody_is_revived_from_the_void() {
    let revive = "On(event: Out, then: [Revive(who: Target, hp: 500)])";
    let log = duel().ruled(&[revive]).play(&[&set_hp("Bo", 0)], &[]);
    assert_eq!(
        (&log.of("Bo")["out"], &log.of("Bo")["hp"]),
        (&json!(false), &json!(30))
    );
    let drop = r#"Ability(then: [Terrain(from: (16, 6), to: (16, 6), terrain: "~")])"#;
    assert_eq!(
        duel().ruled(&[drop, revive]).play(&[USE], &[]).of("Bo")["out"],
        true
    );
}

#[test]
fn a_given_gun_is_loaded_and_is_fired_with_its_new_owner_s_skill() {
    let scene = with_ability(
        r#"cost: Free, then: [Give(who: Actor, weapon: "gun"), Give(who: Actor, weapon: "grenade")]"#,
    );
    let scene = scene.with("Ada", r#"weapons: [], grenades: [], skills: {"rifle": 2}"#);
    scene.refuses(&[FIRE], &[], "does not carry");
    let log = scene.play(&[USE, FIRE, USE], &[100]);
    // Each level of skill is worth 4.
    assert_eq!(log.last("attack")["modifiers"]["skill"], 2 * 4);
    assert_eq!(
        [log.loaded("Ada", "gun"), log.loaded("Ada", "grenade")],
        [19, 2]
    );
}

#[test]
fn a_quiet_rule_keeps_its_records_out_of_the_log() {
    let rule = r#"On(event: Miss, quiet: true, then: [Count(who: Actor, counter: "n", set: -2), Tag(who: Actor, tag: "t")])"#;
    let log = duel().ruled(&[rule]).play(&[FIRE], &[100]);
    assert!(!log.has("house_rule") && !log.has("count") && !log.has("tag"));
    assert_eq!(
        (&log.of("Ada")["counters"], &log.of("Ada")["tags"]),
        (&json!({"n": -2}), &json!(["t"]))
    );
}

#[test]
fn mistakes_are_named_with_a_suggestion() {
    for (rule, cause) in [
        ("Abillity(then: [])", "did you mean `Ability`"),
        ("Ability(cost: Fre, then: [])", "did you mean `Free`"),
        (
            "Ability(then: [Heal(who: Target, hp: 1)])",
            "give it `target: Enemy`",
        ),
        ("Forbid(order: Burts)", "did you mean `Burst`"),
        ("Forbid(order: End)", "can never be forbidden"),
        (r#"Forbid(order: Ability("x"))"#, "no ability"),
        (
            r#"Forbid(order: Aim, when: "target.prone")"#,
            "has no `target.prone`",
        ),
        (
            "On(event: Hit, then: [Reroll])",
            "only a rule for the event `Miss`",
        ),
        (
            "On(event: Hit, then: [Place(who: Actor, at: Behind)])",
            "the event `Step`",
        ),
        (
            "On(event: RoundEnd, ask: Actor, then: [])",
            "has no `Actor`",
        ),
        (
            r#"On(event: Hit, when: "actor.sees(foe)", then: [])"#,
            "must be `actor` or `target`",
        ),
        (
            r#"On(event: Hit, then: [Take(who: Actor, weapon: "unarmed")])"#,
            "keeps its bare hands",
        ),
        (
            r#"On(event: Hit, then: [Count(who: Actor, counter: "n")])"#,
            "either `add` or `set`",
        ),
    ] {
        duel().ruled(&[rule]).check().fails_with(&[cause]);
    }
}
