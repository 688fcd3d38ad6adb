//! Rules that interrupt a walk, an attack or a fall, and rules that ask.

use serde_json::json;

use crate::recipes::duel;
use crate::scene::*;

const WALK: &str = "Move(to: (13, 6))";
const TRIP: &str = r#"event: Step, when: "actor.x == 12""#;

#[test]
fn a_walker_that_is_halted_knocked_down_pushed_or_put_out_stops_where_it_is() {
    for (effect, end) in [
        ("Halt", (12, 6)),
        ("KnockDown(who: Actor)", (12, 6)),
        ("Hurt(who: Actor, damage: 100)", (12, 6)),
        (
            "Push(who: Actor, squares: 1, direction: (0, 1), grounded: true)",
            (12, 7),
        ),
        ("Hurt(who: Actor, damage: 1)", (13, 6)),
    ] {
        let scene = duel().ruled(&[&format!("On({TRIP}, then: [{effect}])")]);
        assert_eq!(scene.play(&[WALK], &[]).at("Ada"), end, "{effect}");
    }
    let scene = duel().ruled(&[&format!("On({TRIP}, then: [Halt])")]);
    scene.refuses(&[WALK, WALK], &[], "move has been made");
}

#[test]
fn a_walk_is_logged_in_parts_only_round_what_happens_on_the_way() {
    let paths = |rule: &str| {
        let log = duel().ruled(&[rule]).play(&[WALK], &[]);
        log.all("move")
            .iter()
            .map(|event| event["path"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        paths(&format!(r#"On({TRIP}, then: [Say("Click.")])"#)),
        [json!([[11, 6], [12, 6]]), json!([[13, 6]])]
    );
    assert_eq!(
        paths(r#"On(event: Step, when: "actor.x == 99", then: [Halt])"#),
        [json!([[11, 6], [12, 6], [13, 6]])]
    );
}

#[test]
fn a_route_can_be_chosen_to_go_round_a_square() {
    let scene =
        duel().ruled(&[r#"On(event: Step, when: "actor.in_area(11, 6, 12, 6)", then: [Halt])"#]);
    assert_eq!(scene.play(&[WALK], &[]).at("Ada"), (11, 6));
    assert_eq!(
        scene
            .play(&["Move(to: (13, 6), via: [(11, 7), (12, 7)])"], &[])
            .at("Ada"),
        (13, 6)
    );
    scene.refuses(&["Move(to: (13, 6), via: [(11, 11)])"], &[], "too far");
}

#[test]
fn a_dive_is_a_step() {
    let scene = duel()
        .rolling("Bo", 15)
        .with("Bo", "reaction: Ask")
        .ruled(&["On(event: Step, then: [Hurt(who: Actor, damage: 2)])"]);
    assert_eq!(
        scene
            .play(&[FIRE, "Dive(to: (17, 6))"], &[100])
            .hits_on("Bo"),
        [2]
    );
}

#[test]
fn a_halted_attack_is_not_rolled_but_its_deed_is_spent() {
    for order in [FIRE, THROW] {
        let log = duel()
            .ruled(&["On(event: Attack, then: [Halt])"])
            .play(&[order], &[]);
        assert!(log.has("halt") && !log.has("attack") && !log.has("throw"));
        assert_eq!(log.of("Ada")["initiative"], 10);
    }
}

#[test]
fn an_attack_by_a_rule_allows_no_defence_costs_no_ticks_and_sets_off_no_other() {
    let scene = duel()
        .with("Ada", "reaction: Dodge")
        .ruled(&["On(event: Attack, then: [Attack(by: Target, at: Actor)])"]);
    let log = scene.play(&[FIRE], &[50, 100]);
    assert_eq!(log.names("attack", "who"), ["Bo", "Ada"]);
    assert_eq!(
        (
            log.has("dodge"),
            log.hits_on("Ada"),
            log.loaded("Bo", "gun")
        ),
        (false, vec![5], 19)
    );
    assert_eq!(log.of("Bo")["initiative"], 5);
}

#[test]
fn an_attack_by_a_rule_obeys_forbid_and_falls_back_on_a_strike() {
    let rules = [
        "On(event: Attack, then: [Attack(by: Target, at: Actor)])",
        r#"Forbid(order: Shot, when: "actor.name == 'Bo'")"#,
    ];
    assert_eq!(
        duel()
            .ruled(&rules)
            .play(&[FIRE], &[100])
            .names("attack", "who"),
        ["Ada"]
    );
    assert_eq!(
        duel()
            .apart(1)
            .ruled(&rules)
            .play(&[FIRE], &[100, 100])
            .names("attack", "mode"),
        ["strike", "shot"]
    );
}

#[test]
fn an_attacker_that_is_put_out_first_never_fires() {
    let scene = duel()
        .with("Ada", "hp: 5")
        .ruled(&["On(event: Attack, then: [Attack(by: Target, at: Actor)])"]);
    let log = scene.play(&[FIRE], &[50]);
    assert_eq!(
        (
            log.names("attack", "who"),
            &log.last("over")["outcome"]["side"]
        ),
        (vec!["Bo"], &json!("Blue"))
    );
}

#[test]
fn whoever_would_fall_stays_up_only_if_a_rule_heals_it() {
    let scene = duel()
        .with("Bo", "hp: 5")
        .ruled(&["On(event: WouldFall, once: true, then: [Heal(who: Target, hp: 1)])"]);
    let log = scene.play(&[FIRE], &[50]);
    assert_eq!((log.has("out"), &log.of("Bo")["hp"]), (false, &json!(1)));
    assert_eq!(
        scene.play(&[FIRE, FIRE], &[50, 50]).names("out", "by"),
        ["Ada"]
    );
    let again = duel()
        .with("Bo", "hp: 5")
        .ruled(&["On(event: WouldFall, then: [Hurt(who: Target, damage: 1)])"]);
    let log = again.play(&[FIRE], &[50]);
    assert_eq!((log.all("house_rule").len(), log.all("out").len()), (1, 1));
}

#[test]
fn a_miss_is_rerolled_once_and_the_second_fires_no_rule() {
    let log = duel()
        .ruled(&["On(event: Miss, then: [Reroll, Reroll])"])
        .play(&[FIRE], &[90, 91]);
    assert_eq!(
        (log.numbers("attack", "roll"), log.all("house_rule").len()),
        (vec![90, 91], 1)
    );
    let log = duel()
        .apart(1)
        .ruled(&["On(event: Miss, then: [Reroll])"])
        .play(&[PUNCH], &[100, 100]);
    assert_eq!(log.names("attack", "mode"), ["strike", "strike"]);
}

#[test]
fn declining_does_not_spend_a_rule_and_a_standing_answer_spares_the_question() {
    let scene = duel()
        .ruled(&["On(event: Miss, ask: Target, once: true, then: [Hurt(who: Actor, damage: 1)])"]);
    scene.refuses(&[FIRE, "Aim"], &[100], "Accept or Decline");
    let log = scene.play(&[FIRE, "Decline", FIRE, "Accept"], &[100, 100]);
    assert_eq!(
        (log.names("decline", "who"), log.hits_on("Ada")),
        (vec!["Bo"], vec![1])
    );

    let never = r#"SetAnswer(rule: "rule_1", answer: Decline)"#;
    let log = scene.play(&[FIRE, never, "Decline", FIRE, END], &[100, 100]);
    assert_eq!(log.names("decline", "who"), ["Bo", "Bo"]);
}

#[test]
fn under_fog_only_the_acting_side_is_asked() {
    let asking = |role| {
        let rule = format!("On(event: Miss, ask: {role}, then: [Hurt(who: Actor, damage: 1)])");
        duel()
            .with("level", "fog: true")
            .ruled(&[&rule])
            .play(&[FIRE], &[100])
    };
    assert!(!asking("Actor").has("damage"));
    assert_eq!(asking("Target").hits_on("Ada"), [1]);
}

#[test]
fn a_save_made_at_a_choice_in_the_middle_of_a_walk_goes_on_the_same() {
    let scene = duel().ruled(&[
        r#"On(event: Step, each: Target, ask: Target, when: "target.can_attack(actor)",
        then: [Attack(by: Target, at: Actor), Count(who: Target, counter: "shots", add: 1)])"#,
    ]);
    let folder = scene.folder();
    let run = |orders: &[&str], arguments: &str| {
        folder.write_orders(orders);
        folder
            .call(&format!("run {arguments} --orders orders.ron --json"))
            .log()
    };
    let opening = "level.ron --seed 5 --dice 10,10,2,3,1";
    let whole = run(&[WALK, "Accept", "Decline", "Accept"], opening);
    run(&[WALK, "Accept"], &format!("{opening} --save half.save"));
    let resumed = run(&["Decline", "Accept"], "half.save");
    assert_eq!(resumed.digest(), whole.digest());
    assert_eq!(
        (resumed.at("Ada"), &resumed.of("Bo")["counters"]),
        ((13, 6), &json!({"shots": 2}))
    );
}
