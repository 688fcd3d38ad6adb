//! The recipes of docs/cookbook.md that act, ask and roll. Ada has two actions in a round, and the others one each.

use serde_json::json;

use crate::program::Log;
use crate::recipes::*;
use crate::scene::*;

fn ability(id: &str) -> String {
    format!("Ability(id: {id:?})")
}

fn ability_on(id: &str, target: &str) -> String {
    format!("Ability(id: {id:?}, target: {target:?})")
}

fn count(log: &Log, who: &str, counter: &str) -> i64 {
    log.of(who)["counters"][counter].as_i64().unwrap_or(0)
}

#[test]
fn overwatch_fires_once_at_the_first_step_into_sight_and_never_through_a_wall() {
    // The wall hides (16, 3) and (16, 4) from Ada, but not (16, 5).
    let wall: Vec<_> = (0..5).map(|y| (15, y)).collect();
    let scene = duel()
        .place("Ada", (10, 5))
        .place("Bo", (16, 2))
        .terrain('#', &wall);
    let watch = ability("overwatch");
    let log = recipe("Overwatch").over(&scene, &[END, &watch, "Move(to: (16, 3))"], &[]);
    assert!(!log.has("attack"));

    let log = recipe("Overwatch").over(&scene, &[END, &watch, "Move(to: (16, 7))"], &[100]);
    assert_eq!(log.names("attack", "who"), ["Ada"]);
    assert_eq!(log.last("attack")["at"], json!([16, 5]));
    assert_eq!(log.last("attack")["modifiers"]["snap_shot"], -20);
    assert_eq!((log.at("Bo"), log.loaded("Ada", "gun")), ((16, 7), 19));
}

#[test]
fn overwatch_lapses_when_the_watcher_acts_again() {
    let log = recipe("Overwatch").over(
        &duel(),
        &[&ability("overwatch"), END, "Move(to: (15, 6))"],
        &[],
    );
    assert!(!log.has("attack"));
}

#[test]
fn an_opportunity_attack_comes_before_the_step_that_leaves_reach() {
    let scene = duel().apart(1);
    let log = recipe("Opportunity attack").over(&scene, &["Move(to: (10, 7))"], &[]);
    assert!(!log.has("attack"), "Ada has stayed within reach");

    let log = recipe("Opportunity attack").over(&scene, &["Move(to: (7, 6))"], &[100]);
    let attack = log.last("attack");
    assert_eq!(
        (&attack["who"], &attack["mode"], &attack["at"]),
        (&json!("Bo"), &json!("strike"), &json!([10, 6]))
    );
    assert_eq!((log.all("attack").len(), log.at("Ada")), (1, (7, 6)));
}

#[test]
fn a_missed_strike_is_countered_once() {
    let log = recipe("Counter-attack").over(&duel().apart(1), &[PUNCH], &[100, 100]);
    assert_eq!(log.names("attack", "who"), ["Ada", "Bo"]);
    assert_eq!(log.of("Bo")["initiative"], 5);
    let log = recipe("Counter-attack").over(&duel().apart(1), &[FIRE], &[100]);
    assert_eq!(log.names("attack", "who"), ["Ada"]);
}

#[test]
fn heat_builds_forbids_a_burst_and_cools() {
    let scene = duel()
        .with("gun", "burst: 3, recoil: 40")
        .with("Ada", "action_cost: 7");
    let heat = recipe("Heat");
    heat.run_over(&scene, &[BURST, BURST, BURST], &[100, 100])
        .fails_with(&["order 3", "The barrel is too hot"]);
    let log = heat.over(
        &scene,
        &[BURST, BURST, FIRE, END, BURST],
        &[100, 100, 100, 10, 10, 2, 3, 1, 100],
    );
    assert_eq!(count(&log, "Ada", "heat"), 2 + 2 - 1 + 2);
    assert_eq!(count(&log, "Bo", "heat"), 0);
}

#[test]
fn an_ammunition_roll_of_one_empties_the_gun_after_the_burst() {
    let scene = duel().with("gun", "burst: 3, recoil: 40");
    let loaded = |face| {
        let log = recipe("Ammunition roll").over(&scene, &[BURST], &[face, 100]);
        assert_eq!(log.numbers("attack", "rounds"), [3]);
        log.loaded("Ada", "gun")
    };
    assert_eq!([1, 2, 6].map(loaded), [0, 17, 17]);
}

#[test]
fn a_concealed_combatant_cannot_be_shot_from_afar_until_it_gives_itself_away() {
    let conceal = ability("conceal");
    let concealment = recipe("Concealment");
    concealment
        .run_over(&duel(), &[END, &conceal, FIRE_BACK], &[])
        .fails_with(&["order 3", "The target is concealed"]);
    assert!(
        concealment
            .over(&duel().apart(2), &[END, &conceal, FIRE_BACK], &[100])
            .has("attack")
    );
    let log = concealment.over(&duel(), &[&conceal, FIRE, FIRE_BACK], &[100, 100]);
    assert_eq!(log.names("attack", "who"), ["Ada", "Bo"]);
    let log = concealment.over(
        &duel(),
        &[&conceal, "Move(to: (9, 6))", END, FIRE_BACK],
        &[100],
    );
    assert_eq!(log.names("attack", "who"), ["Bo"]);
}

#[test]
fn advantage_keeps_the_lower_roll_and_disadvantage_the_higher() {
    let advantage = recipe("Advantage");
    assert_eq!(
        advantage
            .over(&duel(), &["Aim", FIRE], &[99, 98])
            .numbers("attack", "roll"),
        [98]
    );
    let log = advantage.over(&duel(), &[END, "DropProne", FIRE_BACK], &[2, 97]);
    assert_eq!(log.numbers("attack", "roll"), [97]);
    assert_eq!(
        advantage
            .over(&duel(), &[FIRE], &[99])
            .numbers("attack", "roll"),
        [99]
    );
}

#[test]
fn three_dice_hit_on_ten_where_a_d100_would_on_fifty() {
    let hits = |faces: [i64; 3]| {
        let log = recipe("3d6 to hit").over(&duel(), &[FIRE], &faces);
        assert_eq!(log.numbers("attack", "needed"), [10]);
        log.numbers("attack", "hits")[0]
    };
    assert_eq!([[3, 3, 4], [3, 4, 4]].map(hits), [1, 0]);
}

#[test]
fn a_damage_die_explodes_on_its_top_face() {
    let scene = duel().with("gun", r#"damage: "2d6""#);
    let log = recipe("Exploding damage").over(&scene, &[FIRE], &[50, 6, 6, 2, 5]);
    assert_eq!(log.hits_on("Bo"), [6 + 6 + 2 + 5]);
}

#[test]
fn a_luck_token_is_spent_only_if_its_player_accepts() {
    let luck = recipe("Luck token");
    let log = luck.over(&duel(), &[FIRE, "Decline", FIRE, "Accept"], &[90, 80, 50]);
    assert_eq!(log.numbers("attack", "roll"), [90, 80, 50]);
    assert_eq!((log.hits_on("Bo"), log.loaded("Ada", "gun")), (vec![5], 18));
    assert_eq!(
        [count(&log, "Ada", "luck"), count(&log, "Bo", "luck")],
        [0, 1]
    );
    luck.run_over(&duel(), &[FIRE, "Accept", FIRE, "Accept"], &[90, 90, 90])
        .fails_with(&["order 4", "no choice"]);
}

#[test]
fn a_medic_revives_a_friend_beside_it() {
    let scene = duel()
        .with("Ada", r#"tags: ["medic"]"#)
        .join("Red", "Cy", (10, 7));
    let orders = [set_hp("Cy", 0), ability_on("revive", "Cy")];
    let orders = orders.each_ref().map(String::as_str);
    let log = recipe("Revival").over(&scene, &orders, &[3]);
    let cy = log.of("Cy");
    assert_eq!(
        (&cy["hp"], &cy["out"], &cy["prone"]),
        (&json!(7), &json!(false), &json!(true))
    );
    recipe("Revival")
        .run_over(&scene.place("Cy", (10, 8)), &orders, &[])
        .fails_with(&["order 2", "out of range"]);
}

#[test]
fn a_grab_holds_until_the_victim_breaks_free_or_the_holder_leaves_or_falls() {
    let scene = duel().apart(1).join("Red", "Cy", (1, 1));
    let grapple = recipe("Grapple");
    let (grab, walk) = (&ability_on("grab", "Bo"), "Move(to: (12, 6))");
    // Cy acts before Bo.
    grapple
        .run_over(&scene, &[grab, END, END, walk], &[50])
        .fails_with(&["order 4", "It is being held"]);
    let is_held = |orders: &[&str], dice: &[i64]| {
        grapple.over(&scene, orders, dice).of("Bo")["tags"] == json!(["held"])
    };
    assert!(!is_held(&[grab], &[51]));
    assert!(is_held(
        &[grab, END, END, &ability("break_free")],
        &[50, 51]
    ));
    assert!(!is_held(
        &[grab, END, END, &ability("break_free")],
        &[50, 50]
    ));
    assert!(!is_held(&[grab, "Move(to: (9, 6))", END], &[50]));
    assert!(is_held(&[grab, &set_hp("Cy", 0)], &[50]));
    assert!(!is_held(&[grab, &set_hp("Ada", 0)], &[50]));
}

#[test]
fn a_body_follows_its_dragger_at_half_speed() {
    let scene = duel().join("Red", "Cy", (11, 6));
    let dragging = recipe("Dragging a body");
    let (fall, hold) = (&set_hp("Cy", 0), &ability_on("take_hold", "Cy"));
    let log = dragging.over(&scene, &[fall, hold, "Move(to: (7, 6))"], &[]);
    assert_eq!([log.at("Ada"), log.at("Cy")], [(7, 6), (8, 6)]);
    dragging
        .run_over(&scene, &[fall, hold, "Move(to: (6, 6))"], &[])
        .fails_with(&["order 3", "too far"]);
    let log = dragging.over(
        &scene,
        &[fall, hold, &ability_on("let_go", "Cy"), "Move(to: (6, 6))"],
        &[],
    );
    assert_eq!(log.at("Cy"), (11, 6));
}

#[test]
fn a_hook_crosses_the_void_and_is_ready_again_two_rounds_later() {
    let gap: Vec<_> = (0..13).map(|y| (8, y)).collect();
    let scene = duel().terrain('~', &gap).with("Ada", "action_cost: 20");
    let hook = recipe("Grappling hook");
    let [out, back] = [4, 10].map(|x| format!(r#"Ability(id: "hook", at: ({x}, 6))"#));
    let round = [10, 10, 2, 3, 1];
    assert_eq!(hook.over(&scene, &[&out], &[]).at("Ada"), (4, 6));
    hook.run_over(&scene, &[&out, "Move(to: (3, 6))"], &[])
        .fails_with(&["order 2", "move has been made"]);
    hook.run_over(&scene, &[&out, END, END, &back], &round)
        .fails_with(&["order 4", "not ready until round 3"]);
    let log = hook.over(&scene, &[&out, END, END, END, END, &back], &round.repeat(2));
    assert_eq!(log.at("Ada"), (10, 6));
}

#[test]
fn a_gun_changes_hands_with_the_rounds_that_are_in_it() {
    let scene = duel()
        .apart(1)
        .with("Ada", "weapons: [], action_cost: 10")
        .bo_first();
    let scene = scene.with("Bo", r#"weapons: ["gun"], action_cost: 20"#);
    let folder = scene.folder();
    folder.write("pack.ron", recipe("Disarming").0);
    let disarm = ability_on("disarm", "Bo");
    // Bo rolls 20 for initiative and Ada 15, in both rounds.
    let round = [7, 8, 10, 10, 1];
    let dice = [&round[..], &[100, 40, 100], &round].concat();
    let log = run(
        &folder,
        "--with pack.ron",
        &[FIRE_BACK, &disarm, FIRE],
        &dice,
    )
    .log();
    assert_eq!(log.loaded("Ada", "gun"), 18);
    run(
        &folder,
        "--with pack.ron",
        &[FIRE_BACK, &disarm, FIRE, FIRE_BACK],
        &dice,
    )
    .fails_with(&["order 4", "does not carry"]);
}

#[test]
fn a_flanked_target_takes_a_critical_on_twenty_more() {
    let is_critical = |cy, roll| {
        let scene = duel().with("Ada", "luck: 3").join("Red", "Cy", cy);
        recipe("Flanking criticals")
            .over(&scene, &[FIRE], &[roll])
            .last("attack")["critical"]
            == true
    };
    assert!(is_critical((20, 6), 23));
    assert!(!is_critical((20, 6), 24));
    assert!(!is_critical((12, 8), 23));
}
