//! Teams, neutrals, behaviours and the goals of scenarios.

use serde_json::{Value, json};

use crate::program::Log;
use crate::scene::*;

const HIT: i64 = 50;
const AT_CY: &str = r#"Fire(target: "Cy", weapon: "gun")"#;
const USE_HELM: &str = r#"Use(object: "Helm")"#;
const AT_CORE: &str = r#"Fire(target: "Core", weapon: "gun")"#;
const EXIT: &str = "from: (7, 0), to: (8, 12)";
const INTO_EXIT: &str = "Move(to: (8, 6))";
/// It never has the initiative to act.
const IDLE: &str = "drugs: -100, cool: 0";

fn goals(scene: &Scene, side: &str, goals: &str) -> Scene {
    scene.with(side, &format!("goals: [{goals}]"))
}

/// Cy of Green stands six squares north of Ada.
fn three() -> Scene {
    Scene::duel().join("Green", "Cy", (10, 0)).in_turn()
}

fn allied() -> Scene {
    three()
        .with("Red", r#"team: "Crew""#)
        .with("Green", r#"team: "Crew""#)
}

fn with_neutral() -> Scene {
    three().with("Green", "neutral: true").with("Cy", IDLE)
}

fn ship(scene: &Scene) -> Scene {
    scene
        .furnished(r#"Console(name: "Helm", at: (9, 7)), Cargo(name: "Core", at: (10, 12), hp: 5)"#)
}

#[track_caller]
fn by_computer(scene: &Scene) -> Log {
    scene.folder().call("run level.ron --json").log()
}

fn how(log: &Log) -> Value {
    log.last("over")["outcome"]["how"].clone()
}

#[test]
fn sides_of_a_team_are_friends() {
    allied().refuses(&[AT_CY], &[], "not an enemy");
    let walls: Vec<_> = (0..13).filter(|&y| y != 6).map(|y| (11, y)).collect();
    let gap = |scene: Scene| scene.terrain('#', &walls).place("Cy", (11, 6));
    let through = ["Move(to: (12, 6))"];
    assert_eq!(gap(allied()).play(&through, &[]).at("Ada"), (12, 6));
    gap(three()).refuses(&through, &[], "Cy is in the way");
}

#[test]
fn sides_of_a_team_share_sight() {
    // A wall hides Bo from Ada but not from Cy. Only someone who knows that he is there is refused his square.
    let hidden = |scene: Scene| {
        scene
            .with("level", "fog: true")
            .terrain('#', &[(11, 6)])
            .apart(2)
            .place("Cy", (12, 0))
    };
    let onto_bo = ["Move(to: (12, 6))"];
    assert_eq!(
        hidden(three()).play(&onto_bo, &[]).last("move")["halted"],
        true
    );
    hidden(allied()).refuses(&onto_bo, &[], "someone is standing there");
}

#[test]
fn the_last_team_standing_wins_under_the_name_of_its_first_side() {
    let fall = |name| format!("RefereeHp(who: {name:?}, hp: 0)");
    let log = allied().play(&[&fall("Ada"), &fall("Bo")], &[]);
    assert_eq!(log.state["winner"], "Red");
    assert_eq!(log.state["winners"], json!(["Red", "Green"]));
    assert_eq!(allied().play(&[], &[]).state["winners"], json!([]));
    assert_eq!(
        Scene::duel().play(&[&fall("Ada")], &[]).state["winners"],
        json!(["Blue"])
    );
}

#[test]
fn one_sides_goal_wins_for_its_team_and_a_dead_heat_takes_two_teams() {
    let survive = "Survive(rounds: 1)";
    let green = goals(&allied(), "Green", survive);
    let log = green.play(&[END; 3], &[]);
    assert_eq!(
        [&log.state["winner"], &log.last("over")["outcome"]["side"]],
        ["Green"; 2]
    );
    assert_eq!(log.state["winners"], json!(["Red", "Green"]));
    let both = goals(&green, "Red", survive).play(&[END; 3], &[]);
    assert_eq!(both.state["winners"], json!(["Red", "Green"]));
    let rivals = goals(&green, "Blue", survive).play(&[END; 3], &[]);
    assert_eq!(rivals.last("over")["outcome"]["result"], "dead_heat");
}

#[test]
fn a_friend_can_keep_a_hold_and_neither_friend_nor_neutral_spoils_one() {
    let winner = |scene: Scene, to: &str, actions| {
        let hold = format!("Hold(from: (10, 0), to: {to}, rounds: 1)");
        goals(&scene, "Red", &hold)
            .play(&[END; 3][..actions], &[])
            .state["winner"]
            .clone()
    };
    assert_eq!(winner(three(), "(10, 6)", 3), Value::Null);
    assert_eq!(winner(allied(), "(10, 6)", 3), "Red");
    assert_eq!(winner(allied(), "(10, 1)", 3), "Red");
    assert_eq!(winner(with_neutral(), "(10, 6)", 2), "Red");
    assert_eq!(winner(with_neutral(), "(10, 1)", 2), Value::Null);
}

#[test]
fn of_teammates_who_meet_goals_at_once_the_first_is_named() {
    let goal = "Survive(rounds: 1)";
    let scene = goals(
        &goals(&allied().with("Bo", IDLE), "Green", goal),
        "Red",
        goal,
    );
    assert_eq!(by_computer(&scene).state["winner"], "Red");
}

#[test]
fn the_lab_counts_a_win_for_each_side_of_the_team() {
    let scene = goals(&allied().with("Bo", IDLE), "Green", "Survive(rounds: 1)");
    let sim = scene.folder().call("sim level.ron --games 4 --json").json();
    assert_eq!([0, 1, 2].map(|side| &sim["sides"][side]["wins"]), [4, 0, 4]);
    assert_eq!([&sim["draws"], &sim["first_mover"]["wins"]], [0, 4]);
}

#[test]
fn a_neutral_is_not_the_labs_first_mover() {
    let scene = goals(
        &with_neutral().with("Bo", IDLE),
        "Red",
        "Survive(rounds: 1)",
    );
    let scene = scene.with("Cy", "behaviour: Flee, drugs: 100, cool: 100");
    let sim = scene.folder().call("sim level.ron --games 4 --json").json();
    assert_eq!(
        [&sim["sides"][0]["wins"], &sim["first_mover"]["wins"]],
        [4, 4]
    );
}

#[test]
fn a_neutral_need_not_be_put_out_and_cannot_win() {
    assert_eq!(
        with_neutral()
            .with("Bo", "hp: 5")
            .play(&[FIRE], &[HIT])
            .state["winner"],
        "Red"
    );
    let frail = with_neutral()
        .with("Ada", "hp: 1")
        .with("Bo", "hp: 1")
        .apart(1);
    let log = frail.play(&[r#"Throw(grenade: "grenade", at: (11, 6))"#], &[HIT]);
    assert_eq!(log.last("over")["outcome"]["result"], "all_fell");
    goals(&with_neutral(), "Green", "Survive(rounds: 1)")
        .check()
        .fails_with(&["neutral"]);
    Scene::duel()
        .with("Blue", "neutral: true")
        .check()
        .fails_with(&["neutral"]);
}

#[test]
fn the_computer_plays_a_neutral_between_the_orders_of_a_list() {
    let scene = three()
        .with("Green", "neutral: true")
        .with("Cy", "behaviour: Flee");
    let log = scene.play(&[END; 2], &[]);
    assert_eq!(log.names("activation", "who"), ["Ada", "Bo", "Cy", "Ada"]);
}

#[test]
fn anyone_may_attack_a_neutral_but_the_computer_spares_a_harmless_one() {
    assert_eq!(with_neutral().play(&[AT_CY], &[HIT]).hits_on("Cy"), [5]);
    // Cy is the only one in range to begin with, and the easier kill.
    let scene = with_neutral()
        .apart(50)
        .with("Bo", IDLE)
        .with("Cy", "hp: 5, behaviour: Flee");
    for kind in ["tactical", "expert", "recruit", "rush"] {
        let command = format!("run level.ron --json --ai Red={kind} --effort 20");
        let peace = scene.folder().call(&command).log();
        assert_eq!(peace.of("Cy")["hp"], 5, "{kind}");
    }
    assert_eq!(
        how(&by_computer(&goals(&scene, "Red", r#"Kill("Cy")"#))),
        "kill"
    );
}

#[test]
fn a_fighter_closes_in_but_a_guard_keeps_its_place_and_fires_from_it() {
    let played = |behaviour: &str, apart| {
        let scene = Scene::duel()
            .apart(apart)
            .with("Bo", IDLE)
            .with("Bo", "hp: 9999");
        by_computer(&scene.with("Ada", &format!("behaviour: {behaviour}")))
    };
    assert!(played("Fight", 60).at("Ada").0 > 40);
    assert!(played("Guard", 60).at("Ada").0 < 16);
    assert!(played("Guard", 6).has("attack"));
}

#[test]
fn one_who_flees_gets_away_and_attacks_nobody() {
    let scene = Scene::duel()
        .with("Ada", IDLE)
        .with("Bo", "behaviour: Flee");
    let log = by_computer(&scene.with("level", "round_limit: 3"));
    assert!(log.at("Bo").0 > 26, "{:?}", log.at("Bo"));
    assert!(!log.has("attack") && !log.has("throw"));
}

#[test]
fn one_who_goes_for_the_goal_leaves_a_fight_that_a_fighter_would_take() {
    let scene = Scene::duel()
        .place("Ada", (22, 6))
        .with("Bo", IDLE)
        .with("Bo", "hp: 10")
        .with("gun", "accuracy: 90");
    let scene = goals(&scene, "Red", "Reach(from: (70, 0), to: (72, 12))");
    assert_eq!(how(&by_computer(&scene)), "last_standing");
    assert_eq!(
        how(&by_computer(&scene.with("Ada", "behaviour: Goal"))),
        "reach"
    );
}

#[test]
fn use_is_met_by_ones_own_side_and_destroy_by_anyone() {
    let scene = ship(&three());
    let winner = |side, goal, order| {
        goals(&scene, side, goal).play(&[order], &[HIT]).state["winner"].clone()
    };
    assert_eq!(winner("Red", r#"Use("Helm")"#, USE_HELM), "Red");
    assert_eq!(winner("Blue", r#"Use("Helm")"#, USE_HELM), Value::Null);
    assert_eq!(winner("Red", r#"Destroy("Core")"#, AT_CORE), "Red");
    assert_eq!(winner("Blue", r#"Destroy("Core")"#, AT_CORE), "Blue");
    let door = goals(
        &three().furnished("Door(at: (9, 6))"),
        "Red",
        r#"Use("Door 1")"#,
    );
    assert_eq!(
        door.play(&[r#"Use(object: "Door 1")"#], &[]).state["winner"],
        "Red"
    );
}

fn escaping(scene: &Scene, count: i64) -> Scene {
    goals(scene, "Red", &format!("Escape({EXIT}, count: {count})"))
}

#[test]
fn those_who_enter_an_exit_leave_the_board_until_enough_have() {
    let scene = escaping(&Scene::duel().join("Red", "Cy", (10, 5)).in_turn(), 2);
    let log = scene.play(&[INTO_EXIT], &[]);
    assert_eq!(
        [&log.of("Ada")["escaped"], &log.of("Ada")["out"]],
        [true, false]
    );
    assert_eq!(log.state["active"], "Bo");
    scene.refuses(&[INTO_EXIT, FIRE_BACK], &[], "");
    // Cy passes right through it, and is the last of the side, yet Blue has not won by that.
    let log = scene.play(&[INTO_EXIT, END, "Move(to: (6, 5))"], &[]);
    assert_eq!([&log.state["winner"], &how(&log)], ["Red", "escape"]);
}

#[test]
fn recoil_is_a_way_out_and_an_exit_is_only_for_its_own_side() {
    let log = escaping(&Scene::weightless(""), 1).play(&[BURST], &[100]);
    assert_eq!(how(&log), "escape");
    let scene = goals(&Scene::duel(), "Blue", &format!("Escape({EXIT}, count: 1)"));
    assert!(!scene.play(&[INTO_EXIT, END], &[]).has("escape"));
}

#[test]
fn one_who_has_escaped_is_not_killed_and_too_few_escaping_lose() {
    let scene = escaping(&Scene::duel().join("Red", "Cy", (10, 5)).in_turn(), 2);
    let hunted = goals(&scene, "Blue", r#"Kill("Ada")"#);
    assert_eq!(hunted.play(&[INTO_EXIT], &[]).state["over"], false);
    let log = scene.play(&[INTO_EXIT, r#"RefereeHp(who: "Cy", hp: 0)"#], &[]);
    assert_eq!(log.state["winner"], "Blue");
}

#[test]
fn all_takes_its_parts_in_any_order_and_in_order_only_as_listed() {
    let is_won = |kind: &str, orders: &[&str]| {
        let goal = format!(r#"{kind}([Destroy("Core"), Use("Helm")])"#);
        let scene = goals(&ship(&Scene::duel()).with("Ada", "cool: 50"), "Red", &goal);
        scene.play(orders, &[HIT]).state["winner"] == "Red"
    };
    assert!(!is_won("All", &[USE_HELM]));
    assert!(is_won("All", &[USE_HELM, AT_CORE]));
    assert!(is_won("InOrder", &[AT_CORE, USE_HELM]));
    assert!(!is_won("InOrder", &[USE_HELM, AT_CORE]));
    assert!(is_won("InOrder", &[USE_HELM, AT_CORE, USE_HELM]));
}

#[test]
fn a_part_that_has_been_met_stays_met() {
    let goal = r#"All([Reach(from: (11, 6), to: (11, 6)), Use("Helm")])"#;
    let orders = ["Move(to: (11, 6))", END, "Move(to: (10, 6))", USE_HELM];
    assert_eq!(
        how(&goals(&ship(&Scene::duel()), "Red", goal).play(&orders, &[])),
        "all"
    );
}

#[test]
fn an_exit_opens_only_once_the_part_before_it_is_met() {
    let goal = format!(r#"InOrder([Use("Helm"), Escape({EXIT}, count: 1)])"#);
    let scene = goals(&ship(&Scene::duel()), "Red", &goal);
    assert!(!scene.play(&[INTO_EXIT, END], &[]).has("escape"));
    assert_eq!(how(&scene.play(&[USE_HELM, INTO_EXIT], &[])), "in_order");
}

#[test]
fn rounds_in_order_count_only_from_the_part_before() {
    let goal = r#"InOrder([Use("Helm"), Hold(from: (10, 6), to: (10, 6), rounds: 2)])"#;
    let scene = goals(&ship(&Scene::duel().in_turn()), "Red", goal);
    let orders = [END, END, USE_HELM, END, END, END];
    assert_eq!(scene.play(&orders[..5], &[]).state["over"], false);
    assert_eq!(scene.play(&orders, &[]).state["winner"], "Red");
}

#[test]
fn tactical_pursues_each_kind_of_goal() {
    // Bo cannot be put out in the time, and the goals lie away from him, some behind a door.
    let wall: Vec<_> = (0..13).filter(|&y| y != 2).map(|y| (25, y)).collect();
    let objects = r#"Door(at: (25, 2)), Console(name: "Helm", at: (30, 10)), Console(name: "Core", at: (32, 8), hp: 10)"#;
    let scene = (Scene::duel().terrain('#', &wall).furnished(objects))
        .place("Ada", (20, 6))
        .with("Bo", IDLE)
        .with("Bo", "hp: 9999")
        .with("level", "round_limit: 40");
    let escape = format!("Escape({EXIT}, count: 1)");
    for (goal, expected) in [
        (r#"Use("Helm")"#, "use"),
        (r#"Use("Door 1")"#, "use"),
        (r#"Destroy("Core")"#, "destroy"),
        (&escape, "escape"),
        (
            r#"All([Destroy("Core"), Use("Helm"), Reach(from: (2, 2), to: (3, 3))])"#,
            "all",
        ),
        (
            &format!(r#"InOrder([Use("Helm"), Destroy("Core"), {escape}])"#),
            "in_order",
        ),
        (
            r#"InOrder([Hold(from: (2, 2), to: (3, 3), rounds: 2), Use("Helm")])"#,
            "in_order",
        ),
    ] {
        assert_eq!(
            how(&by_computer(&goals(&scene, "Red", goal))),
            expected,
            "{goal}"
        );
    }
}

#[test]
fn tactical_does_not_send_its_last_combatant_out_with_a_part_still_to_do() {
    let scene = Scene::duel()
        .furnished(r#"Console(name: "Helm", at: (30, 10))"#)
        .with("Bo", IDLE)
        .with("Bo", "hp: 9999");
    let goal = format!(r#"All([Escape({EXIT}, count: 1), Use("Helm")])"#);
    assert_eq!(
        by_computer(&goals(&scene, "Red", &goal)).state["winner"],
        "Red"
    );
}

#[test]
fn a_goal_must_name_something_that_it_can_be_done_to() {
    for (goal, words) in [
        (r#"Use("Hlem")"#, "`Helm`"),
        (r#"Use("Core")"#, "cannot be used"),
        (r#"Destroy("Helm")"#, "cannot be harmed"),
        ("All([])", "at least one"),
        (r#"InOrder([Use("Helm"), Kill("Boo")])"#, "`Bo`"),
        ("Escape(from: (1, 1), to: (2, 2))", "count"),
    ] {
        goals(&ship(&Scene::duel()), "Red", goal)
            .check()
            .fails_with(&[words]);
    }
}
